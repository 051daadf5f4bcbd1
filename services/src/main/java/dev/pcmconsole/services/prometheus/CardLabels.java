package dev.pcmconsole.services.prometheus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads from the labels of a series which card it measures, where that is and who holds it. */
final class CardLabels {
    /** Prometheus puts this before an exporter's label when the scrape has one of the same name. */
    private static final String RENAMED = "exported_";

    private static final String SCRAPE_POD = "pod";
    private static final String SEVERAL_PODS = "not_displayed_for_multi_pod";
    private static final List<String> SCRAPE_NODE = List.of("node", "kubernetes_node", "node_name", "nodename");
    private static final List<LabelRole> WORKLOAD = List.of(LabelRole.POD, LabelRole.NAMESPACE, LabelRole.CONTAINER);
    private static final Pattern DEVICE_FILE = Pattern.compile("(?:/dev/)?nvidia(\\d{1,4})");
    private static final Pattern PORT = Pattern.compile(":\\d+$");

    private final String source;
    private final Exporter exporter;
    private final Map<String, String> keysOfUuids = new HashMap<>();
    private final Map<String, String> renamedLabels = new HashMap<>();
    private final Map<String, Boolean> exportersPods = new HashMap<>();
    private final Set<String> notOfTheScrape = new HashSet<>(Set.of("__name__"));

    CardLabels(String source, Exporter exporter) {
        this.source = source;
        this.exporter = exporter;
        for (LabelRole meaning : EnumSet.complementOf(EnumSet.of(LabelRole.HOST))) {
            exporter.labels(meaning)
                    .forEach(name -> notOfTheScrape.add(WORKLOAD.contains(meaning) ? RENAMED + name : name));
        }
    }

    Exporter exporter() {
        return exporter;
    }

    /** The labels that {@link #key} and the partition need. */
    Set<String> identifying(boolean allHaveUuids) {
        Set<String> labels = names(LabelRole.UUID, LabelRole.PARTITION);
        if (!allHaveUuids) {
            labels.addAll(names(LabelRole.INDEX, LabelRole.HOST));
            labels.addAll(List.of("instance", SCRAPE_POD));
            labels.addAll(SCRAPE_NODE);
        }
        return labels;
    }

    Set<String> identifyingWithOwner() {
        Set<String> labels = identifying(false);
        labels.addAll(names(LabelRole.PROFILE, LabelRole.POD, LabelRole.JOB));
        labels.addAll(List.of("job", RENAMED + SCRAPE_POD));
        return labels;
    }

    /** Null for a series that has no usable UUID, and does not say where its card is either. */
    @Nullable
    String key(Map<String, String> series) {
        String key = keyOfUuid(series);
        if (key != null) {
            return key;
        }
        String node = node(series);
        Integer index = exporter.has(Exporter.Trait.INDEX_ON_INFO_ONLY) ? null : index(series);
        // With no index, a placeholder can stand for only one card of a node, or the series would collide.
        Object place = index == null ? exporter.read(LabelRole.UUID, series) : index;
        return node == null || place == null ? null : Gpu.keyAt(source, node, place);
    }

    /** Null where the UUID is missing or a placeholder. */
    @Nullable
    String keyOfUuid(Map<String, String> series) {
        String uuid = exporter.read(LabelRole.UUID, series);
        return uuid == null
                ? null
                : keysOfUuids.computeIfAbsent(uuid, unseen -> Gpu.identifies(uuid) ? Gpu.keyOf(uuid) : null);
    }

    @Nullable
    Integer minorNumber(Map<String, String> series) {
        Matcher file = DEVICE_FILE.matcher(requireNonNullElse(exporter.read(LabelRole.DEVICE_FILE, series), ""));
        return file.matches() ? Integer.valueOf(file.group(1)) : null;
    }

    @Nullable
    Integer index(Map<String, String> series) {
        String index = exporter.read(LabelRole.INDEX, series);
        try {
            return index == null ? null : Integer.valueOf(index);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /**
     * An exporter may call its host localhost, or by the name of its own pod. The scrape's labels are then used
     * instead.
     */
    @Nullable
    String node(Map<String, String> series) {
        for (String label : exporter.labels(LabelRole.HOST)) {
            String host = series.get(label);
            if (host != null && !isLoopback(host) && !host.equals(series.get(SCRAPE_POD))) {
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

    List<GpuOwner> owners(Map<String, String> series, ScrapeTargets targets) {
        List<GpuOwner> owners = new ArrayList<>(1);
        String pod = pod(series, targets);
        if (pod != null) {
            owners.add(
                    pod.equals(SEVERAL_PODS)
                            ? GpuOwner.UNNAMED
                            : GpuOwner.pod(ofWorkload(LabelRole.NAMESPACE, series), pod));
        }
        String job = exporter.read(LabelRole.JOB, series);
        if (job != null) {
            owners.add(GpuOwner.job(job));
        }
        return owners;
    }

    /**
     * The pod that holds the card. The label {@code pod} may name the exporter's own pod instead, which is recognised
     * by the target's {@code up} series or by its name.
     */
    @Nullable
    String pod(Map<String, String> series, ScrapeTargets targets) {
        String pod = ofWorkload(LabelRole.POD, series);
        boolean exporters = pod != null
                && pod.equals(series.get(SCRAPE_POD))
                && !series.containsKey(RENAMED + SCRAPE_POD)
                && (targets.runsIn(ScrapeTargets.Target.of(series), pod)
                        || exportersPods.computeIfAbsent(pod, exporter::isCalled));
        return exporters ? null : pod;
    }

    @Nullable
    String ofWorkload(LabelRole meaning, Map<String, String> series) {
        for (String label : exporter.labels(meaning)) {
            String value = series.getOrDefault(renamed(label), series.get(label));
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** The labels that all cards of a target share. */
    Map<String, String> ofScrape(Map<String, String> series, ScrapeTargets targets) {
        Map<String, String> labels = new HashMap<>();
        series.forEach((name, value) -> {
            if (!notOfTheScrape.contains(name)) {
                labels.put(name, value);
            }
        });
        if (pod(series, targets) != null) {
            for (LabelRole meaning : WORKLOAD) {
                for (String name : exporter.labels(meaning)) {
                    if (series.containsKey(name)) {
                        if (!series.containsKey(renamed(name))) {
                            labels.remove(name);
                        }
                        break;
                    }
                }
            }
        }
        return labels;
    }

    private String renamed(String label) {
        return renamedLabels.computeIfAbsent(label, RENAMED::concat);
    }

    private Set<String> names(LabelRole... meanings) {
        Set<String> names = new LinkedHashSet<>();
        Arrays.stream(meanings).map(exporter::labels).forEach(names::addAll);
        return names;
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost") || host.startsWith("localhost.") || host.equals("127.0.0.1");
    }
}
