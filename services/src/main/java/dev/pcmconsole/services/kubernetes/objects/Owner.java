package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.Repeats;
import org.jspecify.annotations.Nullable;

/**
 * An object as an owner reference names it.
 *
 * @param ref has no uid where only a label names the owner
 * @param title its kind, which {@code ref} does not give for one that the console does not know
 */
public record Owner(Ref ref, String apiVersion, String title) {
    public static Owner named(Ref ref) {
        return new Owner(ref, ref.kind().usualApiVersion(), ref.kind().title());
    }

    /** Null for an object that nothing controls. A static pod names its node, which is no workload. */
    public static @Nullable Owner controllerOf(JsonNode object) {
        for (JsonNode reference : object.path("metadata").path("ownerReferences")) {
            if (reference.path("controller").asBoolean()) {
                Owner owner = of(object, reference);
                return owner.ref.kind() == ApiKind.NODE ? null : Repeats.shared(owner);
            }
        }
        return null;
    }

    /** The texts are shared, since all pods of one owner repeat them. */
    static Owner of(JsonNode object, JsonNode reference) {
        String apiVersion = reference.path("apiVersion").asText().intern();
        String title = reference.path("kind").asText().intern();
        return new Owner(
                new Ref(
                        ApiKind.of(apiVersion, title),
                        object.path("metadata").path("namespace").asText().intern(),
                        reference.path("name").asText().intern(),
                        reference.path("uid").asText().intern()),
                apiVersion,
                title);
    }
}
