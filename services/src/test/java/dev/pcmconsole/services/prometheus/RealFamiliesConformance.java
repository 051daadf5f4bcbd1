package dev.pcmconsole.services.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Throttle;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealPrometheus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every family at once, through a real Prometheus whose target has pod labels of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RealFamiliesConformance {
    private static final long MIB = 1 << 20;

    private RealPrometheus server;
    private SourceOpener.Opened opened;
    private Report report;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        server = RealPrometheus.start(folder, RealFamiliesConformance::page);
        opened = new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD)
                .open(Connection.to("gpus", new PrometheusType(), HttpUrl.get(server.url()))
                        .build());
        report = await().atMost(Duration.ofMinutes(1))
                .until(opened.source()::read, read -> read.gpus().size() == 14);
    }

    @AfterAll
    void stop() {
        server.close();
        opened.close();
    }

    @ParameterizedTest
    @CsvSource({
        "both, DCGM, n-new, 11, 1024, 4096, 41, 101, 3000, ml/shared-0",
        "old, DCGM, n-old, 12, 1024, 4096, 42, 102, , ml/old-0",
        "gpus/n-amd/1, AMD, n-amd, 13, 1024, 4096, 43, 103, 1000000, ml/amd-0",
        "gpus/n-bare/0, AMD, n-bare, 14, , , , , , ''",
        "npu, Ascend, 127.0.0.1, 15, 1024, 4096, 45, 105, 7000000000, ml/npu-0",
        "dcu, Hygon, n-dcu, 16, 1024, 4096, 46, 106, 2000000, ml/dcu-0",
        "smi, nvidia_gpu_exporter, 127.0.0.1, 17, 1024, 4096, 47, 107, 30, ''",
        "hami, HAMi, n-hami, 18, 1024, , , , , ml/new-0",
        "legacy, HAMi, n-legacy, 19, 1024, , , , , ml/legacy-0"
    })
    void readsEachFamilyNowAndInThePast(
            String key,
            String family,
            String node,
            double load,
            Long usedMiB,
            Long totalMiB,
            Double celsius,
            Double watts,
            Double pcie,
            String owner)
            throws SourceException {
        Gpu card = card(key);
        assertThat(card)
                .extracting(
                        Gpu::exporter,
                        Gpu::node,
                        Gpu::utilizationPercent,
                        Gpu::memoryUsedBytes,
                        Gpu::memoryTotalBytes,
                        Gpu::temperatureC,
                        Gpu::powerWatts,
                        GpuMetric.PCIE::of)
                .containsExactly(family, node, load, bytes(usedMiB), bytes(totalMiB), celsius, watts, pcie);
        assertThat(card.owners().stream().map(GpuOwner::id).collect(Collectors.joining(" ")))
                .isEqualTo(owner);
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            List<GpuFrame> frames = ((GpuPast) opened.source())
                    .past(
                            Instant.now().minus(Duration.ofDays(7)),
                            Instant.now(),
                            EnumSet.allOf(GpuMetric.class),
                            Set.of(key),
                            1440);
            assertThat(frames).hasSize(1441);
            GpuFrame last = frames.get(1440);
            assertThat(last.value(last.cards().of(key), GpuMetric.LOAD)).isCloseTo(load, within(0.01));
            assertThat(last.held(last.cards().of(key))).isEqualTo(!owner.isEmpty());
        });
    }

    @Test
    void readsFaultsAndThrottling() {
        assertThat(report.problems()).isEmpty();
        assertThat(Stream.of("both", "gpus/n-amd/1", "npu", "smi", "dcu")
                        .map(key ->
                                card(key).faults().stream().map(GpuFault::id).toList()))
                .containsExactly(
                        List.of("row_remap", "xid-79"),
                        List.of("unhealthy"),
                        List.of("unhealthy", "vendor_error-1234"),
                        List.of("ecc-2", "xid-48"),
                        List.of());
        assertThat(card("smi"))
                .extracting(Gpu::throttles, Gpu::model, Gpu::index)
                .containsExactly(List.of(Throttle.POWER), "RTX", 3);
    }

    @Test
    void makesWorkersOfContainers() {
        assertThat(report.workers())
                .extracting(
                        Worker::id,
                        Worker::cards,
                        Worker::computePercent,
                        Worker::memoryUsedBytes,
                        worker -> worker.limits().vramBytes())
                .containsExactlyInAnyOrder(
                        tuple("ml/new-0/main", List.of("hami"), 8.0, 500L, 900L),
                        tuple("ml/legacy-0/main", List.of("legacy"), 9.0, 600L, 800L),
                        tuple("ml/shared-0/main", List.of("both"), null, 700L, null));
    }

    @Test
    void dropsASampleThatItsExporterDatedLongAgo() {
        assertThat(card("stuck").measured()).isFalse();
        assertThat(card("stuck").measuredAt()).isBefore(report.time().minusSeconds(120));
    }

    private Gpu card(String key) {
        return report.gpus().stream()
                .filter(card -> card.key().equals(key))
                .findFirst()
                .orElseThrow();
    }

    private static Long bytes(Long mebibytes) {
        return mebibytes == null ? null : mebibytes * MIB;
    }

    private static String page() {
        String npu = "vdie_id=NPU id=0 pod_name=npu-0 namespace=ml container_name=main";
        long now = System.currentTimeMillis();
        return String.join(
                "",
                lines(
                        "DCGM_FI_",
                        "UUID=GPU-BOTH gpu=0 hostname=n-new",
                        "DEV_GPU_UTIL=11 DEV_FB_USED=1024 DEV_FB_FREE=3072 DEV_GPU_TEMP=41 DEV_POWER_USAGE=101 PROF_PCIE_RX_BYTES=1000 PROF_PCIE_TX_BYTES=2000 DEV_XID_ERRORS=79 DEV_ROW_REMAP_FAILURE=1"),
                lines(
                        "hami_",
                        "device_uuid=GPU-BOTH pod=shared-0 namespace=ml container=main",
                        "vgpu_memory_used_bytes=700"),
                lines(
                        "dcgm_",
                        "UUID=GPU-OLD gpu=0 Hostname=n-old pod_name=old-0 pod_namespace=ml",
                        "gpu_utilization=12 fb_used=1024 fb_free=3072 gpu_temp=42 power_usage=102"),
                lines(
                        "amd_",
                        "gpu_id=1 gpu_partition_id=0 hostname=n-amd pod=amd-0 namespace=ml",
                        "gpu_gfx_activity=13 gpu_used_vram=1024 gpu_total_vram=4096 gpu_edge_temperature=0 gpu_junction_temperature=43 gpu_package_power=103 pcie_bandwidth=8 gpu_health=0"),
                lines("", "gpu_id=0 hostname=n-bare", "gpu_gfx_activity=14"),
                lines(
                                "npu_chip_info_",
                                npu,
                                "utilization=15 hbm_used_memory=1024 hbm_total_memory=4096 temperature=45 power=105 health_status=0 error_code=1234")
                        .replace("\n", " " + now + "\n"),
                lines("npu_chip_info_pcie_", npu + " pcie_bw_type=avgPcieBw", "rx_p_bw=1 rx_cpl_bw=2 tx_p_bw=4"),
                lines("npu_chip_info_pcie_", npu + " pcie_bw_type=maxPcieBw", "rx_p_bw=50"),
                lines("npu_chip_info_", "vdie_id=STUCK id=1", "utilization=99 temperature=70")
                        .replace("\n", " " + (now - 200_000) + "\n"),
                lines(
                        "dcu_",
                        "device_id=DCU minor_number=0 node=n-dcu dcu_pod_name=dcu-0 dcu_pod_namespace=ml",
                        "utilizationrate=16 usedmemory_bytes=1073741824 memorycap_bytes=4294967296 temp=46 power_usage=106 pciebw_mb=2"),
                lines(
                        "nvidia_smi_",
                        "uuid=smi",
                        "utilization_gpu_ratio=0.17 memory_used_bytes=1073741824 memory_total_bytes=4294967296 temperature_gpu=47 power_draw_watts=107 pcie_throughput_rx_bytes_per_second=10 pcie_throughput_tx_bytes_per_second=20 ecc_errors_uncorrected_volatile_total=2 clocks_event_reasons_sw_power_cap=1 clocks_event_reasons_hw_slowdown=0"),
                lines("nvidia_smi_", "uuid=smi name=RTX index=3", "gpu_info=1"),
                lines("nvidia_smi_", "uuid=smi xid=48", "xid_errors_total=1"),
                lines(
                        "hami_host_gpu_",
                        "device_uuid=GPU-HAMI node=n-hami",
                        "utilization_ratio=18 memory_used_bytes=1073741824"),
                lines(
                        "hami_",
                        "device_uuid=GPU-HAMI pod=new-0 namespace=ml container=main",
                        "container_device_utilization_ratio=8 vgpu_memory_used_bytes=500 vgpu_memory_limit_bytes=900"),
                lines("Host", "deviceuuid=GPU-LEGACY nodeid=n-legacy", "CoreUtilization=19 GPUMemoryUsage=1073741824"),
                lines(
                        "",
                        "deviceuuid=GPU-LEGACY podname=legacy-0 podnamespace=ml ctrname=main",
                        "Device_utilization_desc_of_container=9 vGPU_device_memory_usage_in_bytes=600 vGPU_device_memory_limit_in_bytes=800"));
    }

    private static String lines(String prefix, String labels, String values) {
        String braces = "{" + labels.replaceAll("=(\\S+)", "=\"$1\"").replace(' ', ',') + "} ";
        return Arrays.stream(values.split(" "))
                .map(pair -> prefix + pair.replace("=", braces) + "\n")
                .collect(Collectors.joining());
    }
}
