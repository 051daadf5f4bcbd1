package dev.pcmconsole.services.prometheus;

import java.util.stream.Collectors;

/** The PromQL that the source sends. A maximum joins the series that repeat one value for several pods. */
record Queries(Exporter exporter, CardLabels labels) {
    static final String TARGETS = "up";
    static final String TARGET_PODS = "max by (job, instance, pod) (up{pod!=\"\"})";

    /** One series with all its labels for each card, partition and owner, since {@code or} ignores metric names. */
    String cards() {
        return exporter.gauges().stream()
                .filter(gauge -> exporter.listedBy().contains(gauge.figure()))
                .map(Exporter.Gauge::metric)
                .collect(Collectors.joining(" or "));
    }

    String cardCounts() {
        return "count by (job) (" + cards() + ")";
    }

    /** Every figure under as few labels as tell the cards apart, which is a third of the size of the raw series. */
    String figures(boolean allHaveUuids) {
        String metrics = exporter.gauges().stream().map(Exporter.Gauge::metric).collect(Collectors.joining("|"));
        return "max by (__name__, %s) ({__name__=~\"%s\"})"
                .formatted(String.join(", ", labels.identifying(allHaveUuids)), metrics);
    }

    String past(Exporter.Gauge gauge) {
        return "max by (%s) (%s)".formatted(String.join(", ", labels.identifyingWithOwner()), gauge.metric());
    }
}
