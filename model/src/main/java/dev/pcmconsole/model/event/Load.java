package dev.pcmconsole.model.event;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.task.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one participant or tenant holds and uses at one instant, in GPUs. Null is unknown.
 *
 * @param used the sum of its measured cards' loads
 * @param idle its held cards that do next to nothing
 * @param percent the mean load of its measured cards
 */
public record Load(
        RowKind kind,
        String key,
        String name,
        @Nullable Double allocated,
        @Nullable Double used,
        @Nullable Double idle,
        @Nullable Double percent) {

    /** Stale rows are left out. A card that tenants share counts for each in equal parts. */
    public static List<Load> of(Fleet fleet) {
        Freshness freshness = Freshness.of(fleet);
        Map<String, Cards> ofParticipant = new HashMap<>();
        Map<String, Cards> ofTenant = new HashMap<>();
        for (Gpu card : fleet.gpus()) {
            Double load = card.utilizationPercent();
            ParticipantRef place = card.participant();
            if (load != null && !freshness.isStale(card)) {
                boolean idle = load < fleet.history().idle().belowPercent()
                        && !card.owners().isEmpty();
                ofParticipant
                        .computeIfAbsent(place == null ? "" : place.key(), key -> new Cards())
                        .add(load, idle, 1);
                List<String> tenants = card.tenants();
                tenants.forEach(tenant ->
                        ofTenant.computeIfAbsent(tenant, key -> new Cards()).add(load, idle, 1.0 / tenants.size()));
            }
        }
        // A tenant's GPU count includes the stale tasks of failing sources, so those are subtracted.
        Map<String, Long> unseen = fleet.tasks().stream()
                .filter(task -> task.holdsResources() && task.tenant() != null && freshness.isStale(task))
                .collect(Collectors.groupingBy(
                        Task::tenant, Collectors.summingLong(task -> requireNonNullElse(task.gpusInUse(), 0L))));
        Stream<Load> participants = fleet.participants().stream()
                .filter(row -> !freshness.isStale(row))
                .map(row -> of(RowKind.PARTICIPANTS, row, row.gpus().used(), ofParticipant.get(row.key())));
        Stream<Load> tenants = fleet.tenants().stream()
                .filter(row -> !freshness.isStale(row))
                .map(row -> of(
                        RowKind.TENANTS,
                        row,
                        row.gpus() == null ? null : Math.max(0, row.gpus() - unseen.getOrDefault(row.key(), 0L)),
                        ofTenant.get(row.key())));
        return Stream.concat(participants, tenants)
                .filter(load -> load.allocated != null || load.used != null)
                .toList();
    }

    private static Load of(RowKind kind, Row row, @Nullable Long allocated, @Nullable Cards cards) {
        Double held = allocated == null ? null : allocated.doubleValue();
        return cards == null
                ? new Load(kind, row.key(), row.name(), held, null, null, null)
                : new Load(
                        kind, row.key(), row.name(), held, cards.used, cards.idle, 100 * cards.used / cards.measured);
    }

    private static final class Cards {
        double measured;
        double used;
        double idle;

        void add(double load, boolean unused, double share) {
            measured += share;
            used += share * load / 100;
            idle += unused ? share : 0;
        }
    }
}
