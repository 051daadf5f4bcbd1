package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Mail;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MailProgramTest {
    private static final String ODD = "a+b &bcc=x@example.org?attach=f #1 %0A $(id) '云' \0";
    private static final Mail MAIL =
            new Mail(List.of("a?cc=b@example.org", "c@example.org"), "down\r\nBcc: x", ODD + "\nend");

    @Test
    void usersTextStaysInItsOwnPartOfTheLink() {
        String[] parts = MAIL.link().split("[?&]", -1);

        assertThat(MAIL.link()).matches("[\\w%@:,?&=.*-]+");
        assertThat(parts)
                .hasSize(3)
                .startsWith("mailto:a%3Fcc%3Db@example.org,c@example.org", "subject=down%20Bcc%3A%20x");
        assertThat(URLDecoder.decode(parts[2], UTF_8)).isEqualTo("body=" + ODD + "\r\nend");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theDesktopsProgramGetsTheLinkAsOneWord(@TempDir Path bin) throws Exception {
        MailProgram program = new MailProgram("Linux", Map.of("PATH", bin.toString()));
        assertThat(program.open(MAIL)).contains(Message.of("contacts.noProgram", "xdg-open"));

        Path out = Files.createFile(bin.resolve("out"));
        Path opener = Files.writeString(bin.resolve("xdg-open"), "#!/bin/sh\nprintf '%s\\n' \"$@\" >'" + out + "'\n");
        assertThat(opener.toFile().setExecutable(true)).isTrue();

        assertThat(program.open(MAIL)).isEmpty();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(Files.readAllLines(out)).containsExactly(MAIL.link()));
    }

    @Test
    void aLinkThatWindowsWouldCutShortIsNotTaken() {
        Mail lengthy = new Mail(List.of(), "down", "云".repeat(300));

        assertThat(new MailProgram("Windows 11", Map.of()).takes(lengthy)).isFalse();
        assertThat(new MailProgram("Linux", Map.of()).takes(lengthy)).isTrue();
    }
}
