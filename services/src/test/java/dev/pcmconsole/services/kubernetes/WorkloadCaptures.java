package dev.pcmconsole.services.kubernetes;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads the captured workloads into a real API server that has no controllers. */
final class WorkloadCaptures {
    static final Path FOLDER = Path.of(System.getProperty("pcm.shared"), "captures/kubernetes-workloads");
    private static final String DEFINITIONS = "apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    private static final Pattern UID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final RealKubernetes api;
    /** The server gives each object a new uid, so every mention of the captured one is rewritten. */
    private final Map<String, String> uids = new HashMap<>();

    private final Map<String, String> plurals = new HashMap<>();

    private WorkloadCaptures(RealKubernetes api) {
        this.api = api;
    }

    /** With Kueue's objects as {@code v1beta2}. */
    static WorkloadCaptures load(RealKubernetes api) throws IOException {
        WorkloadCaptures captures = new WorkloadCaptures(api);
        try (Stream<Path> files = Files.list(FOLDER.resolve("crds"))) {
            for (Path file : files.toList()) {
                captures.define(file);
            }
        }
        captures.create(items(FOLDER.resolve("objects.json")));
        return captures;
    }

    /** Takes Kueue out, and puts in its place a release that has only {@code v1beta1}, with the same objects. */
    void useOlderKueue() throws IOException {
        List<String> newer = items(FOLDER.resolve("crds/kueue.json")).stream()
                .map(definition ->
                        DEFINITIONS + "/" + definition.at("/metadata/name").asText())
                .toList();
        newer.forEach(api::delete);
        await().atMost(Duration.ofMinutes(1)).until(() -> newer.stream().noneMatch(api::exists));
        define(FOLDER.resolve("kueue-v1beta1/crds.json"));
        create(items(FOLDER.resolve("kueue-v1beta1/objects.json")));
    }

    private void define(Path file) throws IOException {
        for (JsonNode definition : items(file)) {
            if (!api.exists(DEFINITIONS + "/" + definition.at("/metadata/name").asText())) {
                api.create(DEFINITIONS, definition);
            }
            plurals.put(
                    definition.at("/spec/names/kind").asText(),
                    definition.at("/spec/names/plural").asText());
        }
    }

    /** Owners come before what they own. Statuses come last, since a claim's names pods that are made after it. */
    private void create(List<JsonNode> objects) throws IOException {
        Map<String, JsonNode> statuses = new LinkedHashMap<>();
        Set<String> served = new HashSet<>();
        for (JsonNode captured : objects) {
            ObjectNode object = renewed(captured);
            object.withObject("/metadata").remove(List.of("uid", "resourceVersion"));
            String version = object.path("apiVersion").asText();
            String kind = object.path("kind").asText();
            String namespace = object.at("/metadata/namespace").asText();
            String list = (version.contains("/") ? "apis/" : "api/") + version
                    + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/"
                    + plurals.getOrDefault(kind, Names.lower(kind) + (kind.endsWith("s") ? "es" : "s"));
            if (version.equals("batch/v1") && kind.equals("Job")) {
                // The server makes these from the new uid.
                object.withObject("/spec").remove("selector");
                Stream.of("/metadata/labels", "/spec/template/metadata/labels")
                        .forEach(labels -> object.withObject(labels)
                                .remove(List.of("controller-uid", "batch.kubernetes.io/controller-uid")));
            }
            if (served.add(list)) {
                await().pollDelay(Duration.ZERO).until(() -> api.exists(list));
            }
            JsonNode made = api.create(list, object);
            uids.put(
                    captured.at("/metadata/uid").asText(),
                    made.at("/metadata/uid").asText());
            if (!captured.path("status").isEmpty() && !made.path("status").equals(object.path("status"))) {
                statuses.put(list + "/" + made.at("/metadata/name").asText() + "/status", captured.path("status"));
            }
        }
        for (Map.Entry<String, JsonNode> each : statuses.entrySet()) {
            ObjectNode status = renewed(each.getValue());
            status.findParents("observedGeneration").forEach(part -> ((ObjectNode) part).put("observedGeneration", 1));
            api.patch(each.getKey(), Json.MAPPER.createObjectNode().<JsonNode>set("status", status));
        }
    }

    private ObjectNode renewed(JsonNode value) throws IOException {
        return (ObjectNode) Json.MAPPER.readTree(
                UID.matcher(value.toString()).replaceAll(old -> uids.getOrDefault(old.group(), old.group())));
    }

    private static List<JsonNode> items(Path file) throws IOException {
        return Json.MAPPER.readTree(file.toFile()).path("items").valueStream().toList();
    }
}
