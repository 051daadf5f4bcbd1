package dev.pcmconsole.model.quota;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The limits of one participant, and which of them apply to whom. */
public final class Limits {
    public static final Limits NONE = new Limits(List.of());

    private final Map<String, List<QuotaLimit>> byUser = new HashMap<>();
    private final Map<String, List<QuotaLimit>> byTenant = new HashMap<>();
    private final List<QuotaLimit> general = new ArrayList<>();

    /** A limit replaces those of lower rank that bound the same thing. */
    private record Bounded(Per per, String resource) {}

    public Limits(List<QuotaLimit> rows) {
        for (QuotaLimit row : rows) {
            if (row.user() != null) {
                byUser.computeIfAbsent(row.user(), name -> new ArrayList<>()).add(row);
            } else if (row.tenants().isEmpty()) {
                general.add(row);
            } else {
                row.tenants()
                        .forEach(tenant -> byTenant.computeIfAbsent(tenant, name -> new ArrayList<>())
                                .add(row));
            }
        }
    }

    /** The names of the QOS that set any limit. */
    public Stream<String> qosNames() {
        return general.stream()
                .filter(row -> row.scope() == QuotaScope.QOS)
                .map(QuotaLimit::name)
                .distinct();
    }

    /** Those against which that work is added up. */
    public Stream<QuotaLimit> counting(Applicant who) {
        return Stream.of(
                        byUser.getOrDefault(who.user(), List.of()),
                        byTenant.getOrDefault(who.tenant(), List.of()),
                        general)
                .flatMap(List::stream)
                .filter(row -> row.counts(who));
    }

    /**
     * Those that can hold it back, in the order in which Slurm tries them: the queue's QOS, the job's, its user's
     * association, and each account up to the root. A QOS replaces the accounts' limit, even with a looser one.
     */
    public List<QuotaLimit> binding(Applicant who) {
        Set<Bounded> replaced = new HashSet<>();
        List<QuotaLimit> found = new ArrayList<>();
        for (QuotaLimit row : counting(who)
                .filter(row -> !row.unenforced() && !row.selective())
                .sorted(Comparator.comparingInt((QuotaLimit row) -> rank(row, who))
                        .thenComparing(row -> row.user() == null)
                        .thenComparingInt(row -> row.tenants().isEmpty()
                                ? Integer.MAX_VALUE
                                : row.tenants().size()))
                .toList()) {
            Bounded bounded = new Bounded(row.per(), row.resource());
            boolean slurms = row.scope() == QuotaScope.QOS || row.scope() == QuotaScope.ACCOUNT;
            if (!slurms || !replaced.contains(bounded)) {
                found.add(row);
            }
            if (row.scope() == QuotaScope.QOS || (slurms && row.per() != Per.ALL)) {
                replaced.add(bounded);
            }
        }
        return found;
    }

    private static int rank(QuotaLimit row, Applicant who) {
        if (row.scope() != QuotaScope.QOS) {
            return 3;
        }
        return !row.name().equals(who.qos()) ? 1 : row.overridesQueue() ? 0 : 2;
    }
}
