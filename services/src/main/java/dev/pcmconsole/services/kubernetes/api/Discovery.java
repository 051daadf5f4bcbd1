package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.services.source.SourceException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the version in which a server has a custom kind. A list cannot tell: it gets a 404 for a version that is not
 * served, and a 403 without the right to list, whether or not the kind is installed. Any user may read discovery.
 */
final class Discovery {
    private final ApiServer server;
    private final Map<String, JsonNode> answers = new HashMap<>();
    private final Map<ApiKind, String> found = new EnumMap<>(ApiKind.class);

    Discovery(ApiServer server) {
        this.server = server;
    }

    /** Empty if the kind is not installed. Where discovery cannot be read, it is the version last found, else the usual one. */
    synchronized Optional<String> apiVersion(ApiKind kind) {
        Optional<String> guess = Optional.of(found.getOrDefault(kind, kind.usualApiVersion()));
        JsonNode groups = ask("apis").path("groups");
        if (!groups.isArray()) {
            return guess;
        }
        // The usual version comes first, since its fields are known. The others keep the server's order of preference.
        List<String> versions = groups.valueStream()
                .filter(group -> group.path("name").asText().equals(kind.group()))
                .flatMap(group -> group.path("versions").valueStream())
                .map(version -> version.path("version").asText())
                .filter(version -> version.matches("[a-z0-9-]+"))
                .map(version -> kind.group() + "/" + version)
                .sorted(Comparator.comparing(version -> !version.equals(kind.usualApiVersion())))
                .toList();
        // The kinds of one group need not have the same versions.
        boolean unsure = false;
        for (String version : versions) {
            JsonNode resources = ask("apis/" + version).path("resources");
            if (resources
                    .valueStream()
                    .anyMatch(each -> each.path("name").asText().equals(kind.plural()))) {
                found.put(kind, version);
                return Optional.of(version);
            }
            unsure |= !resources.isArray();
        }
        return unsure ? guess : Optional.empty();
    }

    synchronized void forget() {
        answers.clear();
    }

    private JsonNode ask(String path) {
        return answers.computeIfAbsent(path, unasked -> {
            try {
                return server.tree(path, Map.of());
            } catch (SourceException e) {
                // The call that needed the version reports any fault that lasts.
                return MissingNode.getInstance();
            }
        });
    }
}
