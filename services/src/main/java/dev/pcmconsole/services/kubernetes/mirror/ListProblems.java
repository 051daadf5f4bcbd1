package dev.pcmconsole.services.kubernetes.mirror;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a mirror lacks. A list that failed is a problem, and a kind that is not installed is only a note. */
public record ListProblems(List<Message> problems, List<Message> notes) {
    /** A user who is limited to some namespaces is not expected to see nodes. */
    static ListProblems of(List<WatchedList<?>> lists, boolean limited) {
        ListProblems found = new ListProblems(new ArrayList<>(), new ArrayList<>());
        Set<String> forbidden = new LinkedHashSet<>();
        Set<String> missing = new LinkedHashSet<>();
        Set<String> polled = new LinkedHashSet<>();
        for (WatchedList<?> list : lists) {
            Query<?> query = list.query();
            SourceException failure = list.failure();
            if (failure == null) {
                list.store().problem().ifPresent(found.problems::add);
                if (!list.mayWatch()) {
                    polled.add(query.label());
                }
            } else if (Refusal.is(failure, 404) && query.kind().custom()) {
                missing.add(query.kind().resource());
            } else if (!Refusal.is(failure, 403)) {
                found.problems.add(Message.of("kubernetes.listFailed", query.label(), failure.reason()));
            } else if (limited && query.kind() == ApiKind.NODE) {
                found.notes.add(Message.of("kubernetes.noNodes"));
            } else {
                forbidden.add(query.label());
            }
        }
        name(found.problems, "kubernetes.forbidden", forbidden);
        name(found.notes, "kubernetes.notInstalled", missing);
        name(found.notes, "kubernetes.polled", polled);
        return found;
    }

    private static void name(List<Message> messages, String key, Set<String> resources) {
        if (!resources.isEmpty()) {
            messages.add(Message.of(key, String.join(", ", resources)));
        }
    }
}
