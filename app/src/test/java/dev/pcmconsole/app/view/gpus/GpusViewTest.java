package dev.pcmconsole.app.view.gpus;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.RowAlerts;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHolder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GpusViewTest extends GpuWindowFixture {

    @Test
    void theMapAnswersThePointerTheKeyboardAndTheFilter() throws IOException {
        Gpu faulty = card(card -> !card.faults().isEmpty());
        clickCell(faulty);
        assertThat(console.text(".map-panel .readout")).contains(faulty.name(), "Fault");
        assertThat(console.text(".detail-pane")).contains(faulty.name(), "XID 48");
        console.picture("gpus-map");
        console.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);
        console.press(KeyCode.SHORTCUT, KeyCode.DIGIT8);
        console.press(KeyCode.DOWN);
        assertThat(console.text(".detail-pane")).contains(faulty.node() + " · GPU 3");
        console.click("Compare with its node");
        assertThat(shown(0).lines()).hasSize(4);
        Gpu held = card(card -> card.owners().size() == 1
                && card.owners().get(0).isJob()
                && card.owners().get(0).task() != null
                && !card.owners().get(0).inferred());
        clickCell(held);
        assertThat(console.text(".detail-pane"))
                .contains(console.fleet().tasks().stream()
                        .filter(task -> task.key().equals(held.owners().get(0).task()))
                        .findFirst()
                        .orElseThrow()
                        .user());
        console.click(".table-toolbar .filter");
        console.robot.write("exporter:asc");
        console.settle();
        console.press(KeyCode.TAB);
        assertThat(console.text(".map-panel")).contains("96 GPUs on 12 nodes").doesNotContain("Harbor");

        console.open(
                RowKind.NODES,
                console.fleet().nodes().stream()
                        .filter(node -> node.name().equals(faulty.node()))
                        .findFirst()
                        .orElseThrow());
        assertThat(console.text(".row-table")).contains("GPU fault");
        assertThat(console.text(".detail-pane")).contains("GPU fault", "Uncorrectable memory errors");
        console.picture("nodes-fault");
    }

    @Test
    void theNodeMapSharesTheTablesSelectionAndANodesAlertOpensOnItsCause() throws IOException {
        console.live().watch().judge();
        Gpu hot = card(Gpu::hot);
        console.show(ViewId.NODES);
        console.filter("name:" + hot.node().replaceFirst("\\d+$", "*"));
        List<Node> nodes = console.rows(Node.class);
        Node node = nodes.get(0);
        Alert alert = new RowAlerts(console.fleet()).of(node).get(0);
        String headline = console.texts.get(alert.finding().headline());
        console.click("Hot GPU");
        assertThat(console.text(".detail-pane")).contains(headline, "Acknowledge");
        console.show(ViewId.NODES);

        console.click("#as-map");
        clickCellOf(nodes.get(1));
        assertThat(console.text(".map-panel")).contains(nodes.size() + " nodes", "Hot or faulty GPU 1", node.name());
        assertThat(console.text(".detail-pane")).contains(nodes.get(1).name()).doesNotContain(headline);
        console.press(KeyCode.LEFT);
        console.picture("nodes-map");
        fx(((Hyperlink) console.find(".detail-pane .hyperlink", any -> true))::fire);
        console.settle();

        assertThat(shown(0).unit()).isEqualTo(Unit.CELSIUS);
        assertThat(shown(0).lines()).extracting(ChartData.Line::name).containsExactly(hot.name());
        assertThat(shown(0).from()).isBefore(alert.since());
        console.picture("alerts-chart");
        console.open(RowKind.GPUS, hot);
        assertThat(shown(0).unit()).isEqualTo(Unit.CELSIUS);
        console.open(RowKind.GPUS, card(card -> card.state() == GpuState.FREE));
        assertThat(shown(0).unit()).isEqualTo(Unit.PERCENT);
        console.show(ViewId.NODES);
        console.click("#as-table");
    }

    @Test
    void anAlertAboutANodeThatIsDownOpensOnItsParticipantsNodes() throws IOException {
        console.live().watch().judge();
        Alert down = console.fleet().alerts().stream()
                .filter(alert -> alert.finding().rule() == AlertRule.NODE_DOWN)
                .findFirst()
                .orElseThrow();
        console.open(RowKind.ALERTS, down);

        assertThat(console.text(".chart-strip")).contains("All of " + down.participantName(), "Down", "began before");
        console.picture("alerts-nodes");
    }

    @Test
    void idleHoldersAreRankedWithCancelAtHand() throws IOException {
        console.click("#gpus-idle");
        List<IdleHold> holds = console.rows(IdleHold.class);
        assertThat(holds).extracting(hold -> hold.cards().size()).containsExactly(8, 4, 4, 1);
        assertThat(holds.get(0).gpuHours()).isBetween(8 * 40 / 60.0, 8 * 43 / 60.0);
        console.filter("interactive");

        fx(console.find(".row-table", any -> true)::requestFocus);
        console.press(KeyCode.HOME);
        console.picture("gpus-idle");
        console.click("Cancel task…");
        console.click("Do nothing");
        console.filter("");
        console.click("#gpus-idle_tenants");
        assertThat(console.rows(IdleHold.class))
                .extracting(IdleHold::name)
                .containsExactlyInAnyOrderElementsOf(console.fleet().tasks().stream()
                        .filter(task -> holds.stream()
                                .anyMatch(hold -> task.key().equals(hold.owner().task())))
                        .map(Task::tenant)
                        .distinct()
                        .toList());
        assertThat(console.demo().writes()).isEmpty();
    }

    @Test
    void aChosenHolderThatIsNoTaskIsListedAsLeftOut() {
        console.click("#gpus-holders");
        List<GpuHolder> all = console.rows(GpuHolder.class);
        GpuHolder job = all.stream()
                .filter(row -> row.name().equals("interactive"))
                .findFirst()
                .orElseThrow();
        GpuHolder serving = all.stream()
                .filter(row -> row.owner().serving() != null)
                .findFirst()
                .orElseThrow();
        console.filter("name:" + job.name() + "," + serving.name());
        fx(console.find(".row-table", any -> true)::requestFocus);
        console.press(KeyCode.SHORTCUT, KeyCode.A);

        assertThat(console.search("cancel task")).startsWith("Cancel task");
        console.press(KeyCode.ENTER);

        assertThat(console.text(".targets")).contains(job.name(), serving.name(), "Left out", "is a serving job");
        console.click("Do nothing");
        console.filter("");
    }

    @Test
    void theMapsMenuAndTheSearchOfferToCancelForAllChosenCards() {
        Gpu held =
                card(card -> card.owners().size() == 1 && card.owners().get(0).isJob());
        Gpu serving =
                card(card -> card.owners().size() == 1 && card.owners().get(0).serving() != null);
        clickCell(held);
        assertThat(console.search("cancel task")).startsWith("Cancel task");
        console.press(KeyCode.ESCAPE);
        console.press(KeyCode.SHIFT, KeyCode.F10);
        assertThat(console.text(".context-menu").lines()).contains("Cancel task…", "X");
        console.press(KeyCode.ESCAPE);

        clickCell(serving);
        console.robot.press(KeyCode.SHORTCUT);
        clickCellOf(held);
        console.robot.release(KeyCode.SHORTCUT);
        console.press(KeyCode.X);
        assertThat(console.text(".targets")).contains(held.owners().get(0).id(), serving.name(), "Left out");
        console.click("Do nothing");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void anIdleCellLeadsToItsTaskWhoseCancellingFreesTheCards() throws IOException {
        Gpu idle = card(
                card -> card.state() == GpuState.IDLE && card.owners().get(0).isJob());
        GpuOwner owner = idle.owners().get(0);
        // Waiting jobs would be given the cards at once.
        Actions actions = console.backend.actions();
        for (Task task : console.fleet().tasks()) {
            if (task.state() == TaskState.PENDING
                    && task.isOn(idle.participant().key())
                    && task.gpus() > 0
                    && actions.offer(TaskActions.Hold.class, task) instanceof Offer.Ready offer) {
                actions.send(new TaskActions.Hold(), offer);
            }
        }
        int holds = console.demo().writes().size();
        clickCell(idle);
        console.click(owner.name());
        assertThat(console.text(".detail-pane")).contains(owner.name(), idle.name());
        console.click("Cancel…");
        console.click("#confirm");
        console.click("Close");
        clock.advance(Duration.ofSeconds(5));
        console.awaitFleet(fleet ->
                fleet.gpus().stream().filter(idle::sharesNodeWith).allMatch(card -> card.state() == GpuState.FREE));
        console.show(ViewId.GPUS);
        assertThat(console.text(".detail-pane")).contains(idle.name(), "Free").doesNotContain(owner.name());
        assertThat(console.demo().writes()).hasSize(holds + 1);

        Task ended = console.fleet().tasks().stream()
                .filter(task -> task.key().equals(owner.task()))
                .findFirst()
                .orElseThrow();
        console.open(RowKind.TASKS, ended);
        fx(((ToggleButton) console.find(
                ".detail-tabs .toggle-button",
                tab -> ((ToggleButton) tab).getText().equals("GPUs")))::fire);
        console.awaitText("its own GPUs");
        ChartData memory = shown(1);
        assertThat(memory.unit()).isEqualTo(Unit.BYTES);
        assertThat(List.of(memory.from(), memory.to())).containsExactly(ended.started(), ended.ended());
        assertThat(memory.lines())
                .hasSize(ended.gpus().intValue())
                .allMatch(line -> line.series().peak() > 0);
        console.picture("task-finished");
    }
}
