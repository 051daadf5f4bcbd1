package dev.pcmconsole.services.prometheus;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PastTest extends PrometheusFixture {
    @Test
    void drawsOneLineThroughAChangeOfPodAndKeepsGaps() throws SourceException {
        store("up", "pod=collector-1", "1 1 1 - - -");
        store("up", "pod=collector-2", "- - - 0 1 1");
        store("DEV_GPU_UTIL", "UUID=GPU-A pod=collector-1 exported_pod=fit-0", "70 2147483634 - - - -");
        store("DEV_GPU_UTIL", "UUID=GPU-A pod=collector-1", "- - 0 - - -");
        store("DEV_GPU_UTIL", "UUID=GPU-A pod=collector-2", "- - - - 1 -");
        store("DEV_GPU_UTIL", "UUID=GPU-A pod=collector-2 hpc_job=9", "- - - - - 55");

        List<GpuFrame> frames = past(150, Set.of(GpuMetric.LOAD));

        assertThat(line(frames, onlyCard().key(), GpuMetric.LOAD)).containsExactly(70, NaN, 0, NaN, 1, 55);
        assertThat(frames).extracting(frame -> frame.held(0)).containsExactly(true, true, false, false, false, true);
        assertThat(frames.get(5).millis()).isEqualTo(NOW * 1000);
    }

    @Test
    void followsACardThatIsSplitDuringTheHour() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "90 -");
        store("DEV_FB_USED", "UUID=a", "1024 -");
        for (String partition : List.of("GPU_I_ID=1 GPU_I_PROFILE=3g.40gb", "GPU_I_ID=2 GPU_I_PROFILE=1g.10gb")) {
            store("DEV_GPU_UTIL", "UUID=a " + partition, "- 0");
            store("PROF_GR_ENGINE_ACTIVE", "UUID=a " + partition, partition.contains("3g") ? "- 0.8" : "- 0");
            store("DEV_FB_USED", "UUID=a " + partition, "- 2048");
            store("DEV_POWER_USAGE", "UUID=a " + partition, "- 180");
        }

        List<GpuFrame> frames = past(30, EnumSet.allOf(GpuMetric.class));

        assertThat(line(frames, "a", GpuMetric.LOAD)).containsExactly(90, 60);
        assertThat(line(frames, "a", GpuMetric.MEMORY)).containsExactly(1024 * MIB, 4096 * MIB);
        assertThat(line(frames, "a", GpuMetric.POWER)).containsExactly(NaN, 180);
    }

    @Test
    void asksOnlyForTheWantedMetricsInSeconds() throws SourceException {
        Stream.of("DEV_POWER_USAGE", "DEV_GPU_UTIL").forEach(metric -> store(metric, "", "1"));
        assertThat(past(3600, Set.of(GpuMetric.POWER))).isEmpty();

        HttpUrl last = queries.get(queries.size() - 1).getUrl();
        assertThat(queries).hasSize(3);
        assertThat(last.queryParameter("query")).contains("POWER_USAGE");
        assertThat(Stream.of("start", "end", "step").map(last::queryParameter).map(Long::valueOf))
                .containsExactly(NOW - 3600, NOW, 30L);
    }

    @ParameterizedTest
    @CsvSource({"1,600,30", "1,5000,30", "1,20000,120", "240,1,90"})
    void coarsensTheStepForManyCardsAndLongSpans(long hours, long series, long stepSeconds) {
        TimeGrid grid = TimeGrid.of(
                TestSources.START.minus(Duration.ofHours(hours)), TestSources.START, series, Integer.MAX_VALUE);

        assertThat(grid.step()).hasSeconds(stepSeconds);
        assertThat(grid.points()).isLessThanOrEqualTo(11_001);
    }

    private List<GpuFrame> past(long seconds, Set<GpuMetric> metrics) throws SourceException {
        return ((GpuPast) source).past(TestSources.START.minusSeconds(seconds), TestSources.START, metrics);
    }
}
