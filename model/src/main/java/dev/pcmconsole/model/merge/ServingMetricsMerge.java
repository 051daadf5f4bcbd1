package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import dev.pcmconsole.model.serving.ServingMetrics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives serving jobs the figures that inference servers report from their pods. */
final class ServingMetricsMerge {
    /** A pod of a job. */
    private record Member(ServingJob job, Instance pod) {}

    /** The series that have these labels belong to this participant, or to any if it is null. */
    private record Home(@Nullable ParticipantRef participant, Map<String, String> selector) {
        boolean holds(PodMetrics figures, ServingJob job) {
            return (participant == null || participant.equals(job.participant()))
                    && figures.labels().entrySet().containsAll(selector.entrySet());
        }
    }

    /** By {@code namespace/name}, and by IP address. */
    private final Map<String, List<Member>> present = new HashMap<>();

    /** By {@code namespace/pattern}, for the pods that have gone. */
    private final Map<String, List<Member>> siblings = new HashMap<>();

    private final Map<String, ServingMetrics> byJob = new HashMap<>();

    ServingMetricsMerge(List<Reading> readings, ParticipantResolver resolver, List<ServingJob> jobs) {
        List<Reading> measuring = readings.stream()
                .filter(reading ->
                        reading.live() && !reading.rows(Report::podMetrics).isEmpty())
                .toList();
        if (!measuring.isEmpty()) {
            jobs.forEach(this::index);
            measuring.forEach(reading -> join(reading, resolver));
        }
    }

    ServingJob addTo(ServingJob job) {
        ServingMetrics metrics = byJob.isEmpty() ? null : byJob.get(job.key());
        return metrics == null
                ? job
                : ServingJobBuilder.builder(job).metrics(metrics).build();
    }

    private void index(ServingJob job) {
        Set<String> patterns = new HashSet<>();
        for (Instance pod : job.instances()) {
            Member member = new Member(job, pod);
            put(present, job.namespace() + "/" + pod.name(), member);
            // A pod that has ended keeps its address in its status, though another may have it now.
            if (pod.ip() != null && (pod.readyContainers() > 0 || pod.status().equals("Running"))) {
                put(present, pod.ip(), member);
            }
            String pattern = PodMetrics.siblingsOf(pod.name());
            if (patterns.add(pattern)) {
                put(siblings, job.namespace() + "/" + pattern, member);
            }
        }
    }

    /** Two servers may scrape one pod, so a job takes its figures from the one that measures most of its pods. */
    private void join(Reading reading, ParticipantResolver resolver) {
        List<Home> homes = reading.claims().stream()
                .map(claim -> new Home(
                        claim.participant() == null ? null : resolver.resolve(claim, reading), claim.selector()))
                .toList();
        Map<String, List<PodMetrics>> found = new HashMap<>();
        Map<String, Map<String, String>> selectors = new HashMap<>();
        for (PodMetrics figures : reading.rows(Report::podMetrics)) {
            String namespace = figures.namespace();
            List<Member> owners =
                    within(homes, figures, present.get((namespace == null ? "" : namespace + "/") + figures.pod()))
                            .stream()
                            .filter(member -> figures.isOf(member.pod()))
                            .toList();
            boolean gone = owners.isEmpty() && namespace != null;
            if (gone) {
                owners = within(homes, figures, siblings.get(namespace + "/" + PodMetrics.siblingsOf(figures.pod())));
            }
            // Names and addresses repeat between clusters. No figure is better than another cluster's.
            if (owners.size() == 1) {
                ServingJob job = owners.get(0).job();
                put(found, job.key(), gone ? figures.ratesOnly() : named(figures, owners.get(0)));
                homes.stream()
                        .filter(home -> home.holds(figures, job))
                        .forEach(home -> selectors.putIfAbsent(job.key(), home.selector()));
            }
        }
        found.forEach((job, pods) -> byJob.merge(
                job,
                ServingMetrics.of(reading.name(), selectors.getOrDefault(job, Map.of()), pods),
                (first, other) -> other.measuredPods() > first.measuredPods() ? other : first));
    }

    /** One pod may be scraped both by its name and by its address, and must count once. */
    private static PodMetrics named(PodMetrics figures, Member member) {
        return figures.namespace() != null
                ? figures
                : PodMetricsBuilder.builder(figures)
                        .namespace(member.job().namespace())
                        .pod(member.pod().name())
                        .build();
    }

    private static List<Member> within(List<Home> homes, PodMetrics figures, @Nullable List<Member> members) {
        return members == null
                ? List.of()
                : members.stream()
                        .filter(member -> homes.stream().anyMatch(home -> home.holds(figures, member.job())))
                        .toList();
    }

    private static <V> void put(Map<String, List<V>> lists, String key, V value) {
        lists.computeIfAbsent(key, unseen -> new ArrayList<>(1)).add(value);
    }
}
