package dev.pcmconsole.app.shell.window;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.kit.ui.PrimerSheetTest;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHolder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.testfx.robot.Motion;

/** Walks every view on the demo. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ViewsTest {
    private TestConsole console;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder, new TestClock(TestSources.START));
    }

    @AfterAll
    void close() {
        console.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"PARTICIPANTS", "TENANTS", "QUEUES", "NODES", "TASKS"})
    void aTableHoldsTheFleetsRowsAndDescribesTheChosenOne(RowKind kind) throws IOException {
        Row row = kind == RowKind.TASKS ? aJob() : console.fleet().rows(kind).get(0);

        console.show(ViewId.of(kind));
        console.open(kind, row);

        assertThat(console.rows(Row.class)).extracting(Row::key).contains(row.key());
        assertThat(console.text(".detail-pane"))
                .startsWith(row.name())
                .contains(row instanceof Task task ? task.id() : row.name());
        assertThat(console.text()).doesNotContainPattern("\\bnull\\b|Optional\\[|Message\\[");
        console.picture("view-" + Names.of(kind));
    }

    @Test
    void aSilentParticipantNamesTheTenantsThatItHits() {
        Participant silent = console.fleet().participants().stream()
                .filter(row -> row.state() == ParticipantState.OFFLINE)
                .findFirst()
                .orElseThrow();
        String[] hit = console.fleet().tasks().stream()
                .filter(task -> task.isOn(silent.key()))
                .map(Task::tenant)
                .distinct()
                .toArray(String[]::new);

        console.open(RowKind.PARTICIPANTS, silent);
        assertThat(console.text(".detail-pane")).contains("Tenants").contains(hit);

        console.click("Show all " + hit.length);
        assertThat(console.rows(Row.class)).extracting(Row::name).containsExactlyInAnyOrder(hit);
        console.press(KeyCode.HOME);
        console.press(KeyCode.SHIFT, KeyCode.F10);
        console.awaitText(console.texts.get("table.copy"));
        console.robot.push(KeyCode.ESCAPE);
        console.filter("");
    }

    @Test
    void theOverviewLeadsToWhatItCounts() {
        console.show(ViewId.OVERVIEW);
        assertThat(console.text()).contains("DEMO", "1 offline", "Needs attention");

        console.click("Tasks running");

        assertThat(console.rows(Task.class)).isNotEmpty().allMatch(task -> task.state() == TaskState.RUNNING);

        console.show(ViewId.OVERVIEW);
        console.click(".ranked");
        assertThat(console.rows(Row.class))
                .as("the work of the first holder")
                .isNotEmpty()
                .hasSizeLessThan(100);
    }

    @Test
    void theServingTileLeadsToTheServicesThatLackInstances() {
        console.show(ViewId.OVERVIEW);

        console.click("Serving healthy");

        assertThat(console.rows(ServingJob.class))
                .isNotEmpty()
                .allMatch(job -> job.health().belowDesired());
    }

    @Test
    void theLanguageSwitchKeepsTheViewAndTheScopeAndSwitchesBack() {
        console.show(ViewId.QUEUES);
        console.choose("#participant-scope", "Harbor Point HPC");

        switchLanguage("Chinese");
        console.awaitText("空闲节点");
        assertThat(console.text(".view-title")).isEqualTo("队列");
        assertThat(console.text()).contains("全部租户").doesNotContain("All tenants", "Overview");
        assertThat(console.rows(Row.class)).extracting(Row::participantName).containsOnly("Harbor Point HPC");

        switchLanguage("English");
        assertThat(console.text(".view-title")).isEqualTo("Queues");
        console.choose("#participant-scope", "All participants");
    }

    private void switchLanguage(String name) {
        console.robot.clickOn(
                console.find(
                        ".icon-button", button -> button.getAccessibleText().contains(name)),
                Motion.DIRECT);
        console.settle();
    }

    @Test
    void aLinkLeadsOnAndBackReturnsToTheSameRow() {
        Task task = aJob();
        console.open(RowKind.TASKS, task);

        console.click(".detail-pane .line-value .hyperlink");
        assertThat(console.text(".detail-pane")).startsWith(task.participantName());

        console.click("#back");
        assertThat(console.text(".detail-pane")).startsWith(task.name()).contains(task.id());
    }

    @Test
    void theScopeNarrowsEveryTable() {
        console.show(ViewId.NODES);
        console.choose("#participant-scope", "Harbor Point HPC");
        assertThat(console.rows(dev.pcmconsole.model.site.Node.class))
                .extracting(Row::participantName)
                .containsOnly("Harbor Point HPC");

        console.show(ViewId.TASKS);
        console.filter("");
        console.choose("#tenant-scope", "astronomy");
        assertThat(console.rows(Task.class))
                .extracting(task -> task.participantName() + "/" + task.tenant())
                .containsOnly("Harbor Point HPC/astronomy");

        console.choose("#participant-scope", "All participants");
        console.choose("#tenant-scope", "All tenants");
    }

    @ParameterizedTest
    @EnumSource(value = ViewId.class, mode = EnumSource.Mode.MATCH_NONE, names = "WALL")
    void everyViewOpensFromTheSideBarWithNamesForAScreenReader(ViewId view) {

        console.show(view);

        assertThat(console.text(".view-title")).isEqualTo(view.title(console.texts));
        List<Node> nameless = fx(() -> console.stage().getScene().getRoot().lookupAll("*").stream()
                .filter(node ->
                        node instanceof ButtonBase || node instanceof TextInputControl || node instanceof TableView)
                .filter(node -> node.isVisible() && node.isFocusTraversable())
                .filter(node -> node.getAccessibleText() == null)
                .filter(node -> !(node instanceof Labeled button && button.getText() != null))
                .toList());
        assertThat(nameless).isEmpty();
        assertThat(fx(() ->
                        PrimerSheetTest.lackingRules(console.stage().getScene().getRoot())))
                .isEmpty();
        assertNoKeysClash();
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "idle", "workers", "map"})
    void noTwoKeysClashOnATabOfTheGpus(String tab) {
        console.show(ViewId.GPUS);
        console.click("#gpus-" + tab);

        assertThat(assertNoKeysClash()).contains("C", "X");
    }

    @Test
    void thePaneIsWidenedByKeyAndByDragAndOtherViewsFollow() {
        console.resize(1280, 720);
        console.open(RowKind.TASKS, console.fleet().tasks().get(0));
        double usual = paneWidth();

        console.press(KeyCode.W);
        assertThat(paneWidth()).isEqualTo(usual + 80);
        console.robot.drag(console.find(".pane-grip", any -> true)).dropBy(-100, 0);
        console.settle();
        assertThat(paneWidth()).isEqualTo(usual + 180);
        console.open(RowKind.NODES, console.fleet().nodes().get(0));
        assertThat(paneWidth()).isEqualTo(usual + 180);

        console.robot.doubleClickOn(console.find(".pane-grip", any -> true));
        console.settle();
        assertThat(paneWidth()).isEqualTo(usual);
    }

    private double paneWidth() {
        Node pane = console.find(".detail-pane", any -> true);
        return fx(() -> pane.getLayoutBounds().getWidth());
    }

    /** Returns the row keys of the view in front. The window's own keys have a modifier, or are function keys. */
    private List<String> assertNoKeysClash() {
        List<String> keys = fx(() -> console.shell().navigator().view().rowKeys()).stream()
                .map(key -> key.keys().getName())
                .toList();
        assertThat(keys).doesNotHaveDuplicates().allMatch(key -> key.matches("(Shift\\+)?[A-Z]|Delete"));
        return keys;
    }

    @Test
    void aRowOutOfReachKeepsABatchFromBeingDoneAndOneThatIsAlreadySoIsNotListed() {
        List<Task> tasks = Stream.of(TaskState.RUNNING, TaskState.FAILED, TaskState.PENDING)
                .map(state -> console.fleet().tasks().stream()
                        .filter(task -> "ridgeway-campus".equals(task.participantName()))
                        .filter(task -> task.state() == state && task.arrayId() == null && !task.held())
                        .findFirst()
                        .orElseThrow())
                .toList();
        String ids = tasks.stream().map(Task::id).collect(Collectors.joining(","));
        fx(() -> console.shell()
                .navigator()
                .follow(Link.toRows(RowKind.TASKS, "participant:ridgeway-campus id:" + ids)));
        console.settle();
        console.press(KeyCode.SHORTCUT, KeyCode.A);

        console.press(KeyCode.X);
        assertThat(console.text(".targets"))
                .contains(tasks.get(0).label())
                .doesNotContain(tasks.get(1).label(), "Left out");
        console.press(KeyCode.ESCAPE);
        console.press(KeyCode.H);
        assertThat(console.text(".targets"))
                .contains(tasks.get(0).label(), "Left out", "Only a job that waits can be held");
        console.click("#confirm");
        console.awaitText("1 of 3 done");
        console.click("Close");
        console.filter("");
    }

    @Test
    void aKeyInTheListUnderTheMapActsOnTheOneHolderThatIsChosenNow() {
        ScopedFleet unmeasured = ScopedFleet.of(
                FleetBuilder.builder(console.fleet()).gpus(List.of()).build(), Scope.ALL);
        fx(() -> console.shell().navigator().follow(Link.toRows(RowKind.GPUS, "")));
        try {
            fx(() -> console.shell().feed().setPaused(true));
            console.settle();
            fx(() -> console.shell().navigator().view().show(unmeasured));
            console.settle();
            List<GpuOwner> owners =
                    console.rows(GpuHolder.class).stream().map(GpuHolder::owner).toList();
            int first = IntStream.range(0, owners.size() - 1)
                    .filter(at -> owners.subList(at, at + 2).stream()
                            .allMatch(owner -> owner.isJob() && owner.id().matches("\\d+")))
                    .findFirst()
                    .orElseThrow();
            Parent list = (Parent) console.find(".row-table", any -> true);
            fx(list::requestFocus);
            console.press(KeyCode.HOME);
            IntStream.range(0, first).forEach(step -> console.press(KeyCode.DOWN));

            // Both keys arrive before any background work can answer.
            fx(() -> {
                list.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.DOWN, true, false, false, false));
                list.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.X, false, false, false, false));
                list.fireEvent(new KeyEvent(KeyEvent.KEY_RELEASED, "", "", KeyCode.X, false, false, false, false));
            });
            console.settle();

            assertThat(console.text(".targets"))
                    .contains(owners.get(first + 1).id())
                    .doesNotContain(owners.get(first).id());
            console.click("Do nothing");
            assertThat(fx(() -> list.lookupAll(".table-row-cell").stream()
                            .filter(line -> line.isVisible()
                                    && line.getPseudoClassStates().contains(PseudoClass.getPseudoClass("chosen")))
                            .count()))
                    .isEqualTo(1);
        } finally {
            fx(() -> console.shell().feed().setPaused(false));
            fx(() -> console.shell().navigator().view().show(ScopedFleet.of(console.fleet(), Scope.ALL)));
            console.settle();
        }
    }

    @Test
    void theSearchFindsByTenantNodeUuidAndArrayIdAndSaysWhenNothingMatches() {
        Task task = console.fleet().tasks().stream()
                .filter(row -> row.arrayId() != null && !row.hosts().isEmpty())
                .findFirst()
                .orElseThrow();
        Gpu card = console.fleet().gpus().stream()
                .filter(row -> row.key().length() == 36)
                .findFirst()
                .orElseThrow();

        assertThat(console.search(task.tenant()))
                .contains("Tenants › " + task.tenant(), "Tasks of tenant " + task.tenant());
        assertThat(console.search(task.hosts().get(0)))
                .startsWith("Nodes › ")
                .contains("Tasks on node " + task.hosts().get(0));
        assertThat(console.search(task.arrayId())).contains(task.label());
        assertThat(console.search(JobArrays.number(task))).startsWith("Array " + JobArrays.number(task));
        assertThat(console.search("no such thing")).startsWith("Nothing matches “no such thing”");
        assertThat(console.search("GPU-" + card.key().toUpperCase(Locale.ROOT))).contains(card.name());
        console.press(KeyCode.ENTER);
        assertThat(console.text(".detail-pane")).startsWith(card.name());
    }

    @Test
    void byKeyboardAloneAnOperatorLearnsWhyAJobFailedAndCopiesThatForATicket() throws IOException {
        Task task = console.fleet().tasks().stream()
                .filter(row -> "FAILED".equals(row.rawState()) && row.exitCode() != null && row.arrayId() == null)
                .filter(row -> console.backend.records().hasLogs(row))
                .findFirst()
                .orElseThrow();
        String why = "Its program exited with code " + task.exitCode();
        console.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);

        console.search(task.id());
        console.press(KeyCode.ENTER);
        assertThat(console.text(".callout")).contains("Why it failed", why);
        console.press(KeyCode.L);
        console.find(".log-lines .run", any -> true);
        console.press(KeyCode.Y);
        console.awaitText("job_state");
        console.press(KeyCode.Y);
        console.press(KeyCode.C);

        console.picture("why-it-failed");
        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .startsWith("[DEMO] Tasks > " + task.participantName() + " > " + task.label() + "\nState: Failed")
                .contains(
                        "Why it failed: " + why,
                        "Reported reason: " + task.reason(),
                        "User: " + task.user(),
                        "Exit code: " + task.exitCode())
                .contains("Ended: " + console.texts.formats().fullTime(task.ended()) + " UTC")
                .containsPattern("Data as of [\\d-]+ [\\d:]+ UTC\\S* \\(.* ago\\)");
    }

    @Test
    void anAlertsKeysAskFirstAndItsSummaryHoldsNoSecret() throws IOException {
        console.press(KeyCode.SHORTCUT, KeyCode.DIGIT0);
        console.press(KeyCode.END);
        List<Alert> alerts = console.rows(Alert.class);
        Alert alert = alerts.get(alerts.size() - 1);

        console.press(KeyCode.A);
        assertThat(console.text(".sheet"))
                .contains("Acknowledge", console.texts.get(alert.finding().headline()));
        console.picture("acknowledge");
        console.press(KeyCode.ESCAPE);
        console.press(KeyCode.S);
        console.press(KeyCode.ENTER);
        assertThat(console.text(".sheet")).contains(console.texts.get("form.incomplete"));
        console.robot.write("see password=hunter22", 0);
        console.press(KeyCode.ENTER);
        await().atMost(TestConsole.PATIENCE)
                .until(() -> console.text(".detail-pane").contains("Silenced by"));
        console.press(KeyCode.C);

        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .startsWith("[DEMO] Alerts > ")
                .contains(console.texts.get(alert.finding().headline()), "password=••••", "Data as of")
                .doesNotContain("hunter22", "Acknowledged by");
    }

    @Test
    void theKeyboardFindsARowByItsIdAndListsItsKeys() throws IOException {
        Task task = aJob();
        console.show(ViewId.OVERVIEW);

        console.press(KeyCode.SHORTCUT, KeyCode.K);
        console.robot.write(task.id(), 0);
        console.awaitText("› " + task.name());
        console.press(KeyCode.ENTER);
        assertThat(console.text(".detail-pane")).startsWith(task.name()).contains(task.id());

        console.robot.write("?", 0);
        assertThat(console.text()).contains("Keys", "Go to Tasks", "Ctrl+K", "Cancel whole array…\nShift+X");
        console.picture("keys");
        console.press(KeyCode.ESCAPE);

        console.robot.write("/kind:ai", 0);
        console.settle();
        assertThat(console.rows(Task.class)).extracting(Task::kind).containsOnly(TaskKind.AI);
        console.filter("");
    }

    /** Names repeat, so a test needs a task whose pane shows its id. */
    private Task aJob() {
        return console.fleet().tasks().stream()
                .filter(task -> task.participant() != null && task.jobId() != null && task.arrayId() == null)
                .findFirst()
                .orElseThrow();
    }
}
