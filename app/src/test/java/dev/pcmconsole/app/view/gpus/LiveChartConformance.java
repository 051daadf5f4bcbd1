package dev.pcmconsole.app.view.gpus;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.kit.chart.TimeChart;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.services.testing.RealPrometheus;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chart in the window, on a real Prometheus. */
class LiveChartConformance {
    @Test
    void theDrawnLineFollowsTheLoadAndBreaksWhereScrapesFail(@TempDir Path folder) throws Exception {
        try (RealPrometheus server = RealPrometheus.start(folder);
                TestConsole console = TestConsole.on(
                        folder,
                        "connections: [{name: lab, type: prometheus, refresh: 1s, url: '" + server.url() + "'}]")) {
            console.open(
                    RowKind.GPUS,
                    console.fleet().gpus().stream()
                            .filter(card -> card.key().equals(RealPrometheus.key(RealPrometheus.BUSY_CARD)))
                            .findFirst()
                            .orElseThrow());
            TimeChart chart = (TimeChart) console.find(".time-chart", node -> "Load".equals(node.getAccessibleText()));
            awaitEnd(console, chart, 80);
            server.setLoad(RealPrometheus.BUSY_CARD, 25);
            awaitEnd(console, chart, 25);
            assertThat(fx(() -> lowestInk(chart))).isCloseTo(25, within(2.0));
            server.setLoad(RealPrometheus.BUSY_CARD, 10);
            awaitEnd(console, chart, 10);
            assertThat(fx(() -> lowestInk(chart))).isCloseTo(10, within(2.0));
            server.failScrapes(true);
            awaitEnd(console, chart, Double.NaN);
            assertThat(fx(() -> lowestInk(chart))).isGreaterThan(8);
            console.awaitText("No data");
        }
    }

    private static void awaitEnd(TestConsole console, TimeChart chart, double load) {
        await().atMost(TestConsole.PATIENCE).until(() -> {
            Series line = fx(() -> chart.data().lines().get(0).series());
            return line.size() > 0 && Double.compare(Math.rint(line.value(line.size() - 1)), load) == 0;
        });
        console.settle();
    }

    /** In percent of the plot's height. */
    private static double lowestInk(TimeChart chart) {
        Image lines = ((ImageView) chart.lookup(".image-view")).getImage();
        int height = (int) lines.getHeight();
        int lowest = IntStream.range(0, height)
                .filter(y -> IntStream.range(0, (int) lines.getWidth())
                        .anyMatch(x -> lines.getPixelReader().getArgb(x, y) != 0))
                .max()
                .orElse(0);
        return 100.0 * (height - 2 - lowest) / (height - 4);
    }
}
