package dev.pcmconsole.app.kit.action;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoWrite;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The one path of a write, from the button to the server and the audit log. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WritesTest {
    private static final String CAMPUS = "participant:ridgeway-campus -arrayId:* ";

    private TestConsole console;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(
                folder,
                new TestClock(TestSources.START),
                DemoOptions.DEFAULT,
                DemoConnections.ALL,
                text -> text.replaceFirst("(name: '?harbor-slurm'?)(,|\\n +)", "$1$2readOnly: true$2"));
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void holdReleaseAndCancelTakeEffectAndAreRecorded() throws IOException {
        Task task = choose(CAMPUS + "state:pending held:false");

        act("Hold…", task, Task::held);
        act("Release…", task, row -> !row.held());
        act("Cancel…", task, row -> row.state() == TaskState.CANCELLED);

        console.show(ViewId.AUDIT);
        console.filter(Filter.term("target", task.label()));
        assertThat(console.text(".row-table"))
                .contains("Hold task", "Release task", "Cancel task", "Done")
                .doesNotContain("Unknown");
        console.picture("audit");
    }

    @Test
    void nothingIsSentUntilItIsConfirmedAndEnterDoesNotConfirm() {
        choose(CAMPUS + "state:running");
        int before = console.demo().writes().size();

        console.click("Cancel…");
        console.awaitText("Cancel task");
        console.press(KeyCode.ENTER);

        assertThat(console.demo().writes()).hasSize(before);
        assertThat(console.text()).doesNotContain("Cancel task");

        console.press(KeyCode.X);
        console.press(KeyCode.TAB);
        assertThat(fx(() -> console.stage().getScene().getFocusOwner().getId())).isEqualTo("confirm");
        console.press(KeyCode.ENTER);
        assertThat(console.text()).contains("Cancel task", "Enter does not confirm this");
        assertThat(console.demo().writes()).hasSize(before);
        console.press(KeyCode.ESCAPE);
    }

    @Test
    void enterSubmitsAFormOnceHoweverLongItOrTheKeyThatOpenedTheFormIsHeld() {
        console.show(ViewId.NODES);
        console.filter("participant:ridgeway-campus state:idle,mixed,allocated");
        console.open(RowKind.NODES, console.rows(Row.class).get(0));
        int before = console.demo().writes().size();

        hold(KeyCode.D, "d");
        TextField reason = (TextField) console.find("drain.fact.reason", TextField.class::isInstance);
        assertThat(reason.getText()).isEmpty();
        console.robot.write("fan", 0);
        hold(KeyCode.ENTER, "\r");

        assertThat(console.find("#confirm", any -> true).isDisabled()).isFalse();
        assertThat(console.text(".preamble")).contains("fan");
        assertThat(console.demo().writes()).hasSize(before);
        console.press(KeyCode.ESCAPE);
        console.click("Discard");
    }

    @Test
    void aKeyIsTextInAFieldAndSaysWhyWhereItCannotAct() {
        choose("sources:harbor-slurm state:running");

        console.press(KeyCode.X);
        assertThat(console.text(".status-bar-row")).contains("harbor-slurm is read-only");
        console.press(KeyCode.H);
        assertThat(console.text(".status-bar-row")).contains("“Hold” does not apply");

        choose(CAMPUS + "state:running");
        console.press(KeyCode.SHORTCUT, KeyCode.F);
        console.press(KeyCode.X);
        assertThat(console.text()).doesNotContain("Cancel task");
        assertThat(((TextField) console.find(".table-toolbar .filter", any -> true)).getText())
                .isEqualTo("x");
    }

    /** As the keyboard repeats a key: several presses, and one release. */
    private void hold(KeyCode code, String character) {
        for (int repeat = 0; repeat < 4; repeat++) {
            send(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, false, false, false, false));
            send(new KeyEvent(KeyEvent.KEY_TYPED, character, "", KeyCode.UNDEFINED, false, false, false, false));
        }
        send(new KeyEvent(KeyEvent.KEY_RELEASED, "", "", code, false, false, false, false));
    }

    private void send(KeyEvent key) {
        fx(() -> console.stage().getScene().getFocusOwner().fireEvent(key));
        console.settle();
    }

    @Test
    void manyTargetsNeedTheirNumberTypedAndEachIsReported() throws IOException {
        choose(CAMPUS + "state:running");
        List<Task> tasks = console.rows(Task.class).subList(0, 11);
        IntStream.range(0, 10).forEach(step -> console.robot.push(KeyCode.SHIFT, KeyCode.DOWN));
        int before = console.demo().writes().size();

        console.click("Cancel (11)…");
        console.awaitText("Type 11 to confirm");
        console.picture("confirm-many");
        console.fill("#confirm-phrase", "12");
        assertThat(console.find("#confirm", any -> true).isDisabled()).isTrue();
        console.fill("#confirm-phrase", "11");
        console.click("#confirm");
        console.awaitText("11 of 11 done");
        console.picture("confirm-done");
        console.click("Close");

        List<DemoWrite> writes = console.demo().writes();
        assertThat(writes.subList(before, writes.size()))
                .extracting(write -> write.route().replaceAll(".*/", ""))
                .containsExactlyElementsOf(tasks.stream().map(Task::id).toList());
    }

    @Test
    void anArrayCountsAsItsTasksAndGoesAsOneTarget() throws IOException {
        Task waiting = choose("participant:ridgeway-campus arrayId:* state:pending");
        String array = JobArrays.number(waiting);
        Predicate<Task> left = row -> row.participant().equals(waiting.participant())
                && row.arrayId() != null
                && JobArrays.number(row).equals(array)
                && !row.state().finished();
        long tasks = console.awaitFleet(any -> true).tasks().stream()
                .filter(left)
                .mapToLong(Task::count)
                .sum();
        int before = console.demo().writes().size();

        console.click("Cancel whole array…");
        console.awaitText("Type " + tasks + " to confirm");
        console.picture("confirm-array");
        console.fill("#confirm-phrase", Long.toString(tasks));
        console.click("#confirm");
        console.awaitText(tasks + " of " + tasks + " done");
        console.click("Close");

        assertThat(console.demo().writes()).hasSize(before + 1);
        console.awaitFleet(fleet ->
                fleet.tasks().stream().filter(row -> row.arrayId() != null).noneMatch(left));
    }

    @Test
    void byKeyboardAloneAnOperatorFindsOneUsersArrayAndCancelsIt() {
        List<Task> arrays = console.awaitFleet(any -> true).tasks().stream()
                .filter(row -> row.arrayId() != null
                        && !row.state().finished()
                        && "ridgeway-campus".equals(row.participantName()))
                .toList();
        Task one = arrays.get(arrays.size() - 1);
        Predicate<Task> left = row -> Objects.equals(row.participant(), one.participant())
                && row.arrayId() != null
                && JobArrays.number(row).equals(JobArrays.number(one))
                && !row.state().finished();
        long tasks = arrays.stream().filter(left).mapToLong(Task::count).sum();
        int before = console.demo().writes().size();
        console.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);

        assertThat(console.search(one.user())).startsWith("Tasks of user " + one.user());
        console.press(KeyCode.ENTER);
        assertThat(console.rows(Task.class)).extracting(Task::user).containsOnly(one.user());
        int place = console.rows(Task.class).stream().map(left::test).toList().indexOf(true);
        IntStream.rangeClosed(0, place).forEach(step -> console.robot.push(KeyCode.DOWN));
        console.press(KeyCode.SHIFT, KeyCode.X);
        assertThat(console.text()).contains(JobArrays.number(one) + "_*", "Type " + tasks + " to confirm");
        console.robot.write(Long.toString(tasks), 0);
        console.press(KeyCode.ENTER);
        assertThat(console.demo().writes()).hasSize(before);
        console.press(KeyCode.TAB);
        console.press(KeyCode.TAB);
        console.press(KeyCode.SPACE);
        console.awaitText(tasks + " of " + tasks + " done");
        console.press(KeyCode.ESCAPE);

        assertThat(console.demo().writes()).hasSize(before + 1);
        console.awaitFleet(fleet -> fleet.tasks().stream().noneMatch(left));
    }

    @Test
    void waitingWorkGoesFirstAndASkippedRowKeepsTheBatchAmber() {
        Task skipped = choose("sources:harbor-slurm state:running -arrayId:*");
        Task running = choose(CAMPUS + "state:running");
        Task waiting = choose("participant:ridgeway-campus arrayId:* state:pending");
        choose("id:%s,%s,%s".formatted(skipped.id(), running.id(), waiting.id()));
        assertThat(console.rows(Task.class))
                .extracting(Task::id)
                .hasSize(3)
                .containsSubsequence(running.id(), waiting.id());
        int before = console.demo().writes().size();

        console.press(KeyCode.CONTROL, KeyCode.A);
        console.click("Cancel (" + (waiting.count() + 2) + ")…");
        long sent = waiting.count() + 1;
        console.awaitText("Type " + sent + " to confirm");
        assertThat(console.text(".targets")).contains(waiting.user() + " · " + waiting.count() + " tasks");
        assertThat(console.text()).contains("Cancel task × " + sent);
        console.fill("#confirm-phrase", Long.toString(sent));
        console.click("#confirm");
        console.awaitText(sent + " of " + (sent + 1) + " done");
        ShownNode total = (ShownNode) console.find(
                ".shown",
                node -> node instanceof ShownNode shown && shown.get().text().startsWith(sent + " of "));
        assertThat(total.get().mark()).isEqualTo(Mark.WARNING);
        console.click("Close");

        List<DemoWrite> writes = console.demo().writes();
        assertThat(writes.subList(before, writes.size()))
                .extracting(write -> write.route().replaceAll(".*/", ""))
                .containsExactly("jobs", running.id());
        console.awaitFleet(fleet -> fleet.tasks().stream()
                .anyMatch(row -> row.key().equals(running.key()) && row.state() == TaskState.CANCELLED));
    }

    @Test
    void anUnansweredWriteIsCheckedAndNotSentAgain() {
        Task task = choose(CAMPUS + "state:running");
        int before = console.demo().writes().size();
        console.demo().dropAfterNextWrite();

        act("Cancel…", task, row -> row.state() == TaskState.CANCELLED);

        assertThat(console.demo().writes()).hasSize(before + 1);
        assertThat(console.backend.actions().audit().entries())
                .filteredOn(entry -> entry.target().equals(task.label()))
                .extracting(AuditEntry::outcome)
                .containsExactly(null, Outcome.UNKNOWN, Outcome.DONE);
    }

    @Test
    void aButtonThatCannotWorkIsDisabledWithTheReason() throws IOException {
        choose("sources:harbor-slurm state:running");
        assertThat(console.find("Cancel…", any -> true).isDisabled()).isTrue();
        assertThat(console.text(".action-bar")).contains("harbor-slurm is read-only");
        console.picture("refused");

        choose("sources:federation -sources:harbor-slurm state:running");
        assertThat(console.text(".action-bar")).contains("federation cannot do this");
    }

    private Task choose(String filter) {
        console.show(ViewId.TASKS);
        console.filter(filter);
        Task task = console.rows(Task.class).get(0);
        fx(() -> console.shell()
                .navigator()
                .follow(new Link(RowKind.TASKS, task.key(), filter.contains("held") ? "" : filter)));
        console.settle();
        return task;
    }

    private void act(String button, Task task, Predicate<Task> effect) {
        console.click(button);
        console.awaitText(task.label());
        console.click("#confirm");
        console.awaitText("1 of 1 done");
        console.click("Close");
        console.awaitFleet(fleet ->
                fleet.tasks().stream().anyMatch(row -> row.key().equals(task.key()) && effect.test(row)));
    }
}
