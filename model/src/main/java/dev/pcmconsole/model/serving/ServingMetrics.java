package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Buildable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a serving job answers its requests. Rates cover the connection's rate window. Null is unknown.
 *
 * @param source the connection that measured it
 * @param selector the labels that tell its cluster from others on that server
 * @param pods what the figures were made from
 * @param measuredPods how many pods have a scrape that works
 * @param busiestModel the requests are those of one model among several, which may or may not share them
 * @param tokensPerSecond generated tokens, without those of the prompts
 * @param cachePercent the key-value cache of the fullest pod
 */
@Buildable
public record ServingMetrics(
        @Nullable String source,
        Map<String, String> selector,
        List<PodMetrics> pods,
        int measuredPods,
        boolean busiestModel,
        @Nullable Double requestsPerSecond,
        @Nullable Double errorsPerSecond,
        @Nullable Double errorPercent,
        @Nullable Percentile latencyP95,
        @Nullable Double latencyMeanSeconds,
        @Nullable Percentile firstTokenP95,
        @Nullable Double tokensPerSecond,
        @Nullable Double waitingRequests,
        @Nullable Double runningRequests,
        @Nullable Double cachePercent) {
    public static final ServingMetrics UNKNOWN = ServingMetricsBuilder.builder().build();

    /** Unknown unless a pod is scraped now, since the fading rate of a failed scrape looks like an idle server. */
    public static ServingMetrics of(@Nullable String source, Map<String, String> selector, List<PodMetrics> pods) {
        return pods.stream().anyMatch(PodMetrics::current)
                ? new ServingTally(pods).sum().source(source).selector(selector).build()
                : UNKNOWN;
    }

    /** The figures of some of its pods or models. */
    public ServingMetrics only(Predicate<PodMetrics> wanted) {
        return of(source, selector, pods.stream().filter(wanted).toList());
    }

    public boolean measured() {
        return measuredPods > 0;
    }

    public @Nullable Double latencyP95Seconds() {
        return latencyP95 == null ? null : latencyP95.seconds();
    }

    public @Nullable Double firstTokenP95Seconds() {
        return firstTokenP95 == null ? null : firstTokenP95.seconds();
    }
}
