package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Mistakes that the users of exporters and dashboards have reported, one test for each. */
class PublicReportsTest extends PrometheusFixture {
    private static final String INSTANCE = "UUID=a GPU_I_ID=1 GPU_I_PROFILE=3g.40gb";

    @Test
    void aMigCardHasALoadThoughItsPlainOneIsMissingOrZero() throws SourceException {
        store("PROF_GR_ENGINE_ACTIVE", INSTANCE, "0.62");
        assertThat(onlyCard().utilizationPercent()).isEqualTo(62);
        store("DEV_GPU_UTIL", INSTANCE, "0");
        assertThat(onlyCard().utilizationPercent()).isEqualTo(62);
    }

    @Test
    void theSixtyFourBitBlankIsNoLoad() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "9223372036854776000");
        assertThat(onlyCard().state()).isEqualTo(GpuState.NO_DATA);
    }

    @Test
    void aSpikeFarAboveAHundredIsAGap() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "40 41233 44");
        assertThat(past(GpuMetric.LOAD)).containsExactly(40, Double.NaN, 44);
    }

    @Test
    void whatEachMigInstanceRepeatsCountsOnce() throws SourceException {
        store("DEV_POWER_USAGE", INSTANCE, "180");
        store("DEV_POWER_USAGE", "UUID=a GPU_I_ID=2", "180");
        assertThat(onlyCard().powerWatts()).isEqualTo(180);
    }

    @Test
    void powerIsNotSummedOverTime() throws SourceException {
        store("DEV_POWER_USAGE", "UUID=a", "41 41 41");
        assertThat(onlyCard().powerWatts()).isEqualTo(41);
        assertThat(past(GpuMetric.POWER)).containsExactly(41, 41, 41);
    }

    @Test
    void aCardThatChangesItsPodIsOneLine() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a exported_pod=one", "10 - -");
        store("DEV_GPU_UTIL", "UUID=a exported_pod=two", "- 20 30");
        assertThat(past(GpuMetric.LOAD)).containsExactly(10, 20, 30);
    }

    @Test
    void theSlicesOfACardShareItsPowerAndAreNotGivenItEach() throws SourceException {
        store("DEV_POWER_USAGE", "UUID=a pod=one namespace=lab", "250");
        store("DEV_POWER_USAGE", "UUID=a pod=two namespace=lab", "250");
        assertThat(onlyCard().powerWatts()).isEqualTo(250);
        assertThat(onlyCard().owners()).hasSize(2);
        assertThat(source.read().workers()).isEmpty();
    }

    @Test
    void aBusyCardWhosePodIsNotNamedIsNotFree() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "97");
        assertThat(onlyCard()).extracting(Gpu::state, Gpu::owners).containsExactly(GpuState.BUSY, List.of());
    }

    @Test
    void anXidIsAFaultOnlyWhileItIsNew() throws SourceException {
        Stream.of("new", "old").forEach(card -> store("DEV_GPU_UTIL", "UUID=" + card, "50"));
        store("DEV_XID_ERRORS", "UUID=new", "0 79");
        store("DEV_XID_ERRORS", "UUID=old", "31 31");
        assertThat(source.read().gpus())
                .extracting(Gpu::faults, Gpu::pastXid)
                .containsExactly(tuple(List.of(new GpuFault(GpuFault.Kind.XID, 79L)), null), tuple(List.of(), 31L));
        assertThat(queries.get(3).getUrl().queryParameter("time")).isEqualTo(Long.toString(NOW - 3600));
    }

    @Test
    void theHostIsFoundBeforeAndAfterItsLabelWasRenamed() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a Hostname=before", "1");
        store("DEV_GPU_UTIL", "UUID=b hostname=after", "1");
        assertThat(source.read().gpus()).extracting(Gpu::node).containsExactly("before", "after");
    }

    @Test
    void hostsThatAllCallThemselvesLocalhostStayApart() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a Hostname=localhost instance=left:9400", "1");
        store("DEV_GPU_UTIL", "UUID=b Hostname=localhost instance=right:9400", "1");
        assertThat(source.read().gpus()).extracting(Gpu::node).containsExactly("left", "right");
    }

    @Test
    void anExporterThatDroppedItsLoadGivesTheEnginesOrNone() throws SourceException {
        store("DEV_GPU_TEMP", "UUID=a", "60");
        assertThat(onlyCard().utilizationPercent()).isNull();
        store("PROF_GR_ENGINE_ACTIVE", "UUID=a", "0.75");
        assertThat(onlyCard().utilizationPercent()).isEqualTo(75);
    }

    @Test
    void aContainerAtZeroOnABusyCardHasAnUnknownLoad() throws SourceException {
        for (String card : List.of("busy", "calm")) {
            store("hami_host_gpu_utilization_ratio", "device_uuid=" + card, card.equals("busy") ? "93" : "0");
            store("hami_container_device_utilization_ratio", "namespace=lab pod=" + card + " device_uuid=" + card, "0");
        }
        assertThat(source.read().workers())
                .extracting(Worker::name, Worker::computePercent)
                .containsExactly(tuple("busy", null), tuple("calm", 0.0));
    }

    private double[] past(GpuMetric metric) throws SourceException {
        return line(
                ((GpuPast) source).past(TestSources.START.minusSeconds(60), TestSources.START, Set.of(metric)),
                "a",
                metric);
    }
}
