package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaLimitBuilder;
import dev.pcmconsole.model.task.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up the listed jobs against each limit, as the controller does. slurmrestd tells no use itself. */
final class LimitUse {
    private final JobAmounts amounts;
    private final Map<String, Double> sums = new HashMap<>();
    private final Map<String, Set<String>> hosts = new HashMap<>();
    private final Set<String> cutShort = new HashSet<>();

    /** {@code jobs} are the unfinished ones, by whose they are. */
    LimitUse(List<QuotaLimit> rows, Map<List<Applicant>, List<Task>> jobs, JobAmounts amounts) {
        this.amounts = amounts;
        Limits limits = new Limits(rows.stream().filter(LimitUse::addsUp).toList());
        jobs.forEach((owners, own) -> {
            Map<String, QuotaLimit> counting = new HashMap<>();
            owners.stream().flatMap(limits::counting).forEach(row -> counting.put(row.key(), row));
            counting.values().forEach(row -> own.forEach(job -> add(row, job)));
        });
    }

    /** {@code incomplete} tells that jobs which count against it may be missing from the list. */
    QuotaLimit addTo(QuotaLimit row, boolean incomplete) {
        if (!addsUp(row)) {
            return row;
        }
        return QuotaLimitBuilder.builder(row)
                .used(sums.getOrDefault(row.key(), 0.0)
                        + hosts.getOrDefault(row.key(), Set.of()).size())
                .usedAtLeast(incomplete || cutShort.contains(row.key()))
                .build();
    }

    private static boolean addsUp(QuotaLimit row) {
        return !row.boundsEach() && !row.budget();
    }

    private void add(QuotaLimit row, Task job) {
        if (row.resource().equals(QuotaLimit.SUBMITTED)) {
            sums.merge(row.key(), (double) job.count(), Double::sum);
            if (job.countAtLeast()) {
                cutShort.add(row.key());
            }
        } else if (job.holdsResources() && row.resource().equals(QuotaLimit.NODES)) {
            // Jobs that share a node count it once.
            hosts.computeIfAbsent(row.key(), key -> new HashSet<>()).addAll(job.hosts());
        } else if (job.holdsResources()) {
            sums.merge(row.key(), amounts.of(job, row.resource()), Double::sum);
        }
    }
}
