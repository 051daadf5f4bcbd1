package dev.pcmconsole.model.serving;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a traffic split: a serving job, or one revision of an InferenceService.
 *
 * @param job the key of its row
 * @param gpus the cards that its pods hold
 * @param partlyMeasured some of its instances serve without being measured, so its totals are too low
 */
public record ServingVersion(
        String job,
        String name,
        @Nullable Integer trafficPercent,
        double gpus,
        boolean partlyMeasured,
        ServingMetrics metrics) {

    public static ServingVersion of(ServingJob job) {
        ServingMetrics metrics = job.metrics();
        return new ServingVersion(
                job.key(),
                requireNonNullElse(job.version(), job.name()),
                job.trafficPercent(),
                requireNonNullElse(job.gpusHeld(), cards(job.instances())),
                metrics.measured() && metrics.measuredPods() < requireNonNullElse(job.available(), 0L),
                metrics);
    }

    /** The versions of a job's service, itself included, in the order of their names. */
    public static List<ServingVersion> beside(ServingJob job, List<ServingJob> all) {
        List<ServingVersion> versions = job.type().isKServe() && job.traffic().size() > 1
                ? job.traffic().stream().map(share -> revision(job, share)).toList()
                : all.stream()
                        .filter(other ->
                                other.key().equals(job.key()) || (other.version() != null && job.sameService(other)))
                        .map(ServingVersion::of)
                        .toList();
        return versions.stream()
                .sorted(Comparator.comparing(ServingVersion::name, Names::compare))
                .toList();
    }

    /** The tokens that one card generates in a second, which compares versions of different sizes. */
    public @Nullable Double tokensPerGpuSecond() {
        Double tokens = metrics.tokensPerSecond();
        return tokens == null || gpus == 0 || partlyMeasured ? null : tokens / gpus;
    }

    /** Whether more requests may end than its figure says. */
    public boolean requestsAtLeast() {
        return partlyMeasured || metrics.busiestModel();
    }

    /** Knative names a revision's pods after it, and a version is the end of the revision's name. */
    private static ServingVersion revision(ServingJob job, Share share) {
        String mark = share.version() + "-deployment-";
        List<Instance> pods = job.instances().stream()
                .filter(pod -> pod.name().contains(mark))
                .toList();
        ServingMetrics metrics = job.metrics()
                .only(figures -> figures.pod().contains(mark) || pods.stream().anyMatch(figures::isOf));
        long ready = pods.stream().filter(Instance::ready).count();
        return new ServingVersion(
                job.key(),
                share.version(),
                share.percent(),
                cards(pods),
                metrics.measured() && metrics.measuredPods() < ready,
                metrics);
    }

    private static double cards(List<Instance> pods) {
        return pods.stream().mapToDouble(Instance::gpus).sum();
    }
}
