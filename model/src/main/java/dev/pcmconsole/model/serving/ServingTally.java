package dev.pcmconsole.model.serving;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the figures of some pods, so that no request counts twice. */
record ServingTally(List<PodMetrics> pods) {
    private static final double P95 = 0.95;
    private static final Comparator<InferenceServer> RUNTIME_FIRST = Comparator.naturalOrder();

    /** Knative's proxy also sees the requests that never reach the runtime. */
    private static final Comparator<InferenceServer> PROXY_FIRST = Comparator.<InferenceServer, Boolean>comparing(
                    server -> server != InferenceServer.KNATIVE)
            .thenComparing(RUNTIME_FIRST);

    private interface Figure extends Function<PodMetrics, @Nullable Double> {}

    ServingMetricsBuilder sum() {
        List<Double> requests = models(once(PodMetrics::requests, RUNTIME_FIRST))
                .map(model -> total(model, PodMetrics::requests))
                .toList();
        List<PodMetrics> answering = once(PodMetrics::answers, PROXY_FIRST);
        return ServingMetricsBuilder.builder()
                .pods(pods)
                .measuredPods(measuredPods())
                .busiestModel(requests.stream().filter(rate -> rate > 0).count() > 1)
                .requestsPerSecond(greatest(requests.stream()))
                .errorsPerSecond(greatest(models(answering).map(model -> total(model, PodMetrics::errors))))
                .errorPercent(worstRatio(answering, PodMetrics::errors, PodMetrics::answers, 100))
                .latencyP95(p95(PodMetrics::latency))
                .latencyMeanSeconds(worstRatio(
                        once(PodMetrics::timedSeconds, RUNTIME_FIRST), PodMetrics::timedSeconds, PodMetrics::timed, 1))
                .firstTokenP95(p95(PodMetrics::firstToken))
                .tokensPerSecond(added(PodMetrics::tokens))
                .waitingRequests(added(PodMetrics::waiting))
                .runningRequests(added(PodMetrics::running))
                .cachePercent(
                        greatest(pods.stream().map(PodMetrics::cachePercent).filter(Objects::nonNull)));
    }

    private int measuredPods() {
        return (int) pods.stream()
                .filter(PodMetrics::current)
                .map(PodMetrics::pod)
                .distinct()
                .count();
    }

    /** Those that give a figure: of each pod one server, and of each of its models the scrape that saw most. */
    private List<PodMetrics> once(Figure figure, Comparator<InferenceServer> preferred) {
        List<PodMetrics> chosen = new ArrayList<>();
        for (List<PodMetrics> pod : split(pods.stream().filter(one -> figure.apply(one) != null), PodMetrics::pod)) {
            InferenceServer server =
                    pod.stream().map(PodMetrics::server).min(preferred).orElseThrow();
            for (List<PodMetrics> model :
                    split(pod.stream().filter(one -> one.server() == server), PodMetrics::model)) {
                split(model.stream(), PodMetrics::scrape).stream()
                        .max(Comparator.comparingDouble(scrape -> total(scrape, figure)))
                        .ifPresent(chosen::addAll);
            }
        }
        return chosen;
    }

    private @Nullable Double added(Figure figure) {
        List<PodMetrics> chosen = once(figure, RUNTIME_FIRST);
        return chosen.isEmpty() ? null : total(chosen, figure);
    }

    /** Histograms can be added only if their bounds agree. Otherwise the worst of them stands for all. */
    private @Nullable Percentile p95(Function<PodMetrics, @Nullable Histogram> figure) {
        List<PodMetrics> chosen = once(
                pod -> {
                    Histogram times = figure.apply(pod);
                    return times == null ? null : times.total();
                },
                RUNTIME_FIRST);
        return models(chosen)
                .map(model -> model.stream()
                        .map(figure)
                        .filter(times -> times != null && times.total() > 0)
                        .toList())
                .flatMap(all -> all.stream().map(Histogram::bounds).distinct().count() == 1
                        ? all.stream().reduce(Histogram::plus).stream()
                        : all.stream())
                .map(times -> times.percentile(P95))
                .filter(Objects::nonNull)
                .max(Comparator.comparingDouble(Percentile::seconds).thenComparing(Percentile::over))
                .orElse(null);
    }

    private static @Nullable Double worstRatio(List<PodMetrics> chosen, Figure part, Figure whole, double scale) {
        return greatest(models(chosen)
                .filter(model -> total(model, whole) > 0)
                .map(model -> scale * total(model, part) / total(model, whole)));
    }

    /** Triton counts a request for an ensemble and again for each step, so its models are never added. */
    private static Stream<List<PodMetrics>> models(List<PodMetrics> chosen) {
        return split(chosen.stream(), pod -> pod.server() == InferenceServer.TRITON ? pod.model() : "").stream();
    }

    private static Collection<List<PodMetrics>> split(Stream<PodMetrics> some, Function<PodMetrics, String> key) {
        return some.collect(groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static double total(List<PodMetrics> some, Figure figure) {
        return some.stream()
                .mapToDouble(pod -> requireNonNullElse(figure.apply(pod), 0.0))
                .sum();
    }

    private static @Nullable Double greatest(Stream<Double> values) {
        return values.max(Comparator.naturalOrder()).orElse(null);
    }
}
