package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A cluster's events, by what they are about. */
final class Events {
    private static final int MOST_WARNINGS = 8;
    private static final Comparator<Warning> NEWEST_FIRST =
            Comparator.comparing(Warning::time, Comparator.nullsLast(Comparator.reverseOrder()));

    private record Subject(String namespace, String name) {}

    private final Map<Subject, List<EventRecord>> bySubject;

    Events(List<EventRecord> events) {
        bySubject = Groups.by(
                events, event -> new Subject(event.namespace(), event.warning().subject()));
    }

    /** {@code subject} is {@code Kind/name}. */
    Stream<Warning> about(String namespace, String subject) {
        return bySubject.getOrDefault(new Subject(namespace, subject), List.of()).stream()
                .map(EventRecord::warning);
    }

    /** The newest about a top, or about anything under it. */
    List<Warning> of(Tree tree, List<PodRecord> pods) {
        if (bySubject.isEmpty()) {
            return List.of();
        }
        Ref top = tree.top.ref();
        return Stream.concat(
                        Stream.of(tree.top.title() + "/" + top.name()),
                        Stream.<Owned>concat(tree.members.stream(), pods.stream())
                                .map(object -> object.ref().kind().title() + "/"
                                        + object.ref().name()))
                .flatMap(subject -> about(top.namespace(), subject))
                .distinct()
                .sorted(NEWEST_FIRST)
                .limit(MOST_WARNINGS)
                .toList();
    }
}
