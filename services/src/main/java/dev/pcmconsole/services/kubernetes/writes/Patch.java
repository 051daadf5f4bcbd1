package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;

/** A JSON patch that sets a few fields of one object, and leaves the rest alone. */
final class Patch {
    private final JsonNode object;
    private final ArrayNode steps = Json.MAPPER.createArrayNode();
    private final JsonNode result;

    /** The patch fails if another object has taken this one's name. */
    Patch(JsonNode object) {
        this.object = object;
        result = object.deepCopy();
        expect("/metadata/uid");
    }

    JsonNode object() {
        return object;
    }

    /** Makes the patch fail if the value there is no longer what was read. */
    Patch expect(String pointer) {
        steps.addObject().put("op", "test").put("path", pointer).set("value", object.at(pointer));
        return this;
    }

    Patch set(String pointer, int value) {
        return set(pointer, IntNode.valueOf(value));
    }

    Patch set(String pointer, String value) {
        return set(pointer, TextNode.valueOf(value));
    }

    /**
     * Also creates any missing parent of the field. The patch then tests the resource version, so that it cannot
     * replace a parent that someone else has just made.
     */
    Patch set(String pointer, JsonNode value) {
        JsonPointer place = JsonPointer.compile(pointer);
        if (result.at(place).equals(value)) {
            return this;
        }
        String parent = place.head().toString();
        if (result.at(parent).isMissingNode() || result.at(parent).isNull()) {
            expect("/metadata/resourceVersion");
            set(parent, Json.MAPPER.createObjectNode());
        }
        result.withObject(place.head()).set(place.last().getMatchingProperty(), value.deepCopy());
        steps.addObject().put("op", "add").put("path", pointer).set("value", value);
        return this;
    }

    Patch remove(String pointer) {
        JsonPointer place = JsonPointer.compile(pointer);
        if (!result.at(place).isMissingNode()) {
            result.withObject(place.head()).remove(place.last().getMatchingProperty());
            steps.addObject().put("op", "remove").put("path", pointer);
        }
        return this;
    }

    /** Whether the object already is as it should be. */
    boolean isEmpty() {
        return result.equals(object);
    }

    void send(ApiServer server, Ref ref) throws SourceException {
        if (isEmpty()) {
            return;
        }
        try {
            server.write("PATCH", server.path(ref), ApiServer.JSON_PATCH, steps);
        } catch (Refusal e) {
            if (e.says("unknown field")) {
                throw SourceException.error(
                        Message.of("kubeaction.unknownField", ref.kind().title()));
            }
            // The server does not say which test failed, or even that one did.
            if (Refusal.is(e, 422)
                    && !server.require(ref)
                            .at("/metadata/resourceVersion")
                            .equals(object.at("/metadata/resourceVersion"))) {
                throw SourceException.error(Message.of("kubernetes.changedMeanwhile", ref.label()));
            }
            throw e;
        }
    }
}
