package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Labels a site's series in the way that its sort of installation would. */
record Labeller(GpuLoad load, Exporter exporter) {
    /** The labels that Prometheus gives to all that it scrapes from a node. */
    Labels target(Node node) {
        return new Labels(targetLabels(node));
    }

    /** {@code rank} numbers the pods of the job. */
    Labels card(GpuLoad.Use use, Slice slice, int rank) {
        Map<String, String> labels = targetLabels(use.node());
        String node = use.node().name();
        String uuid = load.uuid(use.node(), use.card());
        String index = Integer.toString(use.card());
        String model = plan().gpu().label();
        labels.putAll(new TreeMap<>(
                switch (exporter) {
                    case DCGM ->
                        Map.of(
                                "Hostname",
                                node,
                                "UUID",
                                uuid,
                                "gpu",
                                index,
                                "device",
                                "nvidia" + index,
                                "modelName",
                                model);
                    case AMD ->
                        Map.of(
                                "hostname",
                                node,
                                "gpu_uuid",
                                uuid.substring(4),
                                "gpu_id",
                                index,
                                "gpu_partition_id",
                                "0",
                                "card_model",
                                model);
                    case ASCEND ->
                        Map.of("vdie_id", uuid.substring(4).toUpperCase(Locale.ROOT), "id", index, "model_name", model);
                    case HYGON ->
                        Map.of("node", node, "device_id", uuid.substring(28), "minor_number", index, "name", model);
                }));
        if (slice.mig()) {
            labels.put("GPU_I_ID", slice.id());
            labels.put("GPU_I_PROFILE", slice.profile());
        }
        Job job = use.job();
        if (job != null && plan().kind() == SiteKind.HPC) {
            if (exporter == Exporter.DCGM || exporter == Exporter.AMD) {
                labels.put(exporter == Exporter.AMD ? "job_id" : "hpc_job", Long.toString(job.id()));
            }
        } else if (job != null && slice.used()) {
            String prefix = namesExporterPod() ? "exported_" : "";
            labels.put(prefix + "namespace", job.spec().tenant());
            labels.put(exporter == Exporter.ASCEND ? "pod_name" : prefix + "pod", job.podName(rank));
            labels.put(exporter == Exporter.ASCEND ? "container_name" : prefix + "container", "main");
        }
        return new Labels(labels);
    }

    /**
     * AI sites scrape without honor_labels, so Prometheus renames the workload's labels that clash with the exporter's.
     */
    private boolean namesExporterPod() {
        return plan().kind() == SiteKind.AI;
    }

    private Map<String, String> targetLabels(Node node) {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("instance", node.name() + ":" + exporter.port);
        labels.put("job", exporter.job);
        if (namesExporterPod()) {
            String suffix = Long.toString(Noise.hash(plan().index(), node.position()) >>> 1 | 1L << 40, 36);
            labels.put("namespace", "gpu-operator");
            labels.put("pod", exporter.job + "-" + suffix.substring(suffix.length() - 5));
            labels.put("container", "exporter");
        }
        return labels;
    }

    private SitePlan plan() {
        return load.plan();
    }
}
