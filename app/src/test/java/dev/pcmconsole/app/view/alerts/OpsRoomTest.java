package dev.pcmconsole.app.view.alerts;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.kit.ui.PngExport;
import dev.pcmconsole.app.testing.Screens;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.wall.Wall;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBuilder;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.GpuHours;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.faults.ShiftedClock;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.scene.Cursor;
import javafx.scene.Scene;
import javafx.scene.control.CheckBox;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

/** The Alerts and History views and the wall, in the window. The fourth test stops the demo's servers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OpsRoomTest {
    private static final String HOT = "cp-train01";

    private final ShiftedClock clock = new ShiftedClock();
    private TestConsole console;
    private Texts texts;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder, clock);
        texts = console.texts;
        // The rules run a moment after the merge, and the history is written a moment after that.
        console.live().watch().judge();
        console.live().watch().record();
    }

    @AfterAll
    void close() {
        console.close();
    }

    private Alert heat() {
        return console.live().watch().fleet().alerts().stream()
                .filter(alert -> alert.finding().rule() == AlertRule.GPU_HOT
                        && alert.name().equals(HOT))
                .findFirst()
                .orElseThrow();
    }

    @Test
    @Order(1)
    void anAlertIsAcknowledgedAndSilencedWithANoteWhichTheOverviewShowsToo() throws IOException {
        console.open(RowKind.ALERTS, heat());
        assertThat(console.text()).contains(texts.get("alerts.local"), texts.get("alerts.advice.hot"));

        assertThat(console.search("edge")).doesNotContain("Acknowledge");
        assertThat(console.search("ackn")).startsWith("Acknowledge");
        console.press(KeyCode.ENTER);
        console.click(texts.get("form.discard"));
        assertThat(heat().handling().acknowledged()).isNull();

        console.click(texts.get("alerts.acknowledge"));
        console.click(texts.get("alerts.acknowledge.do"));
        console.awaitText(texts.get("alerts.by", texts.get("alerts.acknowledged"), System.getProperty("user.name")));
        console.click(texts.get("alerts.silence"));
        console.fill("field.alerts.note", "fan *ordered*");
        console.picture("alerts-silence");
        console.click(texts.get("alerts.silence.do"));
        console.awaitText(texts.get("alerts.silencedUntil", "").strip());
        console.picture("alerts");

        assertThat(heat().handling().note()).isEqualTo("fan *ordered*");
        assertThat(console.rows(Alert.class))
                .filteredOn(Alert::active)
                .last()
                .extracting(Alert::name)
                .isEqualTo(HOT);
        console.show(ViewId.OVERVIEW);
        assertThat(console.text(".attention"))
                .contains(HOT, texts.get("alerts.silencedUntil", "").strip());
    }

    @Test
    @Order(2)
    void aChangeReachesTheEventsTabTheEventsTableAndTheSavedHandover() throws IOException {
        console.demo().incidents().setDown("ridgeway-campus", "rw-cn03", true);
        Predicate<Node> down = node -> node.name().equals("rw-cn03") && node.state() == NodeState.DOWN;
        Node node = console.awaitFleet(fleet -> fleet.nodes().stream().anyMatch(down)).nodes().stream()
                .filter(down)
                .findFirst()
                .orElseThrow();
        console.live().watch().record();
        String change = "→ " + texts.word(NodeState.DOWN);

        console.open(RowKind.NODES, node);
        console.click(texts.get("history.title"));
        console.awaitText(change);
        console.picture("events-tab");

        console.show(ViewId.HISTORY);
        console.awaitText(change);
        console.picture("handover");
        console.click(texts.get("handover.save"));
        assertThat(console.folder.resolve("handover-" + LocalDate.now(console.backend.clock()) + ".md"))
                .content(UTF_8)
                .contains("DEMO", "rw-cn03", "fan \\*ordered\\*");

        console.click(texts.get("history.title"));
        assertThat(console.rows(Event.class)).extracting(Event::name).contains("rw-cn03", HOT);
        console.picture("events");

        console.fill("#history-since", "yesterday");
        console.awaitText(texts.get("history.badPeriod"));
        console.fill("#history-since", "1h");
    }

    @Test
    @Order(3)
    void usageListsWhatWasSampledWithTheShareObserved() throws Exception {
        History history = console.live().watch().history();
        Instant start = console.backend.clock().instant().minusSeconds(1500);
        try (Recorder earlier = new Recorder(history, null)) {
            IntStream.rangeClosed(0, 10)
                    .forEach(step -> earlier.record(
                            console.fleet(), start.plusSeconds(120L * step), Operations.DEFAULT.retention()));
        }

        console.show(ViewId.HISTORY);
        console.click(texts.get("usage.title"));

        assertThat(console.rows(GpuHours.class))
                .anyMatch(row -> row.name().equals("imaging") && row.idle() >= 3.9 && row.observedPercent() < 50);
        console.picture("usage");
    }

    @Test
    @Order(4)
    void theWallOpensOnAKeyTurnsItsBoardsAndSaysWhenItsDataIsOld() throws IOException {
        console.show(ViewId.WALL);
        console.show(ViewId.AUDIT);
        fx(() -> console.shell().navigator().show(ViewId.WALL));
        console.settle();
        assertThat(console.text(".preview")).as("on return").contains("Harbor Point HPC");
        console.picture("wall-page");
        chooseOnlyTheNodesAndThenAllAgain();
        console.press(KeyCode.F11);
        Scene wall =
                await().until(() -> fx(OpsRoomTest::wall), Optional::isPresent).orElseThrow();
        press(wall, KeyCode.SPACE);
        assertThat(fx(wall::getCursor)).isEqualTo(Cursor.NONE);
        assertThat(fx(wall::getWidth))
                .isEqualTo(fx(() -> Screen.getPrimary().getBounds().getWidth()));
        walk(wall, "live", texts.get("wall.paused"));

        console.demo().close();
        console.awaitFleet(fleet ->
                fleet.sources().stream().noneMatch(source -> source.state().answering()));
        console.live().watch().judge();
        walk(wall, "old", texts.get("wall.notLive"));
        assertThat(heat().active()).isTrue();

        press(wall, KeyCode.ESCAPE);
        assertThat(fx(OpsRoomTest::wall)).isEmpty();
    }

    @Test
    @Order(5)
    void theSearchFindsALostConnectionWhoseEventsTellOfItsAlert() throws Exception {
        Alert lost = console.live().watch().fleet().alerts().stream()
                .filter(alert -> alert.name().equals("harbor-slurm"))
                .findFirst()
                .orElseThrow();
        Instant now = console.backend.clock().instant();
        try (Recorder later = new Recorder(console.live().watch().history(), null)) {
            later.note(List.of(new AlertChange(
                    AlertChange.Step.FIRED,
                    now,
                    AlertBuilder.builder(lost)
                            .state(AlertState.FIRING)
                            .fired(now)
                            .build())));
            later.record(console.fleet(), now, Operations.DEFAULT.retention());
        }

        console.press(KeyCode.SHORTCUT, KeyCode.K);
        console.robot.write("connections harbor-sl", 0);
        console.awaitText(ViewId.CONNECTIONS.title(texts) + " › harbor-slurm");
        console.press(KeyCode.ENTER);
        console.click(texts.get("history.title"));

        assertThat(console.text(".detail-pane")).startsWith("harbor-slurm");
        assertThat(console.text(".events")).contains(texts.get("alerts.sourceFailing", "harbor-slurm"));
        console.picture("connection-events");

        console.open(RowKind.ALERTS, lost);
        console.press(KeyCode.SHIFT, KeyCode.M);
        console.picture("message-connection");
        assertThat(console.text(".sheet"))
                .contains("Harbor Point HPC", texts.get("contacts.unseen"), texts.get("contacts.work"));
        console.press(KeyCode.ESCAPE);
    }

    @Test
    @Order(6)
    void rulesThatHaveStoppedAreShownAndTheCopiedHandoverWarnsOfAFailingHistory() throws IOException {
        console.show(ViewId.HISTORY);
        console.click(texts.get("handover.tab"));
        console.live().watch().close();
        clock.jump(Duration.ofMinutes(2));
        String stalled = texts.get(console.live().watch().fleet().alertCheck().failure());
        console.live().engine().refresh();
        console.awaitText(texts.get("history.failed", "closed"));
        console.click(texts.get("handover.copy"));

        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .containsSubsequence("> **" + texts.get("history.failed", "closed"), "> **" + stalled, HOT);

        for (ViewId view : List.of(ViewId.OVERVIEW, ViewId.ALERTS, ViewId.WALL)) {
            console.show(view);
            console.awaitText(stalled);
            console.picture("stalled-" + Names.of(view));
        }
    }

    /** The last board cannot be taken away, and F11 opens what the page has chosen. */
    private void chooseOnlyTheNodesAndThenAllAgain() {
        Function<Board, CheckBox> box = board -> (CheckBox)
                console.find(".check-box", node -> ((CheckBox) node).getText().equals(texts.word(board)));
        for (Board board : Board.values()) {
            fx(box.apply(board)::requestFocus);
            console.press(KeyCode.SPACE);
        }
        assertThat(console.text(".preview")).startsWith(texts.word(Board.NODES));
        assertThat(fx(box.apply(Board.NODES)::isSelected)).isTrue();

        console.press(KeyCode.F11);
        Scene wall =
                await().until(() -> fx(OpsRoomTest::wall), Optional::isPresent).orElseThrow();
        await().atMost(TestConsole.PATIENCE)
                .untilAsserted(
                        () -> assertThat(fx(() -> Screens.text(wall.getRoot()))).startsWith(texts.word(Board.NODES)));
        press(wall, KeyCode.ESCAPE);

        for (Board board : List.of(Board.FEDERATION, Board.GPUS, Board.QUEUES, Board.SERVING)) {
            console.robot.clickOn(box.apply(board), Motion.DIRECT);
            console.settle();
            assertThat(console.text(".preview")).startsWith(texts.word(board));
        }
    }

    private void walk(Scene wall, String state, String banner) throws IOException {
        Map<Board, String> sights = Map.of(
                Board.FEDERATION,
                "云杉超算",
                Board.GPUS,
                "ridgeway-campus",
                Board.QUEUES,
                "Harbor Point HPC",
                Board.SERVING,
                "asr-stream",
                Board.NODES,
                "rw-cn07");
        for (Board board : Board.values()) {
            await().atMost(TestConsole.PATIENCE)
                    .untilAsserted(() -> assertThat(fx(() -> Screens.text(wall.getRoot())))
                            .startsWith(texts.word(board))
                            .contains("DEMO", banner, sights.get(board)));
            String pictures = System.getProperty("pcm.pictures");
            if (pictures != null) {
                IntStream.range(0, 3).forEach(pass -> fx(() -> wall.snapshot(null)));
                PngExport.write(
                        fx(() -> wall.snapshot(null)),
                        Path.of(pictures, "wall-" + state + "-" + Names.of(board) + ".png"));
            }
            press(wall, KeyCode.RIGHT);
        }
    }

    private static Optional<Scene> wall() {
        return Window.getWindows().stream()
                .map(Window::getScene)
                .filter(scene -> scene.getRoot() instanceof Wall)
                .findFirst();
    }

    private static void press(Scene wall, KeyCode key) {
        fx(() -> wall.getRoot().fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false)));
    }
}
