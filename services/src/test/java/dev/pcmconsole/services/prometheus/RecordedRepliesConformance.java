package dev.pcmconsole.services.prometheus;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays what a real Prometheus answered. */
class RecordedRepliesConformance extends PrometheusFixture {
    private static final Path RECORDINGS = Path.of(System.getProperty("pcm.shared"), "captures", "gpu-metrics");

    @BeforeEach
    void listTheRecordedMetrics() {
        names = () -> recorded(200, "metric-names.json");
    }

    @Test
    void readsABusyAnIdleAndAMigCard() throws SourceException {
        replay("query-dcgm-all.json");

        List<Gpu> cards = byIndex(source.read());

        assertThat(cards)
                .extracting(Gpu::node, Gpu::utilizationPercent, Gpu::memoryTotalBytes, Gpu::tenants)
                .containsExactly(
                        tuple("gpu-node-1", 89.0, 81_920 * MIB, List.of("research")),
                        tuple("gpu-node-1", 0.0, 81_920 * MIB, List.of()),
                        tuple("gpu-node-1", 60.0, 49_920 * MIB, List.of("serving")));
        assertThat(cards.stream().mapToDouble(Gpu::powerWatts).sum()).isCloseTo(482, within(0.5));
        assertThat(cards.get(2).partitions()).hasSize(2);
        assertThat(cards).extracting(Gpu::labels).containsOnly(cards.get(0).labels());
    }

    @Test
    void dropsSentinels() throws SourceException {
        replay("query-sentinels.json");

        assertThat(byIndex(source.read())).extracting(Gpu::utilizationPercent).containsExactly(37.0, null, null, null);
    }

    @Test
    void reportsTheWarningAndTheTargetThatIsDown() throws SourceException {
        replay("query-warnings.json");

        Report report = source.read();

        assertThat(report.gpus()).hasSize(1);
        assertThat(report.problems()).singleElement().asString().contains("remote_read");
        assertThat(report.notes()).containsExactly(Message.of("prometheus.targetsDown", 1, "gpu-node-1:9400"));
    }

    @Test
    void takesNoDataAndOddNumbersCalmly() throws SourceException {
        answers = url ->
                recorded(200, url.queryParameter("query").equals("up") ? "query-nan-inf.json" : "query-empty.json");

        Report report = source.read();

        assertThat(report.gpus()).isEmpty();
        assertThat(report.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "400,parse,bad_data",
        "400,too-many-points,bad_data",
        "422,duplicate-series,execution",
        "422,too-many-samples,execution",
        "503,timeout,timeout"
    })
    void quotesTheServersError(int status, String name, String type) {
        answers = url -> recorded(status, "error-" + status + "-" + name + ".json");

        assertThat(assertFails(SourceState.ERROR, "prometheus.failed", source::read)
                        .arguments())
                .startsWith(type);
    }

    @Test
    void joinsTwoPodsIntoOneLineWithTheFailedScrapesAsAGap() throws SourceException {
        answers = url -> recorded(
                200,
                url.queryParameter("query").contains("GPU_UTIL")
                        ? "range-pod-change-and-gap.json"
                        : "query-empty.json");
        TimeGrid recorded = new TimeGrid(Instant.ofEpochSecond(1_798_192_628), Duration.ofSeconds(2), 16);

        List<GpuFrame> frames = ((PrometheusSource) source).past(recorded, Set.of(GpuMetric.LOAD), Set.of());

        assertThat(frames.get(0).cards().size()).isOne();
        assertThat(frames.stream()
                        .map(frame -> Double.isNaN(frame.value(0, GpuMetric.LOAD)) ? "." : "x")
                        .collect(Collectors.joining()))
                .isEqualTo("xxxxxxxxx...xxxx");
        assertThat(frames).allMatch(frame -> frame.held(0) == !Double.isNaN(frame.value(0, GpuMetric.LOAD)));
    }

    private void replay(String cards) {
        answers = url -> recorded(200, url.queryParameter("query").equals("up") ? "query-up-target-down.json" : cards);
    }

    private static List<Gpu> byIndex(Report report) {
        return report.gpus().stream().sorted(Comparator.comparing(Gpu::index)).toList();
    }

    private static MockResponse recorded(int status, String file) {
        try {
            return reply(status, Files.readString(RECORDINGS.resolve(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
