package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Origin;

/**
 * Names one object.
 *
 * @param namespace empty for a node
 * @param uid tells it from an earlier or later object of the same name; empty where any will do
 */
public record Ref(ApiKind kind, String namespace, String name, String uid) {
    public static Ref of(ApiKind kind, JsonNode object) {
        JsonNode meta = object.path("metadata");
        return new Ref(
                kind,
                meta.path("namespace").asText().intern(),
                meta.path("name").asText(),
                meta.path("uid").asText());
    }

    public static Ref of(Origin origin) {
        return parse(origin.ref());
    }

    public static Ref parse(String text) {
        String[] parts = text.split("/", 4);
        return new Ref(ApiKind.valueOf(parts[0]), parts[1], parts[2], parts[3]);
    }

    public String text() {
        return kind + "/" + namespace + "/" + name + "/" + uid;
    }

    /** Another object in the same namespace, with any uid. */
    public Ref beside(ApiKind otherKind, String otherName) {
        return new Ref(otherKind, namespace, otherName, "");
    }

    public String label() {
        return kind.title() + " " + name;
    }
}
