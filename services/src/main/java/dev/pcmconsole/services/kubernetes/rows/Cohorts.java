package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.KueueRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what a ClusterQueue can get of one resource from its cohort, and from the cohorts above that. */
final class Cohorts {
    private static final int DEEPEST = 10;

    /** A ClusterQueue, or a cohort, which need not exist as an object. */
    private static final class Member {
        private final List<Member> children = new ArrayList<>();
        private KueueRecord.Allowance own = KueueRecord.Allowance.NONE;
        private @Nullable Member parent;
        /** Its own quota, and what its children lend. */
        private double quota;
        /** What is reserved of that. */
        private double reserved;

        /** The part of its quota that it does not lend. */
        double kept() {
            return Math.max(0, quota - own.lendingLimit());
        }
    }

    private final Map<String, Member> cohorts = new HashMap<>();
    private final Map<Ref, Member> queues = new HashMap<>();

    Cohorts(List<KueueRecord> records, KueueRecord.Flavored resource) {
        for (KueueRecord record : records) {
            Member member = record.ref().kind() == ApiKind.COHORT
                    ? cohort(record.ref().name())
                    : queues.computeIfAbsent(record.ref(), ref -> new Member());
            member.own = record.quota().getOrDefault(resource, KueueRecord.Allowance.NONE);
            member.quota = member.own.nominal();
            member.reserved = member.own.reserved();
            if (record.cohort() != null) {
                member.parent = cohort(record.cohort());
                member.parent.children.add(member);
            }
        }
        // Cohorts that form a circle have no root, and Kueue admits nothing there.
        cohorts.values().stream().filter(cohort -> cohort.parent == null).forEach(root -> addUp(root, 0));
    }

    /** The most that it could use if no other queue used anything. */
    double ceiling(KueueRecord queue) {
        return available(requireNonNull(queues.get(queue.ref())), false, 0);
    }

    /** What it could take now, without preempting. */
    double free(KueueRecord queue) {
        return Math.max(0, available(requireNonNull(queues.get(queue.ref())), true, 0));
    }

    private Member cohort(String name) {
        return cohorts.computeIfAbsent(name, unseen -> new Member());
    }

    private static void addUp(Member cohort, int depth) {
        for (Member child : depth < DEEPEST ? cohort.children : List.<Member>of()) {
            addUp(child, depth + 1);
            cohort.quota += child.quota - child.kept();
            cohort.reserved += Math.max(0, child.reserved - child.kept());
        }
    }

    private static double available(Member member, boolean now, int depth) {
        double reserved = now ? member.reserved : 0;
        if (member.parent == null || depth == DEEPEST) {
            return member.quota - reserved;
        }
        double shared = Math.max(0, member.kept() - reserved) + available(member.parent, now, depth + 1);
        return Math.min(shared, member.quota + member.own.borrowingLimit() - reserved);
    }
}
