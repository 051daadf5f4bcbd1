package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuPartition;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a card that is no longer reported in the list for an hour, so that it shows as missing and not as absent. */
final class CardMemory {
    private static final Duration KEPT = Duration.ofHours(1);

    private final Map<String, Sighting> cards = new LinkedHashMap<>();
    private final Map<Targets.Target, Instant> targets = new HashMap<>();

    private record Sighting(Gpu card, Instant at) {}

    /** The reported cards, and the recent others without their figures. A fault stays, since it may be the cause. */
    List<Gpu> complete(List<Gpu> reported, Instant now) {
        Set<String> missing = new HashSet<>(cards.keySet());
        for (Gpu card : reported) {
            missing.remove(card.key());
            Sighting earlier = cards.get(card.key());
            Gpu dated = card.measuredAt() != null || earlier == null
                    ? card
                    : GpuBuilder.builder(card)
                            .measuredAt(earlier.card().measuredAt())
                            .build();
            cards.put(card.key(), new Sighting(dated, now));
        }
        missing.forEach(key -> cards.computeIfPresent(
                key, (same, last) -> isOld(last.at(), now) ? null : new Sighting(silent(last.card()), last.at())));
        return cards.values().stream().map(Sighting::card).toList();
    }

    /** The targets that had cards within the hour. */
    Set<Targets.Target> recentTargets(Set<Targets.Target> scraped, Instant now) {
        scraped.forEach(target -> targets.put(target, now));
        targets.values().removeIf(at -> isOld(at, now));
        return targets.keySet();
    }

    private static boolean isOld(Instant at, Instant now) {
        return at.plus(KEPT).isBefore(now);
    }

    private static Gpu silent(Gpu card) {
        return GpuBuilder.builder(card)
                .utilizationPercent(null)
                .memoryUsedBytes(null)
                .memoryTotalBytes(null)
                .temperatureC(null)
                .powerWatts(null)
                .pcie(null)
                .throttles(List.of())
                .owners(List.of())
                .partitions(card.partitions().stream()
                        .map(part -> new GpuPartition(part.id(), part.profile(), null, null, null, List.of()))
                        .toList())
                .build();
    }
}
