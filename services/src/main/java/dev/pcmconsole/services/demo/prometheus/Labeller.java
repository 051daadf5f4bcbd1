package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.Node;
import dev.pcmconsole.services.demo.world.Noise;
import dev.pcmconsole.services.demo.world.SiteKind;
import dev.pcmconsole.services.demo.world.SitePlan;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Labels a site's series in the way that its sort of installation would. */
record Labeller(GpuLoad load) {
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
        Family family = Family.of(plan());
        labels.putAll(new TreeMap<>(
                switch (family) {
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
            if (family == Family.DCGM || family == Family.AMD) {
                labels.put(family == Family.AMD ? "job_id" : "hpc_job", Long.toString(job.id()));
            }
        } else if (job != null && slice.used()) {
            String prefix = namesExporterPod() ? "exported_" : "";
            labels.put(prefix + "namespace", job.spec().tenant());
            labels.put(family == Family.ASCEND ? "pod_name" : prefix + "pod", job.podName(rank));
            labels.put(family == Family.ASCEND ? "container_name" : prefix + "container", "main");
        }
        return new Labels(labels);
    }

    /** AI sites scrape without honor_labels, so that the workload's labels move aside for the exporter's own. */
    private boolean namesExporterPod() {
        return plan().kind() == SiteKind.AI;
    }

    private Map<String, String> targetLabels(Node node) {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("instance", node.name() + ":" + Family.of(plan()).port);
        labels.put("job", Family.of(plan()).job);
        if (namesExporterPod()) {
            String suffix = Long.toString(Noise.hash(plan().index(), node.position()) >>> 1 | 1L << 40, 36);
            labels.put("namespace", "gpu-operator");
            labels.put("pod", Family.of(plan()).job + "-" + suffix.substring(suffix.length() - 5));
            labels.put("container", "exporter");
        }
        return labels;
    }

    private SitePlan plan() {
        return load.plan();
    }
}
