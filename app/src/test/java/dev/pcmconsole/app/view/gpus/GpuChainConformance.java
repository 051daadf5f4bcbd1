package dev.pcmconsole.app.view.gpus;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.TimeChart;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.gpu.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.testfx.robot.Motion;

/** The charts and the links between views. They draw many views, which is too slow for every build. */
class GpuChainConformance extends GpuWindowFixture {

    @Test
    void chartsReachBackZoomTogetherAndExport() throws IOException {
        console.open(RowKind.GPUS, card(Gpu::hot));
        console.click("7 d");
        Series week = shown(0).lines().get(0).series();
        assertThat(week.statistics().getCount()).isBetween(1400L, 1441L);
        assertThat(week.millis(0))
                .isLessThan(clock.instant().minus(Duration.ofDays(6)).toEpochMilli());
        Point2D middle = fx(() -> chart(0).localToScreen(chart(0).getWidth() / 2, chart(0).getHeight() / 2));
        console.robot.moveTo(middle, Motion.DIRECT);
        console.picture("gpus-week");
        console.robot
                .press(MouseButton.PRIMARY)
                .moveTo(middle.add(40, 0), Motion.DIRECT)
                .release(MouseButton.PRIMARY);
        console.settle();
        assertThat(shown(1).from())
                .isEqualTo(shown(0).from())
                .isAfter(clock.instant().minus(Duration.ofDays(5)));
        assertThat(shown(1).to()).isBefore(clock.instant().minus(Duration.ofDays(1)));
        assertThat(fx(() -> chart(1).getAccessibleHelp())).matches(".*GPU 2 [\\d.]+ W");
        MenuButton menu = (MenuButton) console.find("Charts", MenuButton.class::isInstance);
        fx(() -> menu.getItems().stream()
                .filter(item -> String.valueOf(item.getText()).startsWith("Export"))
                .forEach(MenuItem::fire));
        console.settle();
        assertThat(Files.readAllLines(console.folder.resolve("DEMO-gpu-charts.csv")))
                .hasSize(1 + 2 * shown(0).lines().get(0).series().size())
                .element(1)
                .asString()
                .matches("2026-02-2\\d.*,cp-train01 · GPU 2,temperature,[\\d.]+,celsius");
        assertThat(ImageIO.read(console.folder.resolve("DEMO-gpu-charts.png").toFile())
                        .getWidth())
                .isGreaterThan(500);
        console.click("Reset zoom");
        assertThat(shown(0).to()).isEqualTo(clock.instant());
        console.click("1 h");
    }

    @Test
    void aWorkerLeadsToItsCardWhichTwoSourcesReport() throws IOException {
        Worker worker = console.fleet().workers().stream()
                .filter(row -> row.name().endsWith("-eval"))
                .findFirst()
                .orElseThrow();
        console.open(RowKind.WORKERS, worker);
        assertThat(console.text(".detail-pane")).contains("/ 30 %", "PID 1", "/dev/nvidia");
        console.picture("gpus-workers");
        follow(worker.cardNames().get(0));
        assertThat(console.text(".detail-pane"))
                .contains(worker.name(), "DCGM", "NUMA node", "northwind-shares", "The whole node");
        console.picture("gpus-shared");
        fx(console.shell().navigator()::back);
        console.settle();
        assertThat(console.rows(Worker.class)).contains(worker);
    }

    @Test
    void aServingJobAndItsCardsLinkBothWays() throws IOException {
        Gpu card = card(row -> row.owners().size() == 1 && row.owners().get(0).serving() != null);
        clickCell(card);
        console.press(KeyCode.ENTER);
        assertThat(fx(() -> console.shell().navigator().current().get())).isEqualTo(ViewId.SERVING);
        assertThat(linesOfTheTab()).contains(card.name());
        console.picture("gpus-serving");
    }

    @Test
    void anInferredTaskLeadsToItsCardsAndIsNotCancelledFromThem() {
        Gpu card = card(row -> row.owners().size() == 1 && row.owners().get(0).inferred());
        console.open(RowKind.GPUS, card);
        assertThat(console.text(".detail-pane")).contains("inferred").doesNotContain("Cancel task…");

        follow(card.owners().get(0).name());
        // The pane keeps the tab that another test left in front.
        console.click("Summary");
        assertThat(console.text(".detail-pane")).contains("GPUs, inferred from pod names", card.name());
    }

    @Test
    void aWorkersTaskLeadsToItsWorkersAndCards() throws IOException {
        Worker worker = row(console.fleet().workers(), row -> row.name().equals("test-0"));
        console.open(RowKind.WORKERS, worker);
        assertThat(worker.owner().inferred()).isFalse();

        console.open(
                RowKind.TASKS,
                row(
                        console.fleet().tasks(),
                        task -> task.key().equals(worker.owner().task())));
        console.click("Summary");
        assertThat(console.text(".detail-pane")).contains(worker.cardNames().get(0));
        console.picture("gpus-task");
        follow(console.texts.get("detail.all", worker.cards().size()));
        assertThat(console.rows(Gpu.class)).extracting(Gpu::key).containsExactlyInAnyOrderElementsOf(worker.cards());
        console.picture("gpus-table");

        fx(console.shell().navigator()::back);
        console.settle();
        follow(worker.name());
        assertThat(console.text(".detail-pane")).contains("Limit per GPU");
    }

    @Test
    void aNodeATaskATenantAndAParticipantEachChartTheirCards() throws IOException {
        Gpu card = card(row -> row.state() == GpuState.BUSY && row.heldSince() != null);
        GpuOwner owner = card.owners().get(0);

        console.open(
                RowKind.NODES, row(console.fleet().nodes(), node -> node.name().equals(card.node())));
        assertThat(linesOfTheTab()).contains(card.name());
        console.picture("gpus-node");
        console.open(
                RowKind.TASKS, row(console.fleet().tasks(), task -> task.key().equals(owner.task())));
        assertThat(linesOfTheTab()).contains(card.name());

        console.open(
                RowKind.TENANTS,
                row(console.fleet().tenants(), tenant -> tenant.name().equals(owner.tenant())));
        assertThat(shown(0).lines())
                .singleElement()
                .matches(line ->
                        line.name().contains(owner.tenant()) && line.series().peak() > 0);
        console.open(RowKind.PARTICIPANTS, row(console.fleet().participants(), site -> card.isOn(site.key())));
        assertThat(shown(0).lines())
                .singleElement()
                .matches(line -> line.name().equals(card.participantName())
                        && line.series().peak() > 0);
    }

    private static <R extends Row> R row(List<R> rows, Predicate<R> wanted) {
        return rows.stream().filter(wanted).findFirst().orElseThrow();
    }

    private void follow(String link) {
        fx(((Hyperlink) console.find(link, Hyperlink.class::isInstance))::fire);
        console.settle();
    }

    private List<String> linesOfTheTab() {
        console.robot.clickOn(
                console.find("GPUs", node -> node.getParent().getStyleClass().contains("detail-tabs")), Motion.DIRECT);
        console.settle();
        TimeChart chart = (TimeChart) console.find(".detail-pane .time-chart", any -> true);
        return fx(chart::data).lines().stream()
                .filter(line -> line.series().peak() > 0)
                .map(ChartData.Line::name)
                .toList();
    }
}
