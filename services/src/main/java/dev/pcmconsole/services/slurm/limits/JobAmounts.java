package dev.pcmconsole.services.slurm.limits;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.advice.Restrictions;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.rows.JobRequests;
import dev.pcmconsole.services.slurm.rows.LimitMapper.Rule;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;

/** What a job holds or asks for, in the resources and units of the rows of limits. */
record JobAmounts(JobRequests requests, Instant now) {
    static final String RUN_MINUTES = "-run" + QuotaLimit.MINUTES;

    private static final Map<String, String> RESOURCES = Map.of(
            "cpu", QuotaLimit.CPU, "mem", QuotaLimit.MEMORY, "gres/gpu", QuotaLimit.GPU, "node", QuotaLimit.NODES);
    private static final Map<String, String> SLURMS_WORDS =
            RESOURCES.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

    static String resource(Rule rule) {
        return switch (rule.setting().form()) {
            case TRES -> RESOURCES.getOrDefault(rule.tres(), rule.tres());
            case TRES_MINUTES -> rule.tres() + QuotaLimit.MINUTES;
            case TRES_RUN_MINUTES -> rule.tres() + RUN_MINUTES;
            case JOBS -> QuotaLimit.JOBS;
            case SUBMITTED -> QuotaLimit.SUBMITTED;
            case WALL -> QuotaLimit.WALL;
        };
    }

    /** Slurm counts MiB and minutes, and the rows bytes and seconds. */
    static double unit(String resource) {
        return resource.equals(QuotaLimit.MEMORY) ? 1 << 20 : resource.equals(QuotaLimit.WALL) ? 60 : 1;
    }

    /** 0 if it is unknown. */
    double of(Task job, String resource) {
        if (resource.equals(QuotaLimit.WALL)) {
            return Restrictions.seconds(job);
        }
        if (resource.endsWith(QuotaLimit.MINUTES)) {
            String tres = resource.substring(
                    0,
                    resource.length() - (resource.endsWith(RUN_MINUTES) ? RUN_MINUTES : QuotaLimit.MINUTES).length());
            long left =
                    Restrictions.seconds(job) - (job.holdsResources() ? requireNonNullElse(job.elapsedAt(now), 0L) : 0);
            return requests.resources(job).getOrDefault(tres, 0.0) * Math.ceil(Math.max(0, left) / 60.0);
        }
        Double counted = requests.resources(job).get(SLURMS_WORDS.getOrDefault(resource, resource));
        return counted == null ? Need.amount(job, resource) : counted * unit(resource);
    }

    /** Whether the job holds cards that accounting does not count. */
    boolean holdsUncountedGpus(Task job) {
        Map<String, Double> counted = requests.resources(job);
        return job.holdsResources()
                && Need.amount(job, QuotaLimit.GPU) > 0
                && !counted.isEmpty()
                && counted.keySet().stream().noneMatch(word -> word.startsWith("gres/gpu"));
    }
}
