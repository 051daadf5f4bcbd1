package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a queue of Volcano.
 *
 * @param capability the most that it may use; a resource that it does not name has no limit
 * @param deserved its fair share, or else what it is guaranteed
 */
public record VolcanoQueueRecord(
        Ref ref,
        @Nullable String parent,
        @Nullable String state,
        Amounts capability,
        Amounts deserved,
        Amounts allocated) {
    public static VolcanoQueueRecord of(JsonNode queue) {
        JsonNode spec = queue.path("spec");
        return new VolcanoQueueRecord(
                Ref.of(ApiKind.VOLCANO_QUEUE, queue),
                Attributes.text(spec.path("parent")),
                Attributes.text(queue.at("/status/state")),
                Amounts.of(spec.path("capability")),
                Amounts.of(spec.has("deserved") ? spec.path("deserved") : spec.at("/guarantee/resource")),
                Amounts.of(queue.at("/status/allocated")));
    }
}
