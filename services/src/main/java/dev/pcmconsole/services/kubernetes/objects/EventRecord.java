package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.secret.Masking;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;

/** What is kept of an event. */
public record EventRecord(String namespace, Warning warning) {
    public static EventRecord of(JsonNode event) {
        JsonNode subject = event.path("involvedObject");
        Instant time = Stream.of(
                        "/series/lastObservedTime", "/lastTimestamp", "/eventTime", "/metadata/creationTimestamp")
                .map(path -> Attributes.time(event.at(path)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new EventRecord(
                event.at("/metadata/namespace").asText().intern(),
                new Warning(
                        time,
                        subject.path("kind").asText() + "/"
                                + subject.path("name").asText(),
                        event.path("reason").asText().intern(),
                        Masking.excerpt(event.path("message").asText()),
                        Math.max(
                                1,
                                Math.max(
                                        event.path("count").asLong(),
                                        event.at("/series/count").asLong()))));
    }
}
