package dev.pcmconsole.app.kit.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.JobOutput;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogViewerTest {
    @Test
    void aJobsOutputIsFollowedSearchedPausedAndSavedWithoutItsSecrets(@TempDir Path folder) throws Exception {
        try (TestConsole console = TestConsole.onDemo(folder, new TestClock(TestSources.START))) {
            Task task = JobOutput.task(console);
            Path output = JobOutput.open(console);

            Files.writeString(
                    output,
                    "\u001B[31mloss is NaN\u001B[0m at step 7, tokens: 4096\nHF_TOKEN=hf_abcdef123456\n"
                            + "filler\n".repeat(100) + "the end\n",
                    StandardOpenOption.APPEND);
            console.awaitText("the end");

            console.fill("logs.find", "LOSS IS nan");
            console.awaitText("1 of 1");
            console.awaitText("at step 7, tokens: 4096");
            assertThat(console.text(".log-lines .ansi-1")).isEqualTo("loss is NaN");
            console.picture("logs");
            followsTheSelectionInTheBottomHalf(console, task);

            console.click("logs.enlarge");
            console.click("logs.wrap");
            console.click("logs.pause");
            console.awaitText("Paused");
            console.picture("logs-large");
            console.click("logs.save");

            assertThat(folder.resolve("DEMO-" + task.name() + ".log"))
                    .content(UTF_8)
                    .contains("\nloss is NaN at step 7", "HF_TOKEN=••••")
                    .endsWith("the end\n");
        }
    }

    private static void followsTheSelectionInTheBottomHalf(TestConsole console, Task task) throws IOException {
        console.open(RowKind.TASKS, task);
        console.press(KeyCode.SHIFT, KeyCode.L);
        assertThat(console.text(".dock")).contains(task.label(), "filler");
        console.picture("logs-docked");

        List<Task> rows = console.rows(Task.class);
        int place = rows.stream().map(Task::key).toList().indexOf(task.key());
        console.press(KeyCode.DOWN);
        assertThat(console.text(".dock")).contains(rows.get(place + 1).label()).doesNotContain("filler");
        console.press(KeyCode.UP);
        console.awaitText("the end");
    }

    @Test
    void pastItsBoundTheBufferSaysHowManyLinesItDropped() {
        LogBuffer buffer = new LogBuffer(3, count -> count + " dropped");

        buffer.add(lines("a", "b"), LogLine.plain("c…"));
        buffer.add(lines("c", "d"), null);
        assertThat(buffer.lines).extracting(LogLine::text).containsExactly("1 dropped", "b", "c", "d");

        buffer.add(lines("e"), LogLine.plain("f…"));
        assertThat(buffer.lines).extracting(LogLine::text).containsExactly("3 dropped", "d", "e", "f…");
        assertThat(buffer.offset() + buffer.lines.indexOf(LogLine.plain("e"))).isEqualTo(4);
    }

    private static List<LogLine> lines(String... texts) {
        return Stream.of(texts).map(LogLine::plain).toList();
    }
}
