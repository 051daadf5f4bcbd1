package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.Node;
import dev.pcmconsole.services.demo.world.Noise;
import dev.pcmconsole.services.demo.world.SiteKind;
import dev.pcmconsole.services.demo.world.SitePlan;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Labels a site's series in the way that its sort of installation would. */
record Labeller(SitePlan plan) {
    /** The labels that Prometheus gives to all that it scrapes from a node. */
    Labels target(Node node) {
        return new Labels(targetLabels(node));
    }

    /** {@code rank} numbers the pods of the job. */
    Labels card(GpuLoad.Use use, Slice slice, int rank) {
        Map<String, String> labels = targetLabels(use.node());
        labels.put("Hostname", use.node().name());
        labels.put("UUID", uuid(use));
        labels.put("gpu", Integer.toString(use.card()));
        labels.put("device", "nvidia" + use.card());
        labels.put("modelName", plan.gpu().label());
        if (slice.mig()) {
            labels.put("GPU_I_ID", slice.id());
            labels.put("GPU_I_PROFILE", slice.profile());
        }
        Job job = use.job();
        if (job != null && plan.kind() == SiteKind.HPC) {
            labels.put("hpc_job", Long.toString(job.id()));
        } else if (job != null && slice.used()) {
            String prefix = namesExporterPod() ? "exported_" : "";
            labels.put(prefix + "namespace", job.spec().tenant());
            labels.put(prefix + "pod", job.podName(rank));
            labels.put(prefix + "container", "main");
        }
        return new Labels(labels);
    }

    /** AI sites scrape without honor_labels, so that the workload's labels move aside for the exporter's own. */
    private boolean namesExporterPod() {
        return plan.kind() == SiteKind.AI;
    }

    private Map<String, String> targetLabels(Node node) {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("instance", node.name() + ":9400");
        labels.put("job", "dcgm-exporter");
        if (namesExporterPod()) {
            String suffix = Long.toString(Noise.hash(plan.index(), node.position()) >>> 1 | 1L << 40, 36);
            labels.put("namespace", "gpu-operator");
            labels.put("pod", "dcgm-exporter-" + suffix.substring(suffix.length() - 5));
            labels.put("container", "exporter");
        }
        return labels;
    }

    private String uuid(GpuLoad.Use use) {
        long high = Noise.hash(plan.id(), use.node().position() * 16L + use.card());
        return "GPU-" + new UUID(high, Noise.hash(high, 1));
    }
}
