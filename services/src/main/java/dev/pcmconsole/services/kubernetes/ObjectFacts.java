package dev.pcmconsole.services.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The full record of an object, after the events of it and of its pods. */
final class ObjectFacts {
    private static final int MOST_SUBJECTS = 9;
    private static final int MOST_EVENTS = 40;

    private ObjectFacts() {}

    /** {@code parts} are the objects under the top. */
    static List<Fact> of(ApiServer server, Ref top, List<Ref> parts) throws SourceException {
        List<String> subjects = Stream.concat(Stream.of(top), parts.stream())
                .map(Ref::name)
                .distinct()
                .limit(MOST_SUBJECTS)
                .toList();
        JsonNode object = read(server, top, parts);
        object.withObject("/metadata").remove("managedFields");
        // It repeats the whole object as one text, environment values included.
        object.withObject("/metadata/annotations").remove("kubectl.kubernetes.io/last-applied-configuration");
        return Stream.concat(events(server, top.namespace(), subjects).stream(), Json.facts(object).stream())
                .toList();
    }

    /** For a top that cannot be read, the highest object under it stands in. */
    private static JsonNode read(ApiServer server, Ref top, List<Ref> parts) throws SourceException {
        return server.require(parts.isEmpty() || parts.contains(top) ? top : parts.get(0));
    }

    private static List<Fact> events(ApiServer server, String namespace, List<String> subjects) throws SourceException {
        List<Warning> events = new ArrayList<>();
        try {
            for (String subject : subjects) {
                KubernetesReads.items(server.tree(
                                server.path(ApiKind.EVENT, namespace),
                                Map.of("fieldSelector", "involvedObject.name=" + subject, "limit", "500")))
                        .forEach(event -> events.add(EventRecord.of(event).warning()));
            }
        } catch (Refusal e) {
            return List.of(new Fact("events", "HTTP " + e.code()));
        }
        events.sort(Comparator.comparing(Warning::time, Comparator.nullsLast(Comparator.reverseOrder())));
        return IntStream.range(0, Math.min(MOST_EVENTS, events.size()))
                .mapToObj(i -> {
                    Warning event = events.get(i);
                    return new Fact(
                            "events[" + i + "]",
                            event.time() + " " + event.reason() + " " + event.subject() + ": " + event.message());
                })
                .toList();
    }
}
