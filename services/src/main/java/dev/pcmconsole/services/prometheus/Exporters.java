package dev.pcmconsole.services.prometheus;

import static dev.pcmconsole.services.prometheus.Figure.CLOCK_REASONS;
import static dev.pcmconsole.services.prometheus.Figure.CONTAINER_LOAD;
import static dev.pcmconsole.services.prometheus.Figure.CONTAINER_MEMORY;
import static dev.pcmconsole.services.prometheus.Figure.CONTAINER_MEMORY_LIMIT;
import static dev.pcmconsole.services.prometheus.Figure.ECC_SINCE_RESET;
import static dev.pcmconsole.services.prometheus.Figure.ECC_TOTAL;
import static dev.pcmconsole.services.prometheus.Figure.HEALTH;
import static dev.pcmconsole.services.prometheus.Figure.LOAD;
import static dev.pcmconsole.services.prometheus.Figure.MEMORY_FREE;
import static dev.pcmconsole.services.prometheus.Figure.MEMORY_TOTAL;
import static dev.pcmconsole.services.prometheus.Figure.MEMORY_USED;
import static dev.pcmconsole.services.prometheus.Figure.PCIE_BOTH;
import static dev.pcmconsole.services.prometheus.Figure.PCIE_RECEIVED;
import static dev.pcmconsole.services.prometheus.Figure.PCIE_SENT;
import static dev.pcmconsole.services.prometheus.Figure.POWER;
import static dev.pcmconsole.services.prometheus.Figure.RECOVERY_ACTION;
import static dev.pcmconsole.services.prometheus.Figure.RESET_PENDING;
import static dev.pcmconsole.services.prometheus.Figure.TEMPERATURE;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The table of exporter families. Where two measure one card, the earlier one wins. */
final class Exporters {
    private static final double MIB = 1024 * 1024;
    private static final String AMD_MARK = "gpu_gfx_activity";
    private static final String DCGM_NAME = "dcgm[-_]?exporter|^(nvidia-)?dcgm$";
    private static final String HAMI_NAME = "^hami-|vgpu-?monitor";
    private static final String DCGM_LABELS = " index=gpu host=hostname,Hostname model=modelName pci_address=pci_bus_id"
            + " driver=DCGM_FI_DRIVER_VERSION partition=GPU_I_ID profile=GPU_I_PROFILE pod=pod_name,pod"
            + " namespace=pod_namespace,namespace container=container_name,container job=hpc_job device_file=device unused=vgpu,pod_uid";

    static final Exporter DCGM = new Exporter(
            "DCGM",
            "DCGM_FI_",
            List.of(
                    new Gauge(TEMPERATURE, "DEV_GPU_TEMP"),
                    new Gauge(LOAD, "DEV_GPU_UTIL"),
                    new Gauge(Figure.ENGINE_LOAD, "PROF_GR_ENGINE_ACTIVE", 100),
                    new Gauge(MEMORY_USED, "DEV_FB_USED", MIB),
                    new Gauge(MEMORY_FREE, "DEV_FB_FREE", MIB),
                    new Gauge(Figure.MEMORY_RESERVED, "DEV_FB_RESERVED", MIB),
                    new Gauge(MEMORY_TOTAL, "DEV_FB_TOTAL", MIB),
                    new Gauge(POWER, "DEV_POWER_USAGE"),
                    new Gauge(PCIE_RECEIVED, "PROF_PCIE_RX_BYTES"),
                    new Gauge(PCIE_SENT, "PROF_PCIE_TX_BYTES"),
                    new Gauge(Figure.XID_CODE, "DEV_XID_ERRORS").by("err_code", ""),
                    new Gauge(Figure.ROW_REMAP_FAILED, "DEV_ROW_REMAP_FAILURE"),
                    new Gauge(RESET_PENDING, "DEV_ROW_REMAP_PENDING"),
                    new Gauge(RESET_PENDING, "DEV_RETIRED_PENDING"),
                    new Gauge(RECOVERY_ACTION, "DEV_GPU_RECOVERY_ACTION"),
                    new Gauge(RECOVERY_ACTION, "DEV_GET_GPU_RECOVERY_ACTION"),
                    new Gauge(ECC_SINCE_RESET, "DEV_ECC_DBE_VOL_TOTAL"),
                    new Gauge(CLOCK_REASONS, "DEV_CLOCKS_EVENT_REASONS"),
                    new Gauge(CLOCK_REASONS, "DEV_CLOCK_THROTTLE_REASONS"),
                    new Gauge(Figure.POWER_CAPPED_TIME, "DEV_POWER_VIOLATION"),
                    new Gauge(Figure.HEAT_CAPPED_TIME, "DEV_THERMAL_VIOLATION")),
            "uuid=UUID" + DCGM_LABELS,
            DCGM_NAME,
            9400,
            Exporter.Trait.LEAVES_OUT_RESERVE);

