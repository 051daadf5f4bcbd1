package dev.pcmconsole.app.shell.window;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.event.Difference;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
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
        console.open(RowKind.ALERTS, alert);

        console.click("Save incident report…");

        Path file = console.folder.resolve("incident-2026-03-02-08-00-00.html");
        String page = Files.readString(file);
        assertThat(page)
                .contains(
                        "&lt;script&gt;alert(1)&lt;/script&gt; &amp;",
                        "DEMO",
                        "<svg",
                        "Cancel task: " + cancelled.label())
                .doesNotContain("<script", "://", "Unknown, since");
        assertThat(page.substring(page.indexOf("Timeline"), page.indexOf("Charts")))
                .contains(alert.name());
        if (System.getProperty("pcm.pictures") != null) {
            Files.writeString(Path.of(System.getProperty("pcm.pictures"), "incident.html"), page);
        }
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
