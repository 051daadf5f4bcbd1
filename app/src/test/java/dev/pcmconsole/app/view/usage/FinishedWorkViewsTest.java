package dev.pcmconsole.app.view.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.model.usage.Waste;
import java.nio.file.Path;
import java.util.Comparator;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's way from a period to an old job, a node's failures and the hours of a week, on the demo. */
class FinishedWorkViewsTest {
    @Test
    void oldJobsAndTheirHoursAreReadOnDemand(@TempDir Path folder) throws Exception {
        try (TestConsole console = TestConsole.onDemo(folder)) {
            console.resize(1280, 720);
            console.show(ViewId.TASKS);
            assertThat(console.rows(Task.class)).noneMatch(Task::archived);
            console.choose(".period", "24h");
            Task old = console.rows(Task.class).stream()
                    .filter(task -> task.archived() && task.state() == TaskState.FAILED)
                    .findFirst()
                    .orElseThrow();
            assertThat(console.rows(Task.class)).extracting(Task::key).doesNotHaveDuplicates();
            console.picture("tasks-period");
            console.choose(".period", "Now");
            assertThat(console.rows(Task.class)).noneMatch(Task::archived);

            assertThat(console.search(old.id())).contains("Look for job " + old.id());
            console.press(KeyCode.ENTER);
            assertThat(console.rows(Task.class)).containsExactly(old);
            assertThat(console.text()).contains("Why it failed", "Memory efficiency");
            console.picture("tasks-old");
            console.click("Runs");
            assertThat(console.text()).contains("Run 1 of 1", "Step batch");
            console.picture("tasks-runs");

            console.open(
                    RowKind.NODES,
                    console.fleet().nodes().stream()
                            .filter(node -> old.hosts().contains(node.name()))
                            .findFirst()
                            .orElseThrow());
            console.click("Failures");
            console.picture("node-failures");
            console.click(old.label());
            assertThat(console.rows(Task.class)).containsExactly(old);

            console.show(ViewId.USAGE);
            console.picture("usage");
            console.click("By participant");
            assertThat(console.rows(UsageRow.class).get(0).basis()).isEqualTo(Basis.ACCOUNTING);
            assertThat(console.rows(UsageRow.class).get(0).gpus().known()).isPositive();
            console.click("Waste");
            assertThat(console.rows(Task.class))
                    .extracting(Waste::unusedCpuHours)
                    .isNotEmpty()
                    .isSortedAccordingTo(Comparator.reverseOrder());
            console.picture("waste");
            console.fill("period", "tomorrow");
            console.click("period");
            console.press(KeyCode.ENTER);
            assertThat(console.text()).contains("Give a start");
        }
    }
}
