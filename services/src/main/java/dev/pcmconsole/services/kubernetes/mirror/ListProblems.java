package dev.pcmconsole.services.kubernetes.mirror;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a mirror lacks. A list that failed is a problem. A kind that is not installed, or that the user can do without, is only a note. */
public record ListProblems(List<Message> problems, List<Message> notes) {
    /** The source is partial for a user who may not list one of these. */
    private static final Set<ApiKind> NEEDED = EnumSet.of(
            ApiKind.POD,
            ApiKind.SERVICE,
            ApiKind.NODE,
            ApiKind.EVENT,
            ApiKind.QUOTA,
            ApiKind.DEPLOYMENT,
            ApiKind.KSERVE,
            ApiKind.LEADER_WORKER_SET,
            ApiKind.VIRTUAL_SERVICE,
            ApiKind.TF_JOB,
            ApiKind.PYTORCH_JOB,
            ApiKind.MPI_JOB);

    /** A user who is limited to some namespaces is not expected to see nodes, or their devices. */
    static ListProblems of(List<WatchedList<?>> lists, boolean limited) {
        ListProblems found = new ListProblems(new ArrayList<>(), new ArrayList<>());
        Set<String> forbidden = new LinkedHashSet<>();
        Set<String> missing = new LinkedHashSet<>();
        Map<String, Set<String>> wouldShow = new TreeMap<>();
        Set<String> polled = new LinkedHashSet<>();
        for (WatchedList<?> list : lists) {
            Query<?> query = list.query();
            SourceException failure = list.failure();
            if (failure == null) {
                list.store().problem().ifPresent(found.problems::add);
                if (!list.mayWatch()) {
                    polled.add(query.label());
                }
            } else if (Refusal.is(failure, 404) && (query.needs().custom() || !NEEDED.contains(query.kind()))) {
                // Most clusters lack most of the other kinds, so naming those would say nothing.
                if (NEEDED.contains(query.needs())) {
                    missing.add(query.kind().resource());
                }
            } else if (!Refusal.is(failure, 403)) {
                found.problems.add(Message.of("kubernetes.listFailed", query.label(), failure.reason()));
            } else if (limited && query.kind() == ApiKind.NODE) {
                found.notes.add(Message.of("kubernetes.noNodes"));
            } else if (NEEDED.contains(query.kind())) {
                forbidden.add(query.label());
            } else if (!limited || query.kind() != ApiKind.RESOURCE_SLICE) {
                wouldShow
                        .computeIfAbsent(gain(query.kind()), key -> new LinkedHashSet<>())
                        .add(query.kind().resource());
            }
        }
        name(found.problems, "kubernetes.forbidden", forbidden);
        name(found.notes, "kubernetes.notInstalled", missing);
        name(found.notes, "kubernetes.polled", polled);
        wouldShow.forEach((key, resources) -> name(found.notes, key, resources));
        return found;
    }

    /** The key of the text that says what the right to list a kind would add. */
    private static String gain(ApiKind kind) {
        return switch (kind) {
            case RESOURCE_CLAIM, RESOURCE_CLAIM_TEMPLATE, RESOURCE_SLICE -> "kubernetes.wouldShow.claims";
            case CLUSTER_QUEUE, COHORT, LOCAL_QUEUE, KUEUE_WORKLOAD, VOLCANO_QUEUE, POD_GROUP ->
                "kubernetes.wouldShow.queues";
            default -> "kubernetes.wouldShow.workloads";
        };
    }

    private static void name(List<Message> messages, String key, Set<String> resources) {
        if (!resources.isEmpty()) {
            messages.add(Message.of(key, String.join(", ", resources)));
        }
    }
}