    private static final List<Exporter> FIXED = List.of(
            DCGM,
            new Exporter(
                    "DCGM",
                    "dcgm_",
                    List.of(
                            new Gauge(TEMPERATURE, "gpu_temp"),
                            new Gauge(LOAD, "gpu_utilization"),
                            new Gauge(MEMORY_USED, "fb_used", MIB),
                            new Gauge(MEMORY_FREE, "fb_free", MIB),
                            new Gauge(MEMORY_TOTAL, "fb_total", MIB),
                            new Gauge(POWER, "power_usage"),
                            new Gauge(Figure.XID_CODE, "xid_errors"),
                            new Gauge(ECC_SINCE_RESET, "ecc_dbe_volatile_total"),
                            new Gauge(RESET_PENDING, "retired_pages_pending"),
                            new Gauge(Figure.POWER_CAPPED_TIME, "power_violation"),
                            new Gauge(Figure.HEAT_CAPPED_TIME, "thermal_violation")),
                    "uuid=UUID,uuid" + DCGM_LABELS,
                    DCGM_NAME,
                    9400),
            new Exporter(
                    "Ascend",
                    "npu_chip_info_",
                    List.of(
                            new Gauge(TEMPERATURE, "temperature"),
                            new Gauge(LOAD, "utilization"),
                            new Gauge(LOAD, "overall_utilization"),
                            new Gauge(MEMORY_USED, "hbm_used_memory", MIB),
                            new Gauge(MEMORY_USED, "used_memory", MIB),
                            new Gauge(MEMORY_TOTAL, "hbm_total_memory", MIB),
                            new Gauge(MEMORY_TOTAL, "total_memory", MIB),
                            new Gauge(POWER, "power"),
                            ascendLink(PCIE_RECEIVED, "rx_p"),
                            ascendLink(PCIE_RECEIVED, "rx_np"),
                            ascendLink(PCIE_RECEIVED, "rx_cpl"),
                            ascendLink(PCIE_SENT, "tx_p"),
                            ascendLink(PCIE_SENT, "tx_np"),
                            ascendLink(PCIE_SENT, "tx_cpl"),
                            new Gauge(Figure.PROCESSES, "process_info_num"),
                            new Gauge(HEALTH, "health_status"),
                            new Gauge(Figure.ERROR_CODE, "error_code"),
                            new Gauge(ECC_TOTAL, "hbm_ecc_double_bit_error_cnt")),
                    "uuid=vdie_id index=id model=model_name pci_address=pcie_bus_info pod=pod_name namespace=namespace container=container_name",
                    "npu[-_]?exporter",
                    8082,
                    Exporter.Trait.MINUS_ONE_FAILS,
                    Exporter.Trait.DATES_SAMPLES,
                    Exporter.Trait.LARGE_RESERVE),
            new Exporter(
                    "Hygon",
                    "dcu_",
                    List.of(
                            new Gauge(TEMPERATURE, "temp"),
                            new Gauge(LOAD, "utilizationrate"),
                            new Gauge(MEMORY_USED, "usedmemory_bytes"),
                            new Gauge(MEMORY_TOTAL, "memorycap_bytes"),
                            new Gauge(POWER, "power_usage"),
                            new Gauge(PCIE_BOTH, "pciebw_mb", 1e6),
                            new Gauge(ECC_TOTAL, "ue_count").by("block_type", "")),
                    "uuid=device_id index=minor_number host=exported_node,node model=name pci_address=pcieBus_number"
                            + " pod=dcu_pod_name namespace=dcu_pod_namespace container=container",
                    "dcu[-_]?exporter",
                    16_080),
            new Exporter(
                    "nvidia_gpu_exporter",
                    "nvidia_smi_",
                    withClockReasons(
                            new Gauge(TEMPERATURE, "temperature_gpu"),
                            new Gauge(LOAD, "utilization_gpu_ratio", 100),
                            new Gauge(MEMORY_USED, "memory_used_bytes"),
                            new Gauge(MEMORY_TOTAL, "memory_total_bytes"),
                            new Gauge(POWER, "power_draw_watts"),
                            new Gauge(Figure.INFO, "gpu_info"),
                            new Gauge(PCIE_RECEIVED, "pcie_throughput_rx_bytes_per_second"),
                            new Gauge(PCIE_SENT, "pcie_throughput_tx_bytes_per_second"),
                            new Gauge(Figure.XID_COUNT, "xid_errors_total").by("xid", ""),
                            new Gauge(ECC_SINCE_RESET, "ecc_errors_uncorrected_volatile_total"),
                            new Gauge(Figure.PROCESSES, "compute_apps"),
                            new Gauge(RECOVERY_ACTION, "gpu_recovery_action"),
                            new Gauge(Figure.ROW_REMAP_FAILED, "remapped_rows_failure"),
                            new Gauge(RESET_PENDING, "remapped_rows_pending"),
                            new Gauge(RESET_PENDING, "retired_pages_pending"),
                            new Gauge(RESET_PENDING, "reset_status_reset_required"),
                            new Gauge(RESET_PENDING, "reset_status_drain_and_reset_recommended")),
                    "uuid=uuid index=index model=name driver=driver_version pci_address=pci_bus_id",
                    "nvidia[-_]gpu[-_]exporter",
                    9835,
                    Exporter.Trait.LEAVES_OUT_RESERVE,
                    Exporter.Trait.INDEX_ON_INFO_ONLY),
            new Exporter(
                    "HAMi",
                    "hami_",
                    List.of(
                            new Gauge(LOAD, "host_gpu_utilization_ratio"),
                            new Gauge(MEMORY_USED, "host_gpu_memory_used_bytes"),
                            new Gauge(Figure.MEMORY_OFFERED, "gpu_memory_limit_bytes"),
                            new Gauge(Figure.MEMORY_PROMISED, "gpu_memory_allocated_bytes"),
                            new Gauge(CONTAINER_LOAD, "container_device_utilization_ratio"),
                            new Gauge(CONTAINER_MEMORY, "vgpu_memory_used_bytes"),
                            new Gauge(CONTAINER_MEMORY_LIMIT, "vgpu_memory_limit_bytes")),
                    "uuid=device_uuid index=device_index host=exported_node,node model=device_type pod=pod namespace=namespace"
                            + " container=container unused=vdevice_index",
                    HAMI_NAME,
                    9394),
            new Exporter(
                    "HAMi",
                    "",
                    List.of(
                            new Gauge(LOAD, "HostCoreUtilization"),
                            new Gauge(MEMORY_USED, "HostGPUMemoryUsage"),
                            new Gauge(Figure.MEMORY_OFFERED, "GPUDeviceMemoryLimit"),
                            new Gauge(Figure.MEMORY_PROMISED, "GPUDeviceMemoryAllocated"),
                            new Gauge(CONTAINER_LOAD, "Device_utilization_desc_of_container"),
                            new Gauge(CONTAINER_MEMORY, "vGPU_device_memory_usage_in_bytes"),
                            new Gauge(CONTAINER_MEMORY_LIMIT, "vGPU_device_memory_limit_in_bytes")),
                    "uuid=deviceuuid index=deviceidx host=nodeid model=devicetype pod=podname namespace=podnamespace"
                            + " container=ctrname unused=vdeviceid",
                    HAMI_NAME,
                    9394));

