package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Association;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Member;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accounts of one cluster, and the users in them. */
final class AccountTree {
    static final String ROOT = "root";

    private final Map<Member, Association> members = new LinkedHashMap<>();
    private final Map<String, List<Association>> children = new HashMap<>();
    private final Map<Member, Set<String>> ownPartitions = new HashMap<>();

    AccountTree(List<Association> associations) {
        for (Association row : associations) {
            Member member = row.member();
            members.put(member, row);
            if (member.user() == null && row.parent() != null) {
                children.computeIfAbsent(row.parent(), name -> new ArrayList<>())
                        .add(row);
            } else if (member.partition() != null) {
                ownPartitions
                        .computeIfAbsent(new Member(member.account(), member.user(), null), key -> new HashSet<>())
                        .add(member.partition());
            }
        }
    }

    Collection<Association> all() {
        return members.values();
    }

    boolean has(@Nullable String account) {
        return account != null && members.containsKey(new Member(account, null, null));
    }

    /** With PrivateData=users, 24.11 gives a user's own associations without the accounts that they are in. */
    boolean lacksAccounts() {
        return members.keySet().stream().anyMatch(member -> member.user() != null && !has(member.account()));
    }

    /** The association that this work is charged to. */
    Optional<Member> of(Applicant who) {
        return Stream.ofNullable(who.tenant())
                .flatMap(account ->
                        Stream.of(new Member(account, who.user(), who.queue()), new Member(account, who.user(), null)))
                .filter(members::containsKey)
                .findFirst();
    }

    /** Whether the account above has the same limit on each user or job, and so has handed it down. */
    boolean inherits(Association row, Rule rule) {
        String above = row.member().user() == null ? row.parent() : row.member().account();
        Association parent = above == null ? null : members.get(new Member(above, null, null));
        return rule.setting().per() != Per.ALL
                && parent != null
                && parent.rules().contains(rule);
    }

    /** The account, and those below it that the rule covers. */
    List<String> coveredBy(String account, Rule rule) {
        Set<String> found = new LinkedHashSet<>(List.of(account));
        Deque<String> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            for (Association child : children.getOrDefault(open.remove(), List.of())) {
                if ((rule.setting().per() == Per.ALL || child.rules().contains(rule))
                        && found.add(child.member().account())) {
                    open.add(child.member().account());
                }
            }
        }
        return found.stream().sorted().toList();
    }

    /** The queues in which a user's jobs are charged to this association; empty for all. */
    List<String> queuesOf(Member member, List<String> all) {
        Set<String> elsewhere = ownPartitions.get(member);
        return member.partition() != null
                ? List.of(member.partition())
                : elsewhere == null
                        ? List.of()
                        : all.stream()
                                .filter(queue -> !elsewhere.contains(queue))
                                .toList();
    }
}
