package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.demo.plan.Noise;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds the parts that all manifests share. */
final class Manifests {
    static final String GPU = "nvidia.com/gpu";
    static final String GPU_MEMORY = "aliyun.com/gpu-mem";

    private Manifests() {}

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    static ObjectNode of(String apiVersion, String kind, String namespace, String name, Map<String, String> labels) {
        ObjectNode object = object().put("apiVersion", apiVersion).put("kind", kind);
        ObjectNode meta = object.putObject("metadata").put("name", name);
        if (!namespace.isEmpty()) {
            meta.put("namespace", namespace);
        }
        new TreeMap<>(labels).forEach(meta.putObject("labels")::put);
        return object;
    }

    /** A pod template of one container, whose requests are its limits. */
    static ObjectNode template(Map<String, String> labels, String container, String image, Map<String, String> limits) {
        ObjectNode template = object();
        new TreeMap<>(labels).forEach(template.withObject("/metadata/labels")::put);
        ObjectNode main = template.withArray("/spec/containers")
                .addObject()
                .put("name", container)
                .put("image", image);
        new TreeMap<>(limits).forEach(main.withObject("/resources/limits")::put);
        main.withObject("/resources")
                .set("requests", main.at("/resources/limits").deepCopy());
        return template;
    }

    static ObjectNode condition(ObjectNode object, String type, boolean holds, long since) {
        return object.withArray("/status/conditions")
                .addObject()
                .put("type", type)
                .put("status", holds ? "True" : "False")
                .put("lastTransitionTime", time(since));
    }

    /** The ConfigMap in which arena lists what it made. */
    static ObjectNode ledger(String namespace, String name, List<? extends JsonNode> made) {
        ObjectNode map = of("v1", "ConfigMap", namespace, name, Map.of("createdBy", "arena"));
        map.putObject("data")
                .put("app", made.stream().map(Manifests::ledgerLine).collect(Collectors.joining("\n")));
        return map;
    }

    static String time(long seconds) {
        return Instant.ofEpochSecond(seconds).toString();
    }

    /** A suffix of the given length that looks random, and is the same at each start. */
    static String letters(String seed, int count) {
        return Long.toString(Noise.hash(seed.hashCode(), count) >>> 1 | 1L << 62, 36)
                .substring(13 - count);
    }

    private static String ledgerLine(JsonNode object) {
        String version = object.path("apiVersion").asText();
        String group = version.contains("/") ? "." + version.substring(0, version.indexOf('/')) : "";
        return object.path("kind").asText().toLowerCase(Locale.ROOT) + group + "/"
                + object.at("/metadata/name").asText();
    }
}
