package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Skipped;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the cards of one round, first from the series that list them and then from their figures. */
final class CardCollector {
    private final String source;
    private final Exporter exporter;
    private final CardLabels labels;
    private final Targets targets;
    private final Skipped skipped;
    private final Map<String, Card> cards = new LinkedHashMap<>();
    private final Set<Targets.Target> scraped = new HashSet<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<Map<String, String>, Map<String, String>> labelSets = new HashMap<>();
    private boolean allHaveUuids = true;

    private record Card(GpuBuilder row, Readings readings, Set<Holding> holdings) {}

    private record Holding(Part part, GpuOwner owner) {}

    CardCollector(String source, Exporter exporter, CardLabels labels, Targets targets, Skipped skipped) {
        this.source = source;
        this.exporter = exporter;
        this.labels = labels;
        this.targets = targets;
        this.skipped = skipped;
    }

    void list(Samples samples) {
        Map<String, String> series = samples.labels();
        String key = labels.key(series);
        if (key == null) {
            skipped.add(Masking.excerpt(new TreeMap<>(series).toString()));
            return;
        }
        allHaveUuids &= series.containsKey(exporter.labels().uuid());
        scraped.add(Targets.Target.of(series));
        Card card = cards.computeIfAbsent(
                key, absent -> new Card(describe(key, series), new Readings(1), new LinkedHashSet<>()));
        Part part = card.readings().partOf(series, exporter.labels());
        labels.owners(series, targets).forEach(owner -> card.holdings().add(new Holding(part, owner)));
    }

    void measure(Samples samples) {
        Map<String, String> series = samples.labels();
        Card card = cards.get(labels.key(series));
        Exporter.Gauge gauge = exporter.gauge(series.get("__name__"));
        if (card != null && gauge != null) {
            card.readings().partOf(series, exporter.labels()).add(gauge, 0, samples.value(0));
        }
    }

    boolean allHaveUuids() {
        return allHaveUuids;
    }

    Set<Targets.Target> scraped() {
        return scraped;
    }

    List<Gpu> rows(Instant now) {
        return cards.values().stream().map(card -> row(card, now)).toList();
    }

    private GpuBuilder describe(String key, Map<String, String> series) {
        Exporter.LabelNames names = exporter.labels();
        return GpuBuilder.builder()
                .key(key)
                .node(shared(labels.node(series)))
                .index(labels.index(series))
                .model(shared(series.get(names.model())))
                .pciAddress(shared(series.get(names.pciAddress())))
                .driver(shared(series.get(names.driver())))
                .exporter(exporter.name())
                .labels(labelSets.computeIfAbsent(labels.ofScrape(series, targets), set -> {
                    Map<String, String> copy = new HashMap<>();
                    set.forEach((name, value) -> copy.put(name, shared(value)));
                    return Map.copyOf(copy);
                }))
                .origins(List.of(new Origin(source, key)));
    }

    private static Gpu row(Card card, Instant now) {
        Readings readings = card.readings();
        GpuBuilder row = card.row()
                .utilizationPercent(known(readings.get(GpuMetric.LOAD, 0)))
                .memoryUsedBytes(bytes(readings.get(GpuMetric.MEMORY, 0)))
                .memoryTotalBytes(bytes(readings.memoryTotal(0)))
                .temperatureC(known(readings.get(GpuMetric.TEMPERATURE, 0)))
                .powerWatts(known(readings.get(GpuMetric.POWER, 0)))
                .owners(owners(card.holdings().stream()).toList())
                .partitions(readings.partitions().entrySet().stream()
                        .map(partition -> partition(card, partition.getKey(), partition.getValue()))
                        .toList());
        return row.measuredAt(row.build().measured() ? now : null).build();
    }

    private static GpuPartition partition(Card card, String id, Part part) {
        return new GpuPartition(
                id,
                part.profile(),
                known(part.get(Figure.ENGINE_LOAD, 0)),
                bytes(part.get(Figure.MEMORY_USED, 0)),
                bytes(part.memoryTotal(0)),
                owners(card.holdings().stream().filter(holding -> holding.part().equals(part)))
                        .map(GpuOwner::id)
                        .toList());
    }

    /** Sorted, because the order of a reply may change from one round to the next. */
    private static Stream<GpuOwner> owners(Stream<Holding> holdings) {
        return holdings.map(Holding::owner).distinct().sorted(Comparator.comparing(GpuOwner::id, Names::compare));
    }

    private @Nullable String shared(@Nullable String text) {
        return text == null ? null : texts.computeIfAbsent(text, Function.identity());
    }

    private static @Nullable Double known(double value) {
        return Double.isNaN(value) ? null : value;
    }

    private static @Nullable Long bytes(double value) {
        return Double.isNaN(value) ? null : Math.round(value);
    }
}
