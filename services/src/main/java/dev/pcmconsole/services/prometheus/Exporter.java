package dev.pcmconsole.services.prometheus;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The metric and label names of one family of exporters.
 *
 * @param listedBy the figures of which every card and partition has at least one
 * @param ownName matches the job or pod of the exporter itself
 * @param port where it listens by default
 */
record Exporter(String name, List<Gauge> gauges, Set<Figure> listedBy, LabelNames labels, Pattern ownName, int port) {
    private static final double MEBIBYTE = 1024 * 1024;

    static final Exporter DCGM = new Exporter(
            "DCGM",
            List.of(
                    new Gauge(Figure.TEMPERATURE, "DCGM_FI_DEV_GPU_TEMP", 1),
                    new Gauge(Figure.LOAD, "DCGM_FI_DEV_GPU_UTIL", 1),
                    new Gauge(Figure.ENGINE_LOAD, "DCGM_FI_PROF_GR_ENGINE_ACTIVE", 100),
                    new Gauge(Figure.MEMORY_USED, "DCGM_FI_DEV_FB_USED", MEBIBYTE),
                    new Gauge(Figure.MEMORY_FREE, "DCGM_FI_DEV_FB_FREE", MEBIBYTE),
                    new Gauge(Figure.MEMORY_RESERVED, "DCGM_FI_DEV_FB_RESERVED", MEBIBYTE),
                    new Gauge(Figure.POWER, "DCGM_FI_DEV_POWER_USAGE", 1)),
            Set.of(Figure.TEMPERATURE, Figure.LOAD, Figure.ENGINE_LOAD, Figure.MEMORY_USED, Figure.POWER),
            new LabelNames(
                    "UUID",
                    "gpu",
                    List.of("hostname", "Hostname"),
                    "modelName",
                    "pci_bus_id",
                    "DCGM_FI_DRIVER_VERSION",
                    "GPU_I_ID",
                    "GPU_I_PROFILE",
                    "pod",
                    "namespace",
                    "container",
                    "hpc_job",
                    Set.of("device", "vgpu", "pod_uid")),
            Pattern.compile("(?i)dcgm[-_]?exporter|^(nvidia-)?dcgm$"),
            9400);

    /** A value times {@code scale} is in the figure's unit. */
    record Gauge(Figure figure, String metric, double scale) {}

    /**
     * The labels that the exporter itself sets.
     *
     * @param hosts the node's name, newest spelling first
     * @param unused those that describe one card and are not read
     */
    record LabelNames(
            String uuid,
            String index,
            List<String> hosts,
            String model,
            String pciAddress,
            String driver,
            String partition,
            String profile,
            String pod,
            String namespace,
            String container,
            String job,
            Set<String> unused) {}

    @Nullable
    Gauge gauge(@Nullable String metric) {
        for (Gauge gauge : gauges) {
            if (gauge.metric().equals(metric)) {
                return gauge;
            }
        }
        return null;
    }
}
