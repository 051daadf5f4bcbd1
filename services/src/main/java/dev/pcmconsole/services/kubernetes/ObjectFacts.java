package dev.pcmconsole.services.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.TrainingRecord;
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
    private static final int MOST_PODS = 8;
    private static final int MOST_EVENTS = 40;

    private ObjectFacts() {}

    static List<Fact> of(ApiServer server, Ref root, Snapshot cluster) throws SourceException {
        JsonNode object = server.require(root);
        object.withObject("/metadata").remove("managedFields");
        // It repeats the whole object as one text, environment values included.
        object.withObject("/metadata/annotations").remove("kubectl.kubernetes.io/last-applied-configuration");
        JobKey job = JobKey.of(object);
        String training = TrainingRecord.keyOf(root);
        List<String> subjects = Stream.concat(
                        Stream.of(root.name()),
                        cluster.pods().stream()
                                .filter(pod ->
                                        (job != null && job.equals(pod.job())) || training.equals(pod.training()))
                                .sorted(Comparator.comparing(PodRecord::ready))
                                .limit(MOST_PODS)
                                .map(PodRecord::name))
                .toList();
        return Stream.concat(events(server, root.namespace(), subjects).stream(), Json.facts(object).stream())
                .toList();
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
