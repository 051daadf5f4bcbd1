package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class UserTerminalTest {
    private static final List<String> ODD =
            List.of("a b", "it's", "$HOME `id` !x", "back\\slash\\", "\"q\";&|", "", "~", "=x", "*");

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aShellReadsTheLineAsTheSameWords() throws Exception {
        String line = new UserTerminal("Linux", Map.of()).line(printing(ODD));

        Programs.Result printed = Programs.run(List.of("sh", "-c", line), Path.of("."), Duration.ofSeconds(30), 4096);

        assertThat(printed.output().utf8().lines()).containsExactlyElementsOf(ODD);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theUsersOwnTerminalComesFirstAndGetsTheWordsUnchanged(@TempDir Path bin) throws Exception {
        Path out = bin.resolve("out");
        program(bin.resolve("xterm"), "exit 1");
        program(
                bin.resolve("mine"),
                "[ \"$1\" = -e ] && shift && \"$@\" >'" + out + ".part' && mv '" + out + ".part' '" + out + "'");

        assertThat(new UserTerminal("Linux", Map.of("PATH", bin.toString(), "TERMINAL", "mine")).open(printing(ODD)))
                .isEmpty();

        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(out));
        assertThat(Files.readAllLines(out)).isEqualTo(ODD);
        assertThat(new UserTerminal("Linux", Map.of("PATH", bin.toString()))
                        .launcher(List.of("ssh"))
                        .orElseThrow())
                .startsWith(bin.resolve("xterm").toString(), "-e");
    }

    @Test
    void withoutATerminalOrWithAControlCharacterItSaysWhy() {
        UserTerminal none = new UserTerminal("Linux", Map.of());

        assertThat(none.open(List.of("ssh", "login"))).contains(Message.of("terminal.none"));
        assertThat(none.open(List.of("ssh", "a\u0003b"))).contains(Message.of("terminal.unsafe"));
    }

    @Test
    void windowsGetsAnEncodedPowerShellLineAndMacOsTheLineAsAnArgument() {
        UserTerminal windows = new UserTerminal("Windows 11", Map.of());
        List<String> words = List.of("ssh", "-F", "C:\\Ann’s $files\\config", "--", "login");
        List<String> launcher = windows.launcher(words).orElseThrow();

        assertThat(new String(Base64.getDecoder().decode(launcher.get(launcher.size() - 1)), UTF_16LE))
                .isEqualTo("ssh -F 'C:\\Ann’’s $files\\config' '--' login");
        assertThat(windows.refusal(words)).isEmpty();
        assertThat(windows.refusal(List.of("ssh", "a\"b"))).isPresent();
        assertThat(new UserTerminal("Mac OS X", Map.of())
                        .launcher(List.of("ssh", "a\"b"))
                        .orElseThrow())
                .startsWith("osascript")
                .endsWith("ssh 'a\"b'");
    }

    private static List<String> printing(List<String> words) {
        return Stream.concat(Stream.of("printf", "%s\\n"), words.stream()).toList();
    }

    private static void program(Path file, String line) throws IOException {
        assertThat(Files.writeString(file, "#!/bin/sh\n" + line + "\n").toFile().setExecutable(true))
                .isTrue();
    }
}
