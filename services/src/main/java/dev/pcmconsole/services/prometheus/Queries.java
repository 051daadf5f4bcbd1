package dev.pcmconsole.services.prometheus;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The PromQL that the source sends for one family. A maximum joins the series that repeat one value for several pods.
 */
record Queries(CardLabels labels) {
    static final String TARGETS = "up";
    static final String TARGET_PODS = "max by (job, instance, pod) (up{pod!=\"\"})";

    /** The most cards that a selector names. More would make a URL that proxies refuse. */
    private static final int MOST_NAMED = 64;

    /** One series with all its labels for each card, partition and owner, since {@code or} ignores metric names. */
    String cards() {
        return labels.exporter().gauges(Figure.LISTING).stream()
                .map(Gauge::metric)
                .collect(Collectors.joining(" or "));
    }

    String cardCounts() {
        return "count by (job) (" + cards() + ")";
    }

    /** The figures under as few labels as tell the cards apart, which is a third of the size of the raw series. */
    String figures(Set<Figure> figures, boolean allHaveUuids) {
        List<Gauge> gauges = labels.exporter().gauges(figures);
        return "max by (__name__, %s) (%s)".formatted(kept(labels.identifying(allHaveUuids), gauges), named(gauges));
    }

    String containers() {
        return named(labels.exporter().gauges(Figure.OF_CONTAINERS));
    }

    /** PromQL's {@code timestamp} fails on several metrics at once, so only the family's first is asked for. */
    String sampleTimes(boolean allHaveUuids) {
        return "max by (%s) (timestamp(%s))"
                .formatted(
                        String.join(", ", labels.identifying(allHaveUuids)),
                        labels.exporter().gauges().get(0).metric());
    }

    /** A selector for just these cards, where one can be written. */
    Optional<String> only(Set<String> cards) {
        List<String> uuid = labels.exporter().labels(LabelRole.UUID);
        return uuid.size() == 1
                        && !cards.isEmpty()
                        && cards.size() <= MOST_NAMED
                        && cards.stream().allMatch(key -> key.matches("[\\w-]{1,64}"))
                ? Optional.of("{%s=~\"(?i)(gpu-)?(%s)\"}".formatted(uuid.get(0), String.join("|", cards)))
                : Optional.empty();
    }

    String past(Gauge gauge, String selector) {
        return "max by (%s) (%s%s)"
                .formatted(kept(labels.identifyingWithOwner(), List.of(gauge)), gauge.metric(), selector);
    }

    private static String kept(Set<String> identifying, List<Gauge> gauges) {
        return Stream.concat(identifying.stream(), gauges.stream().map(Gauge::detail))
                .filter(label -> !label.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private static String named(List<Gauge> gauges) {
        return gauges.stream().map(Gauge::metric).collect(Collectors.joining("|", "{__name__=~\"", "\"}"));
    }
}
