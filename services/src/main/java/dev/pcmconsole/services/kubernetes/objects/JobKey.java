package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.source.Repeats;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What joins the objects of a serving job.
 *
 * @param version null for KServe, whose objects have no such label
 */
public record JobKey(
        String namespace,
        ServingType type,
        String name,
        @Nullable String version) {
    private static final Map<String, ServingType> TYPES = Stream.of(ServingType.values())
            .filter(ServingType::fromArena)
            .collect(Collectors.toUnmodifiableMap(ServingType::label, type -> type));

    /** Null for an object that is no part of a serving job. */
    public static @Nullable JobKey of(JsonNode object) {
        JsonNode labels = object.path("metadata").path("labels");
        ServingType type = TYPES.get(labels.path("servingType").asText());
        String name = Attributes.shared(labels.path("servingName"));
        if (type == null || name == null) {
            return null;
        }
        String version = type == ServingType.KSERVE ? null : Attributes.shared(labels.path("servingVersion"));
        return Repeats.shared(
                new JobKey(object.path("metadata").path("namespace").asText().intern(), type, name, version));
    }
}
