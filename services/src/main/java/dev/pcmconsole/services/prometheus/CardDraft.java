package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.Allowance;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuDevice;
import dev.pcmconsole.model.gpu.GpuDeviceBuilder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.PcieTraffic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One card while a round's replies come in. */
final class CardDraft {
    private record Holding(PartFigures part, GpuOwner owner) {}

    final GpuBuilder row;
    final CardFigures figures;
    private final Set<Holding> holdings = new LinkedHashSet<>();
    private @Nullable HealthSignals signals;
    private Duration age = Duration.ZERO;

    CardDraft(GpuBuilder row, Exporter exporter) {
        this.row = row;
        figures = new CardFigures(exporter, 1);
    }

    void hold(PartFigures part, GpuOwner owner) {
        holdings.add(new Holding(part, owner));
    }

    void sign(Gauge gauge, Map<String, String> series, double value, boolean earlier) {
        if (signals == null && !earlier) {
            signals = new HealthSignals();
        }
        if (signals != null) {
            signals.add(gauge, series, value, earlier);
        }
    }

    boolean needs(HealthSignals.Lookback lookback) {
        return signals != null && signals.needs(lookback);
    }

    void setAge(Duration sampleAge) {
        age = sampleAge;
    }

    Gpu build(Instant now, Duration oldest) {
        if (age.compareTo(oldest) > 0) {
            return row.measuredAt(now.minus(age)).build();
        }
        row.utilizationPercent(PartFigures.known(figures.get(GpuMetric.LOAD, 0)))
                .memoryUsedBytes(PartFigures.whole(figures.get(GpuMetric.MEMORY, 0)))
                .memoryTotalBytes(PartFigures.whole(figures.memoryTotal(0)))
                .temperatureC(PartFigures.known(figures.get(GpuMetric.TEMPERATURE, 0)))
                .powerWatts(PartFigures.known(figures.get(GpuMetric.POWER, 0)))
                .pcie(pcie())
                .device(device())
                .processes(Collections.nCopies(
                        (int) Math.round(figures.repeated(Figure.PROCESSES, 0)), GpuProcess.UNKNOWN))
                .owners(owners())
                .partitions(partitions());
        if (signals != null) {
            signals.describe(row);
        }
        Gpu card = row.measuredAt(now.minus(age)).build();
        return card.measured() ? card : row.measuredAt(null).build();
    }

    private List<GpuOwner> owners() {
        return switch (holdings.size()) {
            case 0 -> List.of();
            case 1 -> List.of(holdings.iterator().next().owner());
            default -> owners(holdings.stream()).toList();
        };
    }

    private List<GpuPartition> partitions() {
        List<GpuPartition> partitions = new ArrayList<>();
        figures.partitions().forEach((id, part) -> partitions.add(partition(id, part)));
        return partitions;
    }

    private @Nullable PcieTraffic pcie() {
        double total = figures.get(GpuMetric.PCIE, 0);
        return Double.isNaN(total)
                ? null
                : new PcieTraffic(
                        total,
                        PartFigures.known(figures.repeated(Figure.PCIE_RECEIVED, 0)),
                        PartFigures.known(figures.repeated(Figure.PCIE_SENT, 0)));
    }

    private @Nullable GpuDevice device() {
        Long unreserved = PartFigures.whole(
                figures.repeated(Figure.MEMORY_OFFERED, 0) - figures.repeated(Figure.MEMORY_PROMISED, 0));
        return unreserved == null
                ? null
                : GpuDeviceBuilder.builder()
                        .unreserved(new Allowance(null, null, unreserved))
                        .build();
    }

    private GpuPartition partition(String id, PartFigures part) {
        return new GpuPartition(
                id,
                part.profile(),
                PartFigures.known(part.get(Figure.ENGINE_LOAD, 0)),
                PartFigures.whole(part.get(Figure.MEMORY_USED, 0)),
                PartFigures.whole(part.memoryTotal(0)),
                owners(holdings.stream().filter(holding -> holding.part().equals(part)))
                        .map(GpuOwner::id)
                        .toList());
    }

    /** Sorted, because the order of a reply may change from one round to the next. */
    private static Stream<GpuOwner> owners(Stream<Holding> holdings) {
        return holdings.map(Holding::owner).distinct().sorted(Comparator.comparing(GpuOwner::id, Names::compare));
    }
}
