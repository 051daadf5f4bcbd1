package dev.pcmconsole.app.gpus;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.chart.ChartData;
import dev.pcmconsole.app.chart.TimeChart;
import dev.pcmconsole.app.shell.ViewId;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GpusViewTest {
    private final TestClock clock = new TestClock(TestSources.START);
    private TestConsole console;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(folder, clock, DemoOptions.DEFAULT, DemoConnections.ALL, text -> text);
    }

    @AfterAll
    void stop() {
        console.close();
    }

    @BeforeEach
    void showTheMap() {
        fx(() -> console.shell().navigator().follow(Link.toRows(RowKind.GPUS, "")));
        console.settle();
    }

    @Test
    void theMapAnswersThePointerTheKeyboardAndTheFilter() throws IOException {
        Gpu faulty = card(card -> !card.faults().isEmpty());
        clickCell(faulty);
        assertThat(console.text(".map-panel .readout")).contains(faulty.name(), "Fault");
        assertThat(console.text(".detail-pane")).contains(faulty.name(), "XID 48");
        console.picture("gpus-map");
        console.press(KeyCode.DOWN);
        assertThat(console.text(".detail-pane")).contains(faulty.node() + " · GPU 3");
        console.click("Compare with its node");
        assertThat(shown(0).lines()).hasSize(4);
        console.filter("exporter:ascend");
        assertThat(console.text(".map-panel")).contains("96 cards on 12 nodes").doesNotContain("Harbor");
    }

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
        assertThat(fx(() -> chart(1).getAccessibleHelp())).matches(".*GPU 2 [\\d.]+ (Gi)?B");
        MenuButton menu = (MenuButton) console.find("Charts", MenuButton.class::isInstance);
        fx(() -> menu.getItems().stream()
                .filter(item -> String.valueOf(item.getText()).startsWith("Export"))
                .forEach(MenuItem::fire));
        console.settle();
        assertThat(Files.readAllLines(console.folder.resolve("DEMO-gpu-charts.csv")))
                .hasSize(1 + 2 * shown(0).lines().get(0).series().size())
                .element(1)
                .asString()
                .matches("2026-02-2\\d.*,cp-train01 · GPU 2,load,[\\d.]+,percent");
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
        fx(((Hyperlink) console.find(worker.cardNames().get(0), Hyperlink.class::isInstance))::fire);
        console.settle();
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
        console.robot.clickOn(
                console.find("GPUs", node -> node.getParent().getStyleClass().contains("detail-tabs")), Motion.DIRECT);
        console.settle();
        TimeChart chart = (TimeChart) console.find(".detail-pane .time-chart", any -> true);
        assertThat(fx(chart::data).lines()).extracting(ChartData.Line::name).contains(card.name());
        console.picture("gpus-serving");
    }

    @Test
    void idleHoldersAreRankedWithCancelAtHand() throws IOException {
        console.click("#gpus-idle");
        List<IdleHold> holds = console.rows(IdleHold.class);
        assertThat(holds).extracting(hold -> hold.cards().size()).containsExactly(8, 4, 4);
        assertThat(holds.get(0).gpuHours()).isBetween(8 * 40 / 60.0, 8 * 43 / 60.0);
        console.filter("dock-session");

        console.click(console.rows(IdleHold.class).get(0).name());
        console.picture("gpus-idle");
        console.click("Cancel task…");
        console.click("Do nothing");
        console.filter("");
        console.click("#gpus-idle_tenants");
        assertThat(console.rows(IdleHold.class)).extracting(IdleHold::name).containsExactly("imaging", "genomics");
        assertThat(console.demo().writes()).isEmpty();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void anIdleCellLeadsToItsTaskWhoseCancellingFreesTheCards() {
        Gpu idle = card(
                card -> card.state() == GpuState.IDLE && card.owners().get(0).isJob());
        GpuOwner owner = idle.owners().get(0);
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
        assertThat(console.demo().writes()).hasSize(1);
    }

    private Gpu card(Predicate<Gpu> wanted) {
        return console.fleet().gpus().stream().filter(wanted).findFirst().orElseThrow();
    }

    private void clickCell(Gpu card) {
        // The first card that is chosen opens the detail pane, which moves the cells.
        console.open(RowKind.GPUS, card(other -> !other.equals(card)));
        GpuMap map = (GpuMap) console.find(".gpu-map", any -> true);
        Point2D centre = fx(() -> map.boundsOf(card.key())
                .map(box -> map.localToScreen(box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2))
                .orElseThrow());
        console.robot.clickOn(centre, Motion.DIRECT);
        console.settle();
    }

    private TimeChart chart(int position) {
        return (TimeChart) console.stage().getScene().getRoot().lookupAll(".time-chart").stream()
                .sorted(Comparator.comparingDouble(
                        chart -> chart.localToScene(0, 0).getX()
                                + chart.localToScene(0, 0).getY()))
                .toList()
                .get(position);
    }

    private ChartData shown(int position) {
        return fx(() -> chart(position).data());
    }
}
