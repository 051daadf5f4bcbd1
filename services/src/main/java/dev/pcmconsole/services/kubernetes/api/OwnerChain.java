package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.services.source.SourceException;
import java.util.HashMap;
import java.util.Map;

/** Follows pods to what controls them, as the server has it now. It reads each object once. */
public final class OwnerChain {
    private static final int MOST_STEPS = 10;

    private final ApiServer server;
    private final Map<Ref, JsonNode> read = new HashMap<>();

    public OwnerChain(ApiServer server) {
        this.server = server;
    }

    /** The owner reference that is marked as the controller, or a missing node. */
    public static JsonNode referenceOf(JsonNode object) {
        return object.at("/metadata/ownerReferences")
                .valueStream()
                .filter(reference -> reference.path("controller").asBoolean())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** The controller itself, or a missing node if there is none or it cannot be read. */
    public JsonNode of(JsonNode object) throws SourceException {
        JsonNode reference = referenceOf(object);
        ApiKind kind = ApiKind.of(
                reference.path("apiVersion").asText(), reference.path("kind").asText());
        if (kind == ApiKind.OTHER) {
            return MissingNode.getInstance();
        }
        Ref ref = new Ref(
                kind,
                object.at("/metadata/namespace").asText(),
                reference.path("name").asText(),
                reference.path("uid").asText());
        JsonNode found = read.get(ref);
        if (found == null) {
            found = find(ref);
            read.put(ref, found);
        }
        return found;
    }

    /** The reference to the highest controller that can be told, or a missing node for a bare pod. */
    public JsonNode topOf(JsonNode pod) throws SourceException {
        JsonNode object = pod;
        for (int step = 1; step < MOST_STEPS && !referenceOf(of(object)).isMissingNode(); step++) {
            object = of(object);
        }
        return referenceOf(object);
    }

    private JsonNode find(Ref ref) throws SourceException {
        try {
            return server.find(ref)
                    .filter(found -> Ref.of(ref.kind(), found).equals(ref))
                    .orElse(MissingNode.getInstance());
        } catch (Refusal unreadable) {
            return MissingNode.getInstance();
        }
    }
}
