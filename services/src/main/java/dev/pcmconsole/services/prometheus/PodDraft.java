package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.serving.Histogram;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.services.prometheus.ServerSeries.Metric;
import dev.pcmconsole.services.prometheus.ServerSeries.Use;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the samples of one scrape of one pod at one moment. */
final class PodDraft {
    private static final List<String> OF_SCHEDULERS = List.of("engine", "dp_rank", "version");

    private final Map<Use, Double> rates = new EnumMap<>(Use.class);
    private final Map<Use, NavigableMap<Double, Double>> buckets = new EnumMap<>(Use.class);

    /** For each scheduler of the server. The ranks of one scheduler, and two names of one gauge, repeat its value. */
    private final Map<Use, Map<List<String>, Double>> gauges = new EnumMap<>(Use.class);

    private double errors;
    private boolean current;

    /** A sample as it was scraped. */
    void see(Metric metric, Map<String, String> labels, double value) {
        current = true;
        if (metric.isGauge() && metric.picks().test(labels)) {
            List<String> scheduler = OF_SCHEDULERS.stream()
                    .map(label -> labels.getOrDefault(label, ""))
                    .toList();
            metric.uses()
                    .forEach(use -> gauges.computeIfAbsent(use, unseen -> new HashMap<>())
                            .merge(scheduler, value * metric.scale(), Math::max));
        }
    }

    void addRate(Metric metric, Map<String, String> labels, double rate) {
        for (Use use : metric.uses()) {
            if (!metric.isHistogram()) {
                rates.merge(use, rate * metric.scale(), Double::sum);
                continue;
            }
            String bound = labels.getOrDefault("le", "").replace("Inf", "Infinity");
            if (bound.matches("\\+?(Infinity|\\d+(\\.\\d*)?([eE][-+]?\\d+)?)")) {
                buckets.computeIfAbsent(use, unseen -> new TreeMap<>())
                        .merge(Double.parseDouble(bound) * metric.scale(), rate, Double::sum);
            }
        }
        if (metric.picks().test(labels)) {
            errors += rate;
        }
    }

    PodMetrics finish(PodMetricsBuilder identity) {
        Histogram latency = histogram(Use.LATENCY);
        return identity.current(current)
                .requests(rates.get(Use.REQUESTS))
                .answers(rates.get(Use.ANSWERS))
                // A server has no series of errors before its first one.
                .errors(rates.containsKey(Use.ANSWERS) ? errors : null)
                .timed(latency == null ? rates.get(Use.TIMED) : Double.valueOf(latency.total()))
                .timedSeconds(rates.get(Use.TIMED_SECONDS))
                .latency(latency)
                .firstToken(histogram(Use.FIRST_TOKEN))
                .tokens(rates.get(Use.TOKENS))
                .waiting(added(Use.WAITING))
                .running(added(Use.RUNNING))
                .cachePercent(gauges.getOrDefault(Use.CACHE, Map.of()).values().stream()
                        .reduce(Math::max)
                        .orElse(null))
                .build();
    }

    private @Nullable Double added(Use use) {
        return gauges.getOrDefault(use, Map.of()).values().stream()
                .reduce(Double::sum)
                .orElse(null);
    }

    private @Nullable Histogram histogram(Use use) {
        NavigableMap<Double, Double> all = buckets.get(use);
        Double total = all == null ? null : all.get(Double.POSITIVE_INFINITY);
        if (all == null || total == null) {
            return null;
        }
        Map<Double, Double> finite = all.headMap(Double.POSITIVE_INFINITY);
        return new Histogram(List.copyOf(finite.keySet()), List.copyOf(finite.values()), total);
    }
}
