package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from the labels of a series which card it measures, where that is and who holds it. */
final class CardLabels {
    /** Prometheus puts this before an exporter's label when the scrape has one of the same name. */
    private static final String RENAMED = "exported_";

    private static final List<String> SCRAPE_NODE = List.of("node", "kubernetes_node", "node_name", "nodename");
    private static final Pattern PORT = Pattern.compile(":\\d+$");

    private final String source;
    private final Exporter exporter;
    private final Exporter.LabelNames names;
    private final Set<String> notOfTheScrape;

    CardLabels(String source, Exporter exporter) {
        this.source = source;
        this.exporter = exporter;
        this.names = exporter.labels();
        notOfTheScrape = new HashSet<>(names.unused());
        notOfTheScrape.addAll(List.of("__name__", names.uuid(), names.index(), names.model(), names.pciAddress()));
        notOfTheScrape.addAll(List.of(names.driver(), names.partition(), names.profile(), names.job()));
        Stream.of(names.pod(), names.namespace(), names.container())
                .forEach(name -> notOfTheScrape.add(RENAMED + name));
    }

    /** The labels that {@link #key} and the partition need. */
    List<String> identifying(boolean allHaveUuids) {
        List<String> labels = new ArrayList<>(List.of(names.uuid(), names.partition()));
        if (!allHaveUuids) {
            labels.addAll(List.of(names.index(), "instance", names.pod()));
            labels.addAll(names.hosts());
            labels.addAll(SCRAPE_NODE);
        }
        return labels;
    }

    List<String> identifyingWithOwner() {
        List<String> labels = identifying(false);
        labels.addAll(List.of(names.profile(), "job", RENAMED + names.pod(), names.job()));
        return labels;
    }

    /** Null for a series that has neither a UUID nor a node and an index. */
    @Nullable
    String key(Map<String, String> series) {
        String uuid = series.get(names.uuid());
        if (uuid != null) {
            return Gpu.keyOf(uuid);
        }
        String node = node(series);
        Integer index = index(series);
        return node == null || index == null ? null : source + "/" + node + "/" + index;
    }

    @Nullable
    Integer index(Map<String, String> series) {
        try {
            return Integer.valueOf(series.getOrDefault(names.index(), ""));
        } catch (NumberFormatException absent) {
            return null;
        }
    }

    /** An exporter may call its host localhost, or by the name of its own pod. The scrape then knows better. */
    @Nullable
    String node(Map<String, String> series) {
        for (String label : names.hosts()) {
            String host = series.get(label);
            if (host != null && !isLoopback(host) && !host.equals(series.get(names.pod()))) {
                return host;
            }
        }
        for (String label : SCRAPE_NODE) {
            if (series.containsKey(label)) {
                return series.get(label);
            }
        }
        String instance = series.get("instance");
        return instance == null ? null : PORT.matcher(instance).replaceFirst("");
    }

    List<GpuOwner> owners(Map<String, String> series, Targets targets) {
        List<GpuOwner> owners = new ArrayList<>(1);
        String pod = podIsOwner(series, targets) ? series.get(names.pod()) : series.get(RENAMED + names.pod());
        if (pod != null) {
            String namespace = series.get(RENAMED + names.namespace());
            owners.add(GpuOwner.pod(namespace == null ? series.get(names.namespace()) : namespace, pod));
        }
        String job = series.get(names.job());
        if (job != null) {
            owners.add(GpuOwner.job(job));
        }
        return owners;
    }

    /** The labels that all cards of a target share. */
    Map<String, String> ofScrape(Map<String, String> series, Targets targets) {
        Map<String, String> labels = new HashMap<>(series);
        labels.keySet().removeIf(notOfTheScrape::contains);
        if (podIsOwner(series, targets) || series.containsKey(RENAMED + names.pod())) {
            Stream.of(names.pod(), names.namespace(), names.container())
                    .filter(name -> !series.containsKey(RENAMED + name))
                    .forEach(labels::remove);
        }
        return labels;
    }

    /** The plain pod label may name the exporter. Its {@code up} shows that, or its name where that is not stored. */
    private boolean podIsOwner(Map<String, String> series, Targets targets) {
        String pod = series.get(names.pod());
        return pod != null
                && !series.containsKey(RENAMED + names.pod())
                && !targets.runsIn(Targets.Target.of(series), pod)
                && !exporter.ownName().matcher(pod).find();
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost") || host.startsWith("localhost.") || host.equals("127.0.0.1");
    }
}
