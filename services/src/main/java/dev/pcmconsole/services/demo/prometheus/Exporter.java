package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The exporters of the demo's vendors, and what each publishes. */
enum Exporter {
    DCGM("dcgm-exporter", 9400),
    AMD("amd-metrics-exporter", 5000),
    ASCEND("npu-exporter", 8082),
    HYGON("dcu-exporter", 16_080);

    /** A metric that an exporter publishes. NaN stands for no sample. */
    record Metric(String name, ToDoubleFunction<Sample> value) {}

    private static final double MIB = 1 << 20;

    final String job;
    final int port;

    Exporter(String job, int port) {
        this.job = job;
        this.port = port;
    }

    static Exporter of(SitePlan plan) {
        return Arrays.stream(values())
                .filter(exporter -> plan.gpu().label().toUpperCase(Locale.ROOT).startsWith(exporter.name()))
                .findFirst()
                .orElse(DCGM);
    }

    List<Metric> metrics() {
        return switch (this) {
            case DCGM ->
                List.of(
                        new Metric("DCGM_FI_DEV_ECC_DBE_VOL_TOTAL", s -> s.faulty() ? 2 : 0),
                        new Metric("DCGM_FI_DEV_FB_FREE", s -> s.usableMiB() - s.usedMiB()),
                        new Metric(
                                "DCGM_FI_DEV_FB_RESERVED",
                                s -> Sample.RESERVED_MIB * s.slice().memoryShare()),
                        new Metric("DCGM_FI_DEV_FB_USED", Sample::usedMiB),
                        new Metric("DCGM_FI_DEV_GPU_TEMP", Sample::celsius),
                        new Metric("DCGM_FI_DEV_GPU_UTIL", s -> s.slice().mig() ? Double.NaN : s.percent()),
                        new Metric("DCGM_FI_DEV_POWER_USAGE", Sample::watts),
                        new Metric("DCGM_FI_DEV_THERMAL_VIOLATION", Sample::throttledNanos),
                        new Metric("DCGM_FI_DEV_XID_ERRORS", s -> s.faulty() ? 48 : 0),
                        new Metric(
                                "DCGM_FI_PROF_GR_ENGINE_ACTIVE",
                                s -> Math.rint(100 * s.slice().busyShare() * s.busy()) / 100),
                        new Metric("DCGM_FI_PROF_PCIE_RX_BYTES", Sample::received),
                        new Metric("DCGM_FI_PROF_PCIE_TX_BYTES", s -> Math.rint(s.received() / 6)));
            case AMD ->
                List.of(
                        new Metric("amd_gpu_gfx_activity", Sample::percent),
                        new Metric("amd_gpu_health", s -> 1),
                        new Metric("amd_gpu_junction_temperature", Sample::celsius),
                        new Metric("amd_gpu_package_power", Sample::watts),
                        new Metric("amd_gpu_total_vram", Sample::totalMiB),
                        new Metric("amd_gpu_used_vram", Sample::usedMiB),
                        new Metric("amd_pcie_bandwidth", s -> Math.rint(s.received() * 8 / 1e6)));
            case ASCEND ->
                List.of(
                        new Metric("npu_chip_info_error_code", s -> 0),
                        new Metric("npu_chip_info_hbm_total_memory", Sample::totalMiB),
                        new Metric("npu_chip_info_hbm_used_memory", Sample::usedMiB),
                        new Metric("npu_chip_info_health_status", s -> 1),
                        new Metric("npu_chip_info_power", Sample::watts),
                        new Metric("npu_chip_info_temperature", Sample::celsius),
                        new Metric("npu_chip_info_utilization", Sample::percent));
            case HYGON ->
                List.of(
                        new Metric("dcu_memorycap_bytes", s -> s.totalMiB() * MIB),
                        new Metric("dcu_pciebw_mb", s -> Math.rint(s.received() / 1e6)),
                        new Metric("dcu_power_usage", Sample::watts),
                        new Metric("dcu_temp", Sample::celsius),
                        new Metric("dcu_usedmemory_bytes", s -> s.usedMiB() * MIB),
                        new Metric("dcu_utilizationrate", Sample::percent));
        };
    }
}
