package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The figures of one physical card. The present and the past combine its partitions by these same rules. */
final class CardFigures {
    private final Exporter exporter;
    private final int points;
    private final PartFigures whole;
    private final SortedMap<String, PartFigures> partitions = new TreeMap<>(Names::compare);

    CardFigures(Exporter exporter, int points) {
        this.exporter = exporter;
        this.points = points;
        whole = new PartFigures(exporter, points);
    }

    /** The whole card, or the partition that the series names. */
    PartFigures partOf(Map<String, String> series) {
        String id = exporter.read(LabelRole.PARTITION, series);
        if (id == null) {
            return whole;
        }
        PartFigures partition = partitions.computeIfAbsent(id, absent -> new PartFigures(exporter, points));
        partition.describe(exporter.read(LabelRole.PROFILE, series));
        return partition;
    }

    SortedMap<String, PartFigures> partitions() {
        return exporter.has(Exporter.Trait.LOAD_ON_FIRST_PARTITION) && partitions.size() == 1
                ? Collections.emptySortedMap()
                : partitions;
    }

    double get(GpuMetric metric, int point) {
        return switch (metric) {
            case LOAD ->
                exporter.has(Exporter.Trait.LOAD_ON_FIRST_PARTITION) ? repeated(Figure.LOAD, point) : load(point);
            case MEMORY -> sum(point, part -> part.get(Figure.MEMORY_USED, point));
            case TEMPERATURE -> repeated(Figure.TEMPERATURE, point);
            case PCIE ->
                PartFigures.larger(
                        repeated(Figure.PCIE_BOTH, point),
                        repeated(Figure.PCIE_RECEIVED, point) + repeated(Figure.PCIE_SENT, point));
            case POWER -> repeated(Figure.POWER, point);
        };
    }

    double memoryTotal(int point) {
        return sum(point, part -> part.memoryTotal(point));
    }

    /** A partitioned card has no plain load, or a false 0, so only its partitions' engine load counts. */
    private double load(int point) {
        if (!partitionedAt(point)) {
            double plain = whole.get(Figure.LOAD, point);
            return Double.isNaN(plain) ? whole.get(Figure.ENGINE_LOAD, point) : plain;
        }
        double work = 0;
        int slices = 0;
        for (PartFigures partition : partitions.values()) {
            double load = partition.get(Figure.ENGINE_LOAD, point);
            if (!Double.isNaN(load)) {
                work += load * partition.slices();
                slices += partition.slices();
            }
        }
        return slices == 0 ? Double.NaN : work / slices;
    }

    /** One missing share makes the sum unknown, not smaller. */
    private double sum(int point, ToDoubleFunction<PartFigures> figure) {
        if (!partitionedAt(point)) {
            return figure.applyAsDouble(whole);
        }
        return partitions.values().stream()
                .filter(partition -> partition.presentAt(point))
                .mapToDouble(figure)
                .sum();
    }

    /** Every partition repeats the card's temperature, power and PCIe traffic. */
    double repeated(Figure figure, int point) {
        double value = whole.get(figure, point);
        if (partitions.isEmpty()) {
            return value;
        }
        for (PartFigures partition : partitions.values()) {
            value = PartFigures.larger(value, partition.get(figure, point));
        }
        return value;
    }

    private boolean partitionedAt(int point) {
        return !partitions.isEmpty() && partitions.values().stream().anyMatch(partition -> partition.presentAt(point));
    }
}
