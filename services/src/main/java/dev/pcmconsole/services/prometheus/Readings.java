package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** The figures of one physical card. The present and the past combine its partitions by these same rules. */
final class Readings {
    private final int points;
    private final Part whole;
    private final SortedMap<String, Part> partitions = new TreeMap<>(Names::compare);

    Readings(int points) {
        this.points = points;
        whole = new Part(points);
    }

    /** The whole card, or the partition that the series names. */
    Part partOf(Map<String, String> series, Exporter.LabelNames names) {
        String id = series.get(names.partition());
        if (id == null) {
            return whole;
        }
        Part partition = partitions.computeIfAbsent(id, absent -> new Part(points));
        partition.describe(series.get(names.profile()));
        return partition;
    }

    SortedMap<String, Part> partitions() {
        return partitions;
    }

    double get(GpuMetric metric, int point) {
        return switch (metric) {
            case LOAD -> load(point);
            case MEMORY -> sum(point, part -> part.get(Figure.MEMORY_USED, point));
            case TEMPERATURE -> repeated(Figure.TEMPERATURE, point);
            case PCIE -> Double.NaN;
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
        for (Part partition : partitions.values()) {
            double load = partition.get(Figure.ENGINE_LOAD, point);
            if (!Double.isNaN(load)) {
                work += load * partition.slices();
                slices += partition.slices();
            }
        }
        return slices == 0 ? Double.NaN : work / slices;
    }

    /** One missing share makes the sum unknown, not smaller. */
    private double sum(int point, ToDoubleFunction<Part> figure) {
        if (!partitionedAt(point)) {
            return figure.applyAsDouble(whole);
        }
        return partitions.values().stream()
                .filter(partition -> partition.presentAt(point))
                .mapToDouble(figure)
                .sum();
    }

    /** Every partition repeats the card's temperature and power. */
    private double repeated(Figure figure, int point) {
        double value = whole.get(figure, point);
        for (Part partition : partitions.values()) {
            value = Part.larger(value, partition.get(figure, point));
        }
        return value;
    }

    private boolean partitionedAt(int point) {
        return !partitions.isEmpty() && partitions.values().stream().anyMatch(partition -> partition.presentAt(point));
    }
}
