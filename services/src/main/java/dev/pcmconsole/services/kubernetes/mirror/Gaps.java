package dev.pcmconsole.services.kubernetes.mirror;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Names what a mirror lacks: as a problem where something failed, and as a note where it is only not there. */
public record Gaps(List<Message> problems, List<Message> notes) {
    /** A user who is limited to some namespaces is not expected to see nodes. */
    static Gaps of(List<Feed<?>> feeds, boolean limited) {
        Gaps gaps = new Gaps(new ArrayList<>(), new ArrayList<>());
        Set<String> forbidden = new LinkedHashSet<>();
        Set<String> missing = new LinkedHashSet<>();
        Set<String> polled = new LinkedHashSet<>();
        for (Feed<?> feed : feeds) {
            Query<?> query = feed.query();
            SourceException failure = feed.failure();
            if (failure == null) {
                feed.store().problem().ifPresent(gaps.problems::add);
                if (!feed.mayWatch()) {
                    polled.add(query.label());
                }
            } else if (Refusal.is(failure, 404) && query.kind().custom()) {
                missing.add(query.kind().resource());
            } else if (!Refusal.is(failure, 403)) {
                gaps.problems.add(Message.of("kubernetes.listFailed", query.label(), failure.reason()));
            } else if (limited && query.kind() == ApiKind.NODE) {
                gaps.notes.add(Message.of("kubernetes.noNodes"));
            } else {
                forbidden.add(query.label());
            }
        }
        name(gaps.problems, "kubernetes.forbidden", forbidden);
        name(gaps.notes, "kubernetes.notInstalled", missing);
        name(gaps.notes, "kubernetes.polled", polled);
        return gaps;
    }

    private static void name(List<Message> messages, String key, Set<String> resources) {
        if (!resources.isEmpty()) {
            messages.add(Message.of(key, String.join(", ", resources)));
        }
    }
}
