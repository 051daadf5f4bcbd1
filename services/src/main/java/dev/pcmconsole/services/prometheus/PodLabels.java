package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.serving.InferenceServer;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads from the labels of an inference server's series which pod they come from, and by which scrape. */
record PodLabels(InferenceServer server, Map<String, String> labels) {
    /** The names of the two labels that hold a pod's namespace and name. */
    record Pair(String namespace, String pod) {}

    private static final List<Pair> OF_SCRAPES =
            List.of(new Pair("namespace", "pod"), new Pair("kubernetes_namespace", "kubernetes_pod_name"));
    private static final List<Pair> OF_KNATIVE =
            List.of(new Pair("k8s_namespace_name", "k8s_pod_name"), new Pair("namespace_name", "pod_name"));

    /** These divide a pod's figure into parts. Any other such label only costs room, since its parts are added later. */
    private static final Set<String> OF_PARTS = Set.of(
            "__name__",
            "le",
            "engine",
            "engine_type",
            "finished_reason",
            "handler",
            "method",
            "status",
            "status_code",
            "err",
            "reason",
            "version",
            "priority",
            "response_code",
            "response_code_class",
            "http_response_status_code",
            "kv_cache_block_type");

    /** Series of one pod that differ in one of these, or in their port, count the same requests. */
    private static final List<String> OF_TARGETS = List.of(
            "job", "exported_job", "service", "endpoint", "container", "prometheus", "prometheus_replica", "replica");

    static PodLabels of(InferenceServer server, Map<String, String> series) {
        Map<String, String> kept = new HashMap<>(series);
        // SGLang gives the path of a request the label that the Prometheus Operator uses for a port's name.
        kept.entrySet()
                .removeIf(label -> OF_PARTS.contains(label.getKey())
                        || label.getKey().endsWith("_rank")
                        || (label.getKey().endsWith("endpoint")
                                && label.getValue().startsWith("/")));
        return new PodLabels(server, kept);
    }

    /** Knative names its own pod, which is right even where the scrape names a collector. */
    Optional<Pair> pair() {
        return (server == InferenceServer.KNATIVE
                        ? Stream.of(OF_KNATIVE, OF_SCRAPES)
                        : Stream.of(OF_SCRAPES, OF_KNATIVE))
                .flatMap(List::stream)
                .map(pair -> new Pair(original(pair.namespace()), original(pair.pod())))
                .filter(pair -> labels.containsKey(pair.namespace()) && labels.containsKey(pair.pod()))
                .findFirst();
    }

    String addressLabel() {
        return original("instance");
    }

    String host() {
        return address().replaceFirst(":\\d+$", "").replaceAll("[\\[\\]]", "");
    }

    /** {@code namespace/name}, or else the address. */
    String pod() {
        return pair().map(pair -> labels.get(pair.namespace()) + "/" + labels.get(pair.pod()))
                .orElseGet(this::host);
    }

    /** Figures that say only whose they are. The prefix is how the server's names are spelt. */
    PodMetricsBuilder identity(String prefix) {
        Optional<Pair> pair = pair();
        boolean namesModels = server != InferenceServer.TGI && server != InferenceServer.KNATIVE;
        String port = address().substring(address().lastIndexOf(':') + 1);
        return PodMetricsBuilder.builder()
                .server(server)
                .namespace(pair.map(names -> labels.get(names.namespace())).orElse(null))
                .pod(pair.map(names -> labels.get(names.pod())).orElseGet(this::host))
                .model(namesModels ? labels.getOrDefault("model_name", labels.getOrDefault("model", "")) : "")
                .scrape(Stream.concat(
                                OF_TARGETS.stream().map(label -> labels.getOrDefault(label, "")),
                                Stream.of(port, prefix))
                        .collect(Collectors.joining("/")))
                .labels(labels);
    }

    /** Matchers for these pods and their predecessors, in series that are labelled as this one is. */
    String matchers(List<PodMetrics> pods, Map<String, String> selector) {
        String own = pair().map(pair -> equal(pair.namespace(), labels.getOrDefault(pair.namespace(), "")) + ","
                        + anyOf(pair.pod(), pods.stream().map(pod -> PodMetrics.siblingsOf(pod.pod()))))
                .orElseGet(() -> anyOf(
                        addressLabel(),
                        pods.stream()
                                .map(pod -> new PodLabels(server, pod.labels()).host())
                                .map(host -> "[[]?" + host.replaceAll("[^\\w:-]", "[.]") + "]?:[0-9]+")));
        return Stream.concat(
                        Stream.of(own),
                        selector.entrySet().stream().map(label -> equal(label.getKey(), label.getValue())))
                .collect(Collectors.joining(","));
    }

    private String address() {
        return labels.getOrDefault(addressLabel(), "");
    }

    /** A server that scrapes a collector renames the labels that clash with its own. */
    private String original(String label) {
        return labels.containsKey("exported_" + label) ? "exported_" + label : label;
    }

    private static String equal(String label, String value) {
        return label + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    private static String anyOf(String label, Stream<String> patterns) {
        return patterns.distinct().collect(Collectors.joining("|", label + "=~\"", "\""));
    }
}
