package dev.pcmconsole.app.view.gpus;

import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.TimeChart;
import dev.pcmconsole.app.kit.map.CellMap;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.robot.Motion;

/** One window on the demo for all tests of a class, each of which starts on the map. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class GpuWindowFixture {

    final TestClock clock = new TestClock(TestSources.START);
    TestConsole console;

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

    Gpu card(Predicate<Gpu> wanted) {
        return console.fleet().gpus().stream().filter(wanted).findFirst().orElseThrow();
    }

    void clickCell(Gpu card) {
        // The first card that is chosen opens the detail pane, which moves the cells.
        console.open(RowKind.GPUS, card(other -> !other.equals(card)));
        clickCellOf(card);
    }

    void clickCellOf(Row row) {
        CellMap map = (CellMap) console.find(".cell-map", any -> true);
        Point2D centre = fx(() -> map.boundsOf(row.key())
                .map(box -> map.localToScreen(box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2))
                .orElseThrow());
        console.robot.clickOn(centre, Motion.DIRECT);
        console.settle();
    }

    TimeChart chart(int position) {
        return (TimeChart) console.stage().getScene().getRoot().lookupAll(".time-chart").stream()
                .sorted(Comparator.comparingDouble(
                        chart -> chart.localToScene(0, 0).getX()
                                + chart.localToScene(0, 0).getY()))
                .toList()
                .get(position);
    }

    ChartData shown(int position) {
        return fx(() -> chart(position).data());
    }
}
