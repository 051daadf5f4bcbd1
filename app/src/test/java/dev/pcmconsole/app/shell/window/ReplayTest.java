package dev.pcmconsole.app.shell.window;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.kit.chart.LongPast;
import dev.pcmconsole.app.kit.chart.TimeRange;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Dialogs;
import dev.pcmconsole.app.kit.ui.FilePicker;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.event.Difference;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Alerts;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.engine.PastReader;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One window on the demo, which records a job's cancellation and is then taken back to before it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReplayTest {
    private static final Instant BEFORE = TestSources.START;
    private static final Instant AFTER = BEFORE.plusSeconds(40);
    private static final String MARKUP = "<script>alert(1)</script> & \"x\"";

    private final TestClock clock = new TestClock(BEFORE);
    private TestConsole console;
    private Fleet then;
    private Task cancelled;

    @BeforeAll
    void record(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder, clock);
        awaitJournal();
        then = console.fleet();
        cancelled = then.tasks().stream()
                .filter(row -> row.state() == TaskState.RUNNING
                        && row.arrayId() == null
                        && row.origins().get(0).source().equals("harbor-slurm"))
                .findFirst()
                .orElseThrow();
        clock.advance(Duration.between(BEFORE, AFTER));
        Actions actions = console.backend.actions();
        actions.send(new TaskActions.Cancel(), (Offer.Ready) actions.offer(TaskActions.Cancel.class, cancelled));
        console.awaitFleet(fleet -> fleet.tasks().stream()
                .anyMatch(row -> row.key().equals(cancelled.key()) && row.state() == TaskState.CANCELLED));
        // The history takes two fleets of one instant for the same.
        clock.advance(Duration.ofMillis(1));
        console.awaitFleet(fleet -> fleet.time().isAfter(AFTER));
        awaitJournal();
    }

    @AfterEach
    void returnToPresent() {
        console.press(KeyCode.F8);
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void everyKindOfRowIsShownAsItWasAndOneKeyReturns() throws Exception {
        goTo("08:00:05");

        assertThat(console.text(".past-banner")).contains("REPLAY of 2026-03-02 08:00:05 UTC");
        for (RowKind kind : RowKind.values()) {
            Row row = then.rows(kind).get(0);
            console.open(kind, row);
            assertThat(console.text(".detail-pane")).as("%s", kind).contains(row.name());
        }
        console.open(RowKind.TASKS, cancelled);
        assertThat(console.rows(Task.class)).containsExactlyInAnyOrderElementsOf(then.tasks());
        console.picture("replay");

        console.press(KeyCode.F8);

        assertThat(console.text()).doesNotContain("REPLAY");
        assertThat(console.text(".detail-pane")).contains("Cancelled");
    }

    @Test
    void thePastTakesNoActionAndHasNoLaterEventsWhileTheWallStaysLive() throws Exception {
        Replay replay = console.backend.replay();
        Offer.Ready early = (Offer.Ready) replay.actions().offer(TaskActions.Cancel.class, cancelled);
        replay.show(replay.read(BEFORE));
        int writes = console.demo().writes().size();

        assertThat(replay.actions()
                        .send(new TaskActions.Cancel(), early)
                        .result()
                        .outcome())
                .isEqualTo(Outcome.NOT_SENT);
        assertThat(console.demo().writes()).hasSize(writes);
        assertThat(replay.actions().audit().entries()).isEmpty();
        assertThat(replay.records().hasLogs(cancelled)).isFalse();
        awaitCancellationEvent();
        assertThat(replay.past().eventsOf(RowKind.TASKS, cancelled)).isEmpty();

        goTo("08:00:05");
        console.open(RowKind.TASKS, cancelled);
        assertThat(console.text(".detail-pane")).contains("No action is taken in the past");
        console.show(ViewId.WALL);
        console.awaitText("08:00:40");
    }

    @Test
    void draggingSteppingAndPlayingMoveThroughTheRecording() {
        Node track = console.find(".time-track", any -> true);
        Bounds place = fx(() -> track.localToScreen(track.getLayoutBounds()));
        console.robot.drag(place.getMaxX() - 5, place.getCenterY()).dropTo(place.getMinX() - 5, place.getCenterY());
        console.awaitText("REPLAY of 2026-03-02 08:00:00");

        console.press(KeyCode.F7);
        assertThat(console.text(".past-banner")).contains("08:00:40");
        console.press(KeyCode.F6);
        assertThat(console.text(".past-banner")).contains("08:00:00");

        console.press(KeyCode.F9);
        console.awaitText("The recording ends here");
        assertThat(console.text(".past-banner")).contains("08:00:30");
    }

    @Test
    void aTimeThatWasNotRecordedNamesTheNearestAndChangesNothing() {
        goTo("07:00");

        assertThat(console.text())
                .contains("The nearest recorded time is 2026-03-02 08:00:00")
                .doesNotContain("REPLAY");
    }

    @Test
    void anEventLeadsToItsMomentAndWhatChangedListsIt() throws Exception {
        awaitCancellationEvent();
        console.show(ViewId.HISTORY);
        console.click("What changed");
        console.fill("#history-since", "08:00:05");
        assertThat(console.rows(Difference.class))
                .filteredOn(row -> row.rowKey().equals(cancelled.key()))
                .extracting(Difference::change)
                .containsExactly(Difference.Change.ENDED);
        console.picture("what-changed");

        console.click("Events");
        console.filter("state:cancelled \"(" + cancelled.id() + ")\"");
        console.click(".row-table .table-row-cell");
        console.click("Show this moment");

        assertThat(console.text(".past-banner")).contains("08:00:40");
        assertThat(console.text(".detail-pane")).contains(cancelled.id(), "Cancelled");
    }

    @Test
    void anIncidentReportIsOneFileInWhichUsersTextStaysText() throws Exception {
        Alert alert = console.fleet().alerts().stream()
                .filter(any -> any.finding().rule() == AlertRule.GPU_FAULTY && any.fired() != null)
                .findFirst()
                .orElseThrow();
        console.backend.alerts().silence(List.of(alert), Duration.ofHours(1), MARKUP);
        await().atMost(TestConsole.PATIENCE)
                .until(() ->
                        !console.backend.past().eventsOf(RowKind.ALERTS, alert).isEmpty());
        // Saved in the past, it still tells of the cancellation that came later.
        goTo("08:00:05");
        assertThat(console.backend.past().handlings()).containsKey(alert.id());
        Replay replay = console.backend.replay();
        replay.show(replay.read(BEFORE));
        assertThat(replay.past().handlings()).isEmpty();
        console.open(RowKind.ALERTS, alert);

        console.click("Save incident report…");

        Path file = console.folder.resolve("incident-2026-03-02-08-00-00.html");
        String page = Files.readString(file);
        assertThat(page)
                .contains(
                        "&lt;script&gt;alert(1)&lt;/script&gt; &amp;",
                        "DEMO",
                        "<svg",
                        ">07:15</text>",
                        " GiB</text>",
                        "Cancel task: " + cancelled.label())
                .doesNotContain("<script", "://", "Unknown, since", "What became of");
        assertThat(page.substring(page.indexOf("Timeline"), page.indexOf("Charts")))
                .contains(alert.name());
        if (System.getProperty("pcm.pictures") != null) {
            Files.writeString(Path.of(System.getProperty("pcm.pictures"), "incident.html"), page);
        }
    }

    @Test
    void whatWasReadFromTheArchiveFollowsTheMoment() {
        console.show(ViewId.TASKS);
        console.choose(".period", "24h");
        Task old = console.rows(Task.class).stream()
                .filter(task -> task.archived() && task.state() == TaskState.FAILED)
                .findFirst()
                .orElseThrow();
        goTo("08:00:05");
        assertThat(console.rows(Task.class)).doesNotContain(old).contains(cancelled);
        console.press(KeyCode.F8);
        assertThat(console.rows(Task.class)).contains(old);
        console.choose(".period", "Now");

        console.open(
                RowKind.NODES,
                then.nodes().stream()
                        .filter(node -> old.hosts().contains(node.name()))
                        .findFirst()
                        .orElseThrow());
        console.click("Failures");
        assertThat(console.text(".detail-pane")).contains(old.label());
        console.press(KeyCode.F6);
        assertThat(console.text(".detail-pane")).contains("seen to end here").doesNotContain(old.label());

        console.show(ViewId.USAGE);
        assertThat(console.text().lines()).doesNotContain("Accounting");
        console.press(KeyCode.F8);
        assertThat(console.rows(UsageRow.class)).extracting(UsageRow::basis).contains(Basis.ACCOUNTING);
    }

    @Test
    void theLibraryAndTheControlsThatAskAServerAreBarred() throws Exception {
        console.show(ViewId.AI);
        assertThat(isDisabled("Open code…")).isFalse();
        console.press(KeyCode.F6);
        assertThat(console.text()).contains("Datasets, algorithms and code are not recorded");
        assertThat(isDisabled("Open code…")).isTrue();
        console.picture("replay-ai");
        console.press(KeyCode.F8);
        assertThat(isDisabled("Open code…")).isFalse();
        console.show(ViewId.CONNECTIONS);
        console.press(KeyCode.F6);
        assertThat(isDisabled("Save a report…")).isTrue();

        Replay replay = console.backend.replay();
        Alerts alerts = replay.alerts();
        Connections connections = replay.connections();
        replay.show(replay.read(BEFORE));
        assertThatThrownBy(() -> alerts.acknowledge(then.alerts(), "")).hasMessage("replay.noActions");
        assertThatThrownBy(() -> connections.test("harbor-slurm", prompt -> Optional.empty()))
                .hasMessage("replay.noActions");
        assertThat(connections.refusal()).isPresent();
    }

    @Test
    void aLongChartEndsAtTheMomentThoughItWasFetchedLater() throws Exception {
        Replay replay = console.backend.replay();
        Background direct = new Background(Runnable::run, Runnable::run, Runnable::run);
        ViewContext context = fx(() -> new ViewContext(
                replay,
                new Presenter(console.texts),
                direct,
                new Preferences(WindowState.DEFAULT, state -> Optional.empty(), direct, problem -> {}),
                link -> {},
                event -> {},
                notice -> {},
                FilePicker.NONE,
                new Dialogs(new StackPane()),
                new SimpleObjectProperty<>(Scope.ALL),
                new SimpleLongProperty()));
        LongPast past = new LongPast(context, () -> {});
        Supplier<Long> lastSample = () -> {
            Supplier<Optional<PastReader.Past>> get = () -> past.get(
                    replay.fleets().latest(),
                    then.gpus(),
                    Set.of(GpuMetric.LOAD),
                    TimeRange.ending(AFTER, Duration.ofHours(2)));
            return get.get().or(get).orElseThrow().history().rings().values().stream()
                    .flatMap(ring -> ring.frames().stream())
                    .map(GpuFrame::millis)
                    .max(Long::compare)
                    .orElseThrow();
        };
        assertThat(lastSample.get()).isGreaterThan(BEFORE.toEpochMilli());
        replay.show(replay.read(BEFORE));
        assertThat(lastSample.get()).isLessThanOrEqualTo(BEFORE.toEpochMilli());
    }

    @Test
    void aJumpThatIsUnderWayEndsWithAChangeOfLanguage() {
        console.open(RowKind.TASKS, cancelled);
        Button language = languageButton();
        fx(() -> {
            language.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.F6, false, false, false, false));
            language.fire();
        });
        console.settle();
        List<Task> rows = console.rows(Task.class);
        fx(languageButton()::fire);
        console.settle();
        assertThat(rows).doesNotContain(cancelled);
        assertThat(console.text()).doesNotContain("REPLAY");
    }

    @Test
    void aWindowOpenedInThePastAsksNoServerUntilTheWallOpens(@TempDir Path folder) throws Exception {
        Replay replay = TestConsole.open(folder, null, clock).replay();
        replay.show(console.backend.past().recall(BEFORE));
        try (TestConsole second = TestConsole.on(folder, replay)) {
            assertThat(second.text(".past-banner")).contains("The present is not being read");
            assertThat(fx(second.find("Connect your own…", Button.class::isInstance)::isDisabled))
                    .isTrue();
            assertThat(replay.past()
                            .samples(
                                    then.history(),
                                    then.gpus(),
                                    Set.of(GpuMetric.LOAD),
                                    new Span(BEFORE.minusSeconds(7200), BEFORE),
                                    () -> true)
                            .gaps())
                    .containsExactly(Message.of("replay.metricsNotAsked"));
            assertThat(replay.present().fleets().latest().tasks()).isEmpty();
            second.press(KeyCode.F11);
            await().atMost(TestConsole.PATIENCE)
                    .until(() -> !replay.present().fleets().latest().tasks().isEmpty());
            assertThat(replay.moment()).contains(BEFORE);
        }
    }

    private Button languageButton() {
        return (Button) console.find(
                ".icon-button", node -> String.valueOf(node.getAccessibleText()).matches(".*(Chinese|English).*"));
    }

    private boolean isDisabled(String label) {
        return fx(console.find(label, Button.class::isInstance)::isDisabled);
    }

    private void goTo(String time) {
        console.press(KeyCode.SHORTCUT, KeyCode.G);
        console.fill("#replay-time", time);
        console.press(KeyCode.ENTER);
    }

    private void awaitJournal() {
        await().atMost(TestConsole.PATIENCE).ignoreExceptions().until(() -> {
            Fleet stored = console.backend.past().recall(clock.instant()).fleet();
            return !stored.alertCheck().equals(AlertCheck.WAITING) && stored.equals(console.fleet());
        });
    }

    private void awaitCancellationEvent() {
        await().atMost(TestConsole.PATIENCE)
                .until(() -> !console.backend
                        .past()
                        .eventsOf(RowKind.TASKS, cancelled)
                        .isEmpty());
    }
}
