package dev.pcmconsole.services.source;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuPartition;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a card that is no longer reported in the list for an hour, so that its absence can be seen. */
public final class RecentCards {
    public static final Duration KEPT = Duration.ofHours(1);

    /** A card as it was last reported, when its node had {@code onNode} cards, and as it is shown now. */
    private record Sighting(Gpu reported, Instant at, long onNode, Gpu card) {}

    private final Map<String, Sighting> sightings = new LinkedHashMap<>();

    /**
     * The reported cards, and the recent others without their figures. Their faults stay, since one may be the cause.
     *
     * @param listedInFull whether this round had a complete list of the cards of that card's node. If that list is
     *     shorter than it was, the card is lost. If it is as long, the card was only replaced.
     */
    public synchronized List<Gpu> complete(List<Gpu> reported, Instant now, Predicate<Gpu> listedInFull) {
        Map<String, Long> counts =
                reported.stream().collect(Collectors.groupingBy(RecentCards::nodeOf, Collectors.counting()));
        Set<String> missing = new HashSet<>(sightings.keySet());
        for (Gpu card : reported) {
            missing.remove(card.key());
            Sighting earlier = sightings.get(card.key());
            Gpu shown = earlier == null ? card : continued(earlier.card(), card);
            sightings.put(card.key(), new Sighting(shown, now, counts.getOrDefault(nodeOf(card), 0L), shown));
        }
        sightings.values().removeIf(last -> last.at().plus(KEPT).isBefore(now));
        missing.forEach(key -> sightings.computeIfPresent(key, (same, last) -> {
            boolean lost =
                    counts.getOrDefault(nodeOf(last.card()), 0L) < last.onNode() && listedInFull.test(last.reported());
            return new Sighting(last.reported(), last.at(), last.onNode(), withoutFigures(last.card(), lost));
        }));
        return cards();
    }

    /** What {@link #complete} last returned. */
    public synchronized List<Gpu> cards() {
        return sightings.values().stream().map(Sighting::card).toList();
    }

    /** What has not changed stays the last round's object, so that a round adds little more than its figures to the heap. */
    private static Gpu continued(Gpu earlier, Gpu card) {
        return GpuBuilder.builder(card)
                .measuredAt(card.measuredAt() == null ? earlier.measuredAt() : card.measuredAt())
                .key(earlier.key())
                .node(kept(earlier.node(), card.node()))
                .model(kept(earlier.model(), card.model()))
                .pciAddress(kept(earlier.pciAddress(), card.pciAddress()))
                .driver(kept(earlier.driver(), card.driver()))
                .memoryTotalBytes(kept(earlier.memoryTotalBytes(), card.memoryTotalBytes()))
                .owners(kept(earlier.owners(), card.owners()))
                .labels(kept(earlier.labels(), card.labels()))
                .origins(kept(earlier.origins(), card.origins()))
                .build();
    }

    private static <T> @Nullable T kept(@Nullable T earlier, @Nullable T fresh) {
        return Objects.equals(earlier, fresh) ? earlier : fresh;
    }

    private static String nodeOf(Gpu card) {
        return requireNonNullElse(card.node(), "");
    }

    private static Gpu withoutFigures(Gpu card, boolean lost) {
        Set<GpuFault> faults = new LinkedHashSet<>(card.faults());
        if (lost) {
            faults.add(new GpuFault(GpuFault.Kind.MISSING, null));
        }
        return GpuBuilder.builder(card)
                .faults(List.copyOf(faults))
                .utilizationPercent(null)
                .memoryUsedBytes(null)
                .memoryTotalBytes(null)
                .temperatureC(null)
                .powerWatts(null)
                .pcie(null)
                .throttles(List.of())
                .owners(List.of())
                .processes(List.of())
                .partitions(card.partitions().stream()
                        .map(part -> new GpuPartition(part.id(), part.profile(), null, null, null, List.of()))
                        .toList())
                .build();
    }
}
