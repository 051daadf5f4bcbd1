package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Origin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one card of two reports of it, figure by figure. A measurement beats an estimate, and else the first wins. */
public final class CardJoin {
    private CardJoin() {}

    public static Gpu of(Gpu first, Gpu second) {
        return trust(second) > trust(first) ? withFigures(second, first) : withFigures(first, second);
    }

    /** Takes from an outdated report only what the card is and where, and none of its figures. */
    public static Gpu withIdentity(Gpu card, Gpu other) {
        return identified(card, other).build();
    }

    private static int trust(Gpu card) {
        if (card.utilizationPercent() != null) {
            return card.estimated(GpuMetric.LOAD) ? 2 : 3;
        }
        return card.measured() ? 1 : 0;
    }

    private static Gpu withFigures(Gpu card, Gpu other) {
        GpuBuilder joined = identified(card, other);
        Map<GpuMetric, Provenance> provenance = new HashMap<>(card.provenance());
        for (GpuMetric metric : GpuMetric.values()) {
            boolean better = metric.of(card) == null || (card.estimated(metric) && !other.estimated(metric));
            if (better && metric.of(other) != null) {
                provenance.put(metric, other.provenanceOf(metric));
                copy(metric, other, joined);
            }
        }
        return joined.provenance(provenance)
                .faults(union(card.faults(), other.faults(), GpuFault::kind))
                .pastXid(either(card.pastXid(), other.pastXid()))
                .throttles(union(card.throttles(), other.throttles(), throttle -> throttle))
                .owners(union(card.owners(), other.owners(), GpuOwner::id))
                .partitions(card.partitions().isEmpty() ? other.partitions() : card.partitions())
                .processes(card.processes().isEmpty() ? other.processes() : card.processes())
                .measuredAt(either(card.measuredAt(), other.measuredAt()))
                .build();
    }

    private static GpuBuilder copy(GpuMetric metric, Gpu from, GpuBuilder to) {
        return switch (metric) {
            case LOAD -> to.utilizationPercent(from.utilizationPercent());
            case MEMORY -> to.memoryUsedBytes(from.memoryUsedBytes()).baselineBytes(from.baselineBytes());
            case TEMPERATURE -> to.temperatureC(from.temperatureC());
            case POWER -> to.powerWatts(from.powerWatts());
            case PCIE -> to.pcie(from.pcie());
        };
    }

    private static GpuBuilder identified(Gpu card, Gpu other) {
        return GpuBuilder.builder(card)
                .participant(either(card.participant(), other.participant()))
                .node(either(card.node(), other.node()))
                .index(either(card.index(), other.index()))
                .minorNumber(either(card.minorNumber(), other.minorNumber()))
                .model(either(card.model(), other.model()))
                .memoryTotalBytes(either(card.memoryTotalBytes(), other.memoryTotalBytes()))
                .device(either(card.device(), other.device()))
                .pciAddress(either(card.pciAddress(), other.pciAddress()))
                .driver(either(card.driver(), other.driver()))
                .origins(union(card.origins(), other.origins(), Origin::source));
    }

    private static <T> List<T> union(List<T> first, List<T> second, Function<T, Object> identity) {
        Map<Object, T> all = new LinkedHashMap<>();
        Stream.concat(first.stream(), second.stream()).forEach(item -> all.putIfAbsent(identity.apply(item), item));
        return List.copyOf(all.values());
    }

    private static <T> @Nullable T either(@Nullable T preferred, @Nullable T otherwise) {
        return preferred == null ? otherwise : preferred;
    }
}
