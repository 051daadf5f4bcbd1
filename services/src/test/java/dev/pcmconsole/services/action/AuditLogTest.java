package dev.pcmconsole.services.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AuditLogTest {
    private static final String SOUND = """
            {"version":1,"time":"2026-03-02T08:00:00Z","attempt":"a1","step":"attempt","user":"ops","action":"task.cancel",\
            "title":"Cancel","connection":"lab","address":"lab:6820","participant":null,"target":"train (7)",\
            "details":{"signal":"TERM"},"outcome":null,"message":null}""";

    static Stream<String> oddLines() {
        Stream<String> nulled = Stream.of(
                        "time",
                        "attempt",
                        "step",
                        "user",
                        "action",
                        "title",
                        "connection",
                        "address",
                        "target",
                        "signal")
                .map(field -> SOUND.replaceFirst("\"" + field + "\":\"[^\"]*\"", "\"" + field + "\":null"));
        return Stream.concat(
                nulled,
                Stream.of(
                        "null",
                        "7",
                        "true",
                        "\"text\"",
                        "[]",
                        "{}",
                        "\0\0\0",
                        "[".repeat(5000),
                        SOUND + SOUND,
                        SOUND.replace("{\"signal\":\"TERM\"}", "null"),
                        SOUND.replace(":\"attempt\"", ":\"undo\"")));
    }

    @ParameterizedTest
    @MethodSource("oddLines")
    void anOddLineIsCountedAndSpoilsNoOther(String odd, @TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("audit.jsonl"), List.of(SOUND, odd, SOUND));

        AuditLog.Content content =
                new AuditLog(file, "ops", new TestClock(TestSources.START), new Redactor(), Message::key).read();

        assertThat(content.entries()).extracting(AuditEntry::target).containsExactly("train (7)", "train (7)");
        assertThat(content.unreadable()).isOne();
    }
}
