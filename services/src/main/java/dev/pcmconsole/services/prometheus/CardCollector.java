package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Skipped;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds one family's cards of one round, first from the series that list them and then from their figures. */
final class CardCollector {
    /** Two missed scrapes at the slowest usual interval. */
    private static final Duration OLDEST = Duration.ofMinutes(2);

    private final String source;
    private final Exporter exporter;
    private final CardLabels labels;
    private final ScrapeTargets targets;
    private final Skipped skipped;
    private final Map<String, CardDraft> cards = new LinkedHashMap<>();
    private final Set<ScrapeTargets.Target> scraped = new HashSet<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<Map<String, String>, Map<String, String>> labelSets = new HashMap<>();
    private boolean allHaveUuids = true;
    private double serverSeconds;

    CardCollector(String source, CardLabels labels, ScrapeTargets targets, Skipped skipped) {
        this.source = source;
        this.exporter = labels.exporter();
        this.labels = labels;
        this.targets = targets;
        this.skipped = skipped;
    }

    void list(Samples samples) {
        Map<String, String> series = samples.labels();
        // Some servers that imitate Prometheus drop the name in an operation.
        Gauge gauge = exporter.gauge(
                series.getOrDefault("__name__", exporter.gauges().get(0).metric()));
        ScrapeTargets.Target target = ScrapeTargets.Target.of(series);
        if (gauge == null || (exporter.has(Exporter.Trait.DATES_SAMPLES) && targets.isDown(target))) {
            return;
        }
        String key = labels.key(series);
        if (key == null) {
            skipped.add(Masking.excerpt(new TreeMap<>(series).toString()));
            return;
        }
        allHaveUuids &= labels.keyOfUuid(series) != null;
        serverSeconds = samples.seconds(0);
        scraped.add(target);
        CardDraft card = cards.computeIfAbsent(
                key,
                absent -> new CardDraft(
                        GpuBuilder.builder()
                                .key(key)
                                .exporter(exporter.name())
                                .baselineBytes(exporter.baselineBytes())
                                .origins(List.of(new Origin(source, key))),
                        exporter));
        describe(card.row, series, gauge.figure());
        PartFigures part = card.figures.partOf(series);
        labels.owners(series, targets).forEach(owner -> card.hold(part, owner));
    }

    void measure(Samples samples) {
        read(samples, false);
    }

    void recall(Samples samples) {
        read(samples, true);
    }

    /** Takes a series whose value is the time at which the card was last sampled. */
    void date(Samples samples) {
        CardDraft card = cards.get(labels.key(samples.labels()));
        if (card != null) {
            card.setAge(Duration.ofSeconds((long) Math.max(0, samples.seconds(0) - samples.value(0))));
        }
    }

    boolean allHaveUuids() {
        return allHaveUuids;
    }

    /**
     * The earlier time, by the server's clock, to compare counters with. Empty if no card has such a counter above 0.
     */
    Optional<Instant> timeOf(HealthSignals.Lookback lookback) {
        return cards.values().stream()
                .filter(card -> card.needs(lookback))
                .findAny()
                .map(any -> Instant.ofEpochSecond((long) serverSeconds).minus(lookback.ago()));
    }

    Set<ScrapeTargets.Target> scraped() {
        return scraped;
    }

    List<Gpu> rows(Instant now) {
        return cards.values().stream().map(card -> card.build(now, OLDEST)).toList();
    }

    private void read(Samples samples, boolean earlier) {
        Map<String, String> series = samples.labels();
        CardDraft card = cards.get(labels.key(series));
        Gauge gauge = exporter.gauge(series.get("__name__"));
        if (card == null || gauge == null || !gauge.takes(series)) {
            return;
        }
        if (Figure.HEALTH_SIGNALS.contains(gauge.figure())) {
            double value = exporter.value(gauge, samples.value(0));
            if (earlier ? !Double.isNaN(value) : HealthSignals.isSign(gauge, value)) {
                card.sign(gauge, series, value, earlier);
            }
        } else if (!earlier) {
            card.figures.partOf(series).add(gauge, 0, samples.value(0));
        }
    }

    /**
     * Collects a card's description from its series, whose labels may differ. For its node, a series of the card itself
     * is preferred to one of a container on it.
     */
    private void describe(GpuBuilder row, Map<String, String> series, Figure figure) {
        boolean own = figure != Figure.CONTAINER_MEMORY && figure != Figure.INFO;
        if (row.node() == null || own) {
            row.node(shared(labels.node(series)))
                    .labels(labelSets.computeIfAbsent(labels.ofScrape(series, targets), set -> {
                        Map<String, String> copy = new HashMap<>();
                        set.forEach((name, value) -> copy.put(name, shared(value)));
                        return Map.copyOf(copy);
                    }));
        }
        row.index(row.index() == null ? labels.index(series) : row.index())
                .minorNumber(row.minorNumber() == null ? labels.minorNumber(series) : row.minorNumber())
                .model(text(row.model(), LabelRole.MODEL, series))
                .pciAddress(text(row.pciAddress(), LabelRole.PCI_ADDRESS, series))
                .driver(text(row.driver(), LabelRole.DRIVER, series));
    }

    private @Nullable String text(@Nullable String known, LabelRole meaning, Map<String, String> series) {
        return known == null ? shared(exporter.read(meaning, series)) : known;
    }

    private @Nullable String shared(@Nullable String text) {
        return text == null ? null : texts.computeIfAbsent(text, Function.identity());
    }
}