    /** For a server that will not list its metrics. */
    static final List<Exporter> ALL =
            Stream.concat(FIXED.stream(), Stream.of(amd(""), amd("amd_"))).toList();

    private Exporters() {}

    /** Matches the name of every metric that is read, under any of AMD's prefixes. */
    static String namePattern() {
        return "DCGM_FI_.*|dcgm_.*|npu_chip_info_.*|dcu_.*|nvidia_smi_.*|hami_.*|Host(Core|GPU).*|vGPU_.*|.*"
                + AMD_MARK;
    }

    /** The families that a server with these metrics scrapes, or once did. */
    static List<Exporter> among(Set<String> metrics) {
        Stream<Exporter> amd = metrics.stream()
                .filter(name -> name.matches("\\w*" + AMD_MARK))
                .sorted()
                .limit(3)
                .map(name -> amd(name.substring(0, name.length() - AMD_MARK.length())));
        Stream<Exporter> others = FIXED.stream()
                .filter(exporter -> exporter.gauges(Figure.LISTING).stream()
                        .map(Gauge::metric)
                        .anyMatch(metrics::contains));
        return Stream.concat(others, amd).toList();
    }

    /** A site chooses the prefix. */
    private static Exporter amd(String prefix) {
        return new Exporter(
                "AMD",
                prefix,
                List.of(
                        new Gauge(LOAD, AMD_MARK),
                        new Gauge(TEMPERATURE, "gpu_edge_temperature"),
                        new Gauge(TEMPERATURE, "gpu_junction_temperature"),
                        new Gauge(MEMORY_USED, "gpu_used_vram", MIB),
                        new Gauge(MEMORY_FREE, "gpu_free_vram", MIB),
                        new Gauge(MEMORY_TOTAL, "gpu_total_vram", MIB),
                        new Gauge(POWER, "gpu_power_usage"),
                        new Gauge(POWER, "gpu_package_power"),
                        new Gauge(POWER, "gpu_average_package_power"),
                        new Gauge(PCIE_BOTH, "pcie_bandwidth", 1e6 / 8),
                        new Gauge(HEALTH, "gpu_health"),
                        new Gauge(ECC_TOTAL, "gpu_ecc_uncorrect_total"),
                        new Gauge(Figure.POWER_CAPPED_TIME, "gpu_violation_ppt_residency_accumulated"),
                        new Gauge(Figure.HEAT_CAPPED_TIME, "gpu_violation_socket_thermal_residency_accumulated"),
                        new Gauge(Figure.HEAT_CAPPED_TIME, "gpu_violation_hbm_thermal_residency_accumulated")),
                "uuid=gpu_uuid index=gpu_id host=hostname model=card_model,card_series driver=driver_version partition=gpu_partition_id"
                        + " pod=pod namespace=namespace container=container job=job_id unused=serial_number",
                "amd.*exporter|device[-_]metrics[-_]exporter",
                5000,
                Exporter.Trait.LOAD_ON_FIRST_PARTITION);
    }

    /** Newer drivers renamed nvidia-smi's throttle reasons to event reasons, and the exporter's names follow the driver. */
    private static List<Gauge> withClockReasons(Gauge... others) {
        Stream<Gauge> reasons = Stream.of("clocks_event_reasons_", "clocks_throttle_reasons_")
                .flatMap(prefix -> Stream.of(
                        new Gauge(CLOCK_REASONS, prefix + "active"),
                        new Gauge(Figure.POWER_CAPPED, prefix + "sw_power_cap"),
                        new Gauge(Figure.POWER_CAPPED, prefix + "hw_power_brake_slowdown"),
                        new Gauge(Figure.HEAT_CAPPED, prefix + "sw_thermal_slowdown"),
                        new Gauge(Figure.HEAT_CAPPED, prefix + "hw_thermal_slowdown"),
                        new Gauge(Figure.HARDWARE_CAPPED, prefix + "hw_slowdown")));
        return Stream.concat(Stream.of(others), reasons).toList();
    }

    /** Megabytes a millisecond, as a least, a greatest and an average value. */
    private static Gauge ascendLink(Figure direction, String traffic) {
        return new Gauge(direction, "pcie_" + traffic + "_bw", 1e9).by("pcie_bw_type", "avg");
    }
}
