package dev.pcmconsole.services.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestSources;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that writes without a pause is killed, twice over, and the history is opened again. */
class KillTest {
    private static final int BATCH = 300;

    @TempDir
    Path folder;

    /** Prints a line after each batch that is committed. */
    static final class Writer {
        public static void main(String[] arguments) {
            Path file = Path.of(arguments[0]);
            History history = new History(file, false, Clock.systemUTC(), Message::key);
            Recorder recorder = new Recorder(history, file);
            JournalWriter journal = new JournalWriter(history);
            RandomSite site = new RandomSite(1);
            for (Instant now = Instant.parse(arguments[1]);
                    !System.out.checkError() && recorder.failure().isEmpty();
                    now = now.plusSeconds(1)) {
                recorder.record(Fleets.failing(now, BATCH), now, Operations.DEFAULT.retention());
                site.next(now).writeTo(journal, Operations.DEFAULT.retention());
                System.out.println(recorder.failure().isEmpty() ? "committed" : recorder.failure());
            }
        }
    }

    @Test
    void whatWasCommittedIsThereAndNoBatchIsThereInPart() throws Exception {
        Path file = folder.resolve("history.sqlite");
        long committed = 0;
        for (int run = 0; run < 2; run++) {
            Instant start = TestSources.START.plusSeconds(3600L * run);
            long rounds = writeAndKill(file, start);
            committed += rounds;

            try (History history = new History(file, false, Clock.systemUTC(), Message::key);
                    Recorder next = new Recorder(history, file)) {
                int stored = history.events(Instant.EPOCH, Scope.ALL, true, 1_000_000)
                        .size();
                assertThat(stored % BATCH).isZero();
                assertThat(stored / BATCH).isGreaterThanOrEqualTo((int) committed);
                assertThat(history.problem()).isEmpty();
                assertThat(history.database.<List<String>>use(
                                sql -> sql.list("PRAGMA integrity_check", row -> row.text("integrity_check"))))
                        .containsExactly("ok");
                assertThat(next.hasTurn()).isTrue();
                RandomSite site = new RandomSite(1);
                JournalReader reader = history.journal().reader();
                for (int round = 0; round < rounds; round++) {
                    Instant time = start.plusSeconds(round);
                    assertThat(reader.read(time).moment().fleet())
                            .isEqualTo(site.next(time).fleet());
                }
            }
        }
    }

    private long writeAndKill(Path file, Instant start) throws Exception {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        // The history must not need the temporary folder, so the writer gets a file for one.
                        "-Djava.io.tmpdir=" + Files.createTempFile(folder, "tmp", null),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        file.toString(),
                        start.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader lines = writer.inputReader(UTF_8);
                Turn other = new FileTurn(file, () -> false)) {
            for (int i = 0; i < 5; i++) {
                assertThat(lines.readLine()).isEqualTo("committed");
            }
            assertThat(other.isHeld()).isFalse();
            writer.toHandle().destroyForcibly();
            return 5 + lines.lines().filter("committed"::equals).count();
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }
}
