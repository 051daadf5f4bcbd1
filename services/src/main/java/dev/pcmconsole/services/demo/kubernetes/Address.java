package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;

/**
 * Where an object is, or with an empty name, a list.
 *
 * @param api such as {@code api/v1} or {@code apis/apps/v1}
 * @param namespace empty for a node, or for a list over all namespaces
 */
record Address(String api, String plural, String namespace, String name) {
    /** The address of an object, by its own fields. */
    static Address of(JsonNode object) {
        String version = object.path("apiVersion").asText();
        return new Address(
                (version.contains("/") ? "apis/" : "api/") + version,
                object.path("kind").asText().toLowerCase(Locale.ROOT) + "s",
                object.at("/metadata/namespace").asText(),
                object.at("/metadata/name").asText());
    }

    static Address pod(String namespace, String name) {
        return new Address("api/v1", "pods", namespace, name);
    }

    String resource() {
        return api + "/" + plural;
    }

    String key() {
        return namespace + "/" + name;
    }
}
