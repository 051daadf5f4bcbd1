package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The pods of each node, from round to round. Those that have ended are left in, since to tell would take a look at each. */
final class PodsByNode {
    private List<PodRecord> pods = List.of();
    private Map<String, List<PodRecord>> groups = new HashMap<>();

    /** A node whose pods did not change keeps its list, and the list of one whose pods did is a new one. */
    Map<String, List<PodRecord>> follow(List<PodRecord> next) {
        if (!replaced(next)) {
            groups = Groups.by(next, PodRecord::node);
        }
        pods = next;
        return groups;
    }

    /** Fails if a pod has come, gone or been placed. */
    private boolean replaced(List<PodRecord> next) {
        if (pods.size() != next.size()) {
            return false;
        }
        for (int i : Groups.differing(pods, next)) {
            PodRecord old = pods.get(i);
            PodRecord fresh = next.get(i);
            if (!old.ref().equals(fresh.ref()) || !Objects.equals(old.node(), fresh.node())) {
                return false;
            }
            if (fresh.node() != null) {
                List<PodRecord> own = new ArrayList<>(requireNonNull(groups.get(fresh.node())));
                Collections.replaceAll(own, old, fresh);
                groups.put(fresh.node(), own);
            }
        }
        return true;
    }
}
