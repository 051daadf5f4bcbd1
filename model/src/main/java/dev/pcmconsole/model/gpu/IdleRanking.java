package dev.pcmconsole.model.gpu;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Adds up the time that cards have been held but idle, by holder and by tenant. */
public final class IdleRanking {
    private record Share(Gpu card, GpuOwner owner, Instant since, double hours, boolean atLeast) {}

    private final Fleet fleet;
    private final List<Share> shares = new ArrayList<>();

    /** {@code longer} reaches further back than the fleet's own hour, for some cards or none. */
    public IdleRanking(Fleet fleet, GpuHistory longer) {
        this.fleet = fleet;
        for (Gpu card : idleCards(fleet)) {
            Instant recent = requireNonNull(card.idleSince());
            Instant earlier =
                    mayBeLonger(fleet.history(), card, recent) ? longer.idleSince(card, card.heldSince()) : null;
            boolean extended = earlier != null && earlier.isBefore(recent);
            Instant since = extended ? requireNonNull(earlier) : recent;
            double hours = Duration.between(since, fleet.time()).toSeconds()
                    / 3600.0
                    / card.holders().size();
            boolean atLeast = mayBeLonger(fleet.history(), card, recent) && mayBeLonger(longer, card, since);
            card.holders().forEach(owner -> shares.add(new Share(card, owner, since, hours, atLeast)));
        }
    }

    /** Leaves out the cards whose source has stopped answering, since they may be at work again. */
    public static List<Gpu> idleCards(Fleet fleet) {
        Freshness freshness = Freshness.of(fleet);
        return fleet.gpus().stream()
                .filter(card -> card.idleSince() != null && !freshness.isStale(card))
                .toList();
    }

    /** The idle cards whose run began before the fleet's own hour did. */
    public static List<Gpu> openEnded(Fleet fleet) {
        return idleCards(fleet).stream()
                .filter(card -> mayBeLonger(fleet.history(), card, requireNonNull(card.idleSince())))
                .toList();
    }

    public List<IdleHold> byHolder() {
        return rank(IdleRanking::holderKey, true);
    }

    public List<IdleHold> byTenant() {
        return rank((card, owner) -> requireNonNullElse(owner.tenant(), ""), false);
    }

    private List<IdleHold> rank(BiFunction<Gpu, GpuOwner, String> keyOf, boolean named) {
        Map<String, Integer> held = new HashMap<>();
        fleet.gpus()
                .forEach(card -> card.holders().stream()
                        .map(owner -> keyOf.apply(card, owner))
                        .distinct()
                        .forEach(key -> held.merge(key, 1, Integer::sum)));
        return shares.stream()
                .collect(Collectors.groupingBy(share -> keyOf.apply(share.card(), share.owner())))
                .entrySet()
                .stream()
                .map(group -> hold(group.getKey(), group.getValue(), held.getOrDefault(group.getKey(), 0), named))
                .sorted(Comparator.comparingDouble(IdleHold::gpuHours)
                        .reversed()
                        .thenComparing(IdleHold::key))
                .toList();
    }

    private static IdleHold hold(String key, List<Share> own, int held, boolean named) {
        Share first = own.get(0);
        List<Gpu> cards = own.stream()
                .map(Share::card)
                .distinct()
                .sorted(Comparator.comparing(Gpu::name, Names::compare))
                .toList();
        boolean onePlace = cards.stream()
                .allMatch(
                        card -> Objects.equals(card.participant(), first.card().participant()));
        return new IdleHold(
                key,
                named ? first.owner().name() : requireNonNullElse(first.owner().tenant(), GpuOwner.UNNAMED.name()),
                onePlace ? first.card().participant() : null,
                first.owner().tenant(),
                named ? first.owner() : null,
                cards,
                held,
                own.stream().map(Share::since).min(Comparator.naturalOrder()).orElseThrow(),
                own.stream().mapToDouble(Share::hours).sum(),
                own.stream().anyMatch(Share::atLeast),
                cards.stream()
                        .map(card -> new Origin(card.origins().get(0).source(), ""))
                        .distinct()
                        .toList());
    }

    private static String holderKey(Gpu card, GpuOwner owner) {
        ParticipantRef place = card.participant();
        if (owner.task() != null || owner.serving() != null) {
            return owner.task() + "|" + owner.serving();
        }
        return (place == null ? "" : place.key()) + "/" + owner.id();
    }

    /** Whether a card may have been idle before {@code since}: its samples begin there, but it was already held. */
    private static boolean mayBeLonger(GpuHistory history, Gpu card, Instant since) {
        Instant taken = card.heldSince();
        return !history.knowsBefore(card, since)
                && (taken == null || taken.plus(Duration.ofMinutes(1)).isBefore(since));
    }
}
