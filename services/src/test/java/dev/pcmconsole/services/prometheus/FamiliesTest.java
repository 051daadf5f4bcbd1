package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Throttle;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class FamiliesTest extends PrometheusFixture {
    @Test
    void aCounterThrottlesOnlyWhileItGrows() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "99");
        store("DEV_THERMAL_VIOLATION", "UUID=a", "5e9 9e9");
        store("DEV_POWER_VIOLATION", "UUID=a", "7e9 7e9");
        assertThat(onlyCard().throttles()).containsExactly(Throttle.THERMAL);
    }

    @Test
    void blanksAreNeitherFaultsNorTraffic() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "9");
        Stream.of(
                        "DEV_XID_ERRORS",
                        "DEV_ROW_REMAP_FAILURE",
                        "DEV_ECC_DBE_VOL_TOTAL",
                        "PROF_PCIE_RX_BYTES",
                        "PROF_PCIE_TX_BYTES")
                .forEach(metric -> store(metric, "UUID=a", "2147483634"));
        assertThat(onlyCard()).extracting(Gpu::faults, Gpu::pcie).containsExactly(List.of(), null);
    }

    @Test
    void aLifetimeOfMemoryErrorsIsAFaultOnlyWhenItGrows() throws SourceException {
        Stream.of("worn", "failing").forEach(card -> store("dcu_temp", "device_id=" + card, "50"));
        store("dcu_ue_count", "device_id=worn block_type=UMC", "3 3");
        store("dcu_ue_count", "device_id=failing block_type=UMC", "3 4");
        assertThat(source.read().gpus())
                .extracting(card -> card.faults().size())
                .containsExactly(0, 1);
    }

    @Test
    void aPartitionedAmdCardHasTheLoadOfItsFirstPartitionUnderAnyPrefix() throws SourceException {
        for (String partition : List.of("0", "1")) {
            String labels = "hostname=n1 gpu_id=4 gpu_partition_id=" + partition;
            store("lab_gpu_gfx_activity", labels, partition.equals("0") ? "70" : "0");
            store("lab_gpu_used_vram", labels, "100");
        }
        assertThat(onlyCard())
                .extracting(
                        Gpu::key,
                        Gpu::utilizationPercent,
                        Gpu::memoryUsedBytes,
                        card -> card.partitions().size())
                .containsExactly("gpus/n1/4", 70.0, 200 * MIB, 2);
    }

    @Test
    void anAscendChipMayFailAReadingAndHideItsPods() throws SourceException {
        String labels = "vdie_id=a pod_name=not_displayed_for_multi_pod namespace=not_displayed_for_multi_pod";
        store("npu_chip_info_utilization", labels, "0");
        Stream.of("temperature", "health_status", "error_code")
                .forEach(metric -> store("npu_chip_info_" + metric, labels, "-1"));
        assertThat(onlyCard())
                .extracting(Gpu::temperatureC, Gpu::faults, Gpu::owners, Gpu::tenants)
                .containsExactly(null, List.of(), List.of(GpuOwner.UNNAMED), List.of());
    }

    @Test
    void aServerThatListsNoMetricsIsAskedForEveryFamily() throws SourceException {
        names = () -> reply(403, "closed");
        store("dcu_temp", "device_id=a", "50");
        assertThat(onlyCard().exporter()).isEqualTo("Hygon");
    }

    @Test
    void aFamilyThatComesLaterIsFound() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "9");
        source.read();
        store("dcu_temp", "device_id=b", "50");
        sources.clock.advance(Duration.ofMinutes(6));
        assertThat(source.read().gpus()).hasSize(2);
    }

    @Test
    void aRequestedRefreshLooksForNewFamiliesAtOnce() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "9");
        source.read();
        store("dcu_temp", "device_id=b", "50");
        assertThat(source.read().gpus()).hasSize(1);

        source.expireCaches();

        assertThat(source.read().gpus()).hasSize(2);
    }

    @Test
    void aLongPastOfAFewCardsAsksForThemAloneWithinItsPoints() throws SourceException {
        store("DEV_GPU_UTIL", "UUID=a", "9");
        ((GpuPast) source)
                .past(
                        TestSources.START.minus(Duration.ofDays(7)),
                        TestSources.START,
                        Set.of(GpuMetric.LOAD),
                        Set.of("a"),
                        1440);
        HttpUrl last = queries.get(queries.size() - 1).getUrl();
        assertThat(last.queryParameter("query")).contains("{UUID=~\"(?i)(gpu-)?(a)\"}");
        assertThat(last.queryParameter("step")).isEqualTo("420");
    }
}
