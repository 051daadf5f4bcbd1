package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.ClaimName;
import dev.pcmconsole.services.kubernetes.objects.ClaimRecord;
import dev.pcmconsole.services.kubernetes.objects.DeviceRecord;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cards that a cluster hands out through resource claims (DRA). */
final class Claims {
    private record Key(String namespace, ClaimName name) {}

    private final Map<Key, ClaimRecord> byName = new HashMap<>();
    private final Map<String, DeviceRecord> devices = new HashMap<>();
    private final Map<String, List<DeviceRecord>> byNode = new HashMap<>();
    private final Set<String> allocated = new HashSet<>();
    private final Map<String, Integer> podsOnDevice = new HashMap<>();
    private final boolean readable;

    Claims(Snapshot cluster) {
        readable = !cluster.unread().contains(ApiKind.RESOURCE_CLAIM);
        for (ClaimRecord claim : cluster.claims()) {
            byName.put(new Key(claim.namespace(), claim.name()), claim);
            allocated.addAll(requireNonNullElse(claim.allocated(), List.of()));
        }
        Map<String, Long> newest = new HashMap<>();
        cluster.slices().forEach(slice -> newest.merge(slice.pool(), slice.generation(), Math::max));
        for (DeviceRecord.Slice slice : cluster.slices()) {
            if (slice.generation() == newest.getOrDefault(slice.pool(), 0L)) {
                byNode.computeIfAbsent(slice.node(), node -> new ArrayList<>()).addAll(slice.devices());
                slice.devices().forEach(device -> devices.put(device.id(), device));
            }
        }
        if (!allocated.isEmpty()) {
            cluster.pods()
                    .forEach(pod -> heldBy(pod).forEach(device -> podsOnDevice.merge(device.id(), 1, Integer::sum)));
        }
    }

    /** How many pods have each device. */
    Map<String, Integer> sharing() {
        return podsOnDevice;
    }

    boolean readable() {
        return readable;
    }

    List<DeviceRecord> on(String node) {
        return byNode.getOrDefault(node, List.of());
    }

    boolean inUse(DeviceRecord device) {
        return allocated.contains(device.id());
    }

    /** The devices that a pod has now. Other pods may have the same ones. */
    List<DeviceRecord> heldBy(PodRecord pod) {
        if (pod.limits().claims().isEmpty() || !pod.occupiesNode()) {
            return List.of();
        }
        return pod.limits().claims().keySet().stream()
                .map(name -> byName.get(new Key(pod.namespace(), name)))
                .filter(Objects::nonNull)
                .flatMap(this::devices)
                .distinct()
                .sorted(Comparator.comparing(DeviceRecord::id))
                .toList();
    }

    /** A pod's devices as cards, each divided between the pods that share it, so that sums count it once. */
    double partOf(PodRecord pod) {
        double cards = 0;
        for (DeviceRecord device : heldBy(pod)) {
            cards += device.fraction() / podsOnDevice.getOrDefault(device.id(), 1);
        }
        return cards;
    }

    /** The whole cards that these claims ask for; null if one cannot be read, or leaves the number open. */
    @Nullable
    Double wanted(String namespace, Map<ClaimName, Double> claims) {
        double sum = 0;
        for (Map.Entry<ClaimName, Double> named : claims.entrySet()) {
            ClaimRecord claim = byName.get(new Key(namespace, named.getKey()));
            Long cards = claim == null ? null : cards(claim);
            if (cards == null) {
                return null;
            }
            // All pods that name one claim share its devices.
            sum += cards * (named.getKey().template() ? named.getValue() : 1);
        }
        return sum;
    }

    /** Whether they ask for GPUs. One that cannot be read may, and to leave it out could hide cards. */
    boolean mayBeGpus(String namespace, Map<ClaimName, Double> claims) {
        return !claims.isEmpty() && (!Objects.equals(wanted(namespace, claims), 0.0) || slices(namespace, claims));
    }

    boolean slices(String namespace, Map<ClaimName, Double> claims) {
        return claims.keySet().stream()
                .map(name -> byName.get(new Key(namespace, name)))
                .anyMatch(claim -> claim != null
                        && (claim.slices() || devices(claim).anyMatch(device -> device.profile() != null)));
    }

    private @Nullable Long cards(ClaimRecord claim) {
        return claim.allocated() == null
                ? claim.cards()
                : Long.valueOf(devices(claim)
                        .filter(device -> device.profile() == null)
                        .count());
    }

    /** Where the slices cannot be read, the request tells cards from MIG slices. */
    private Stream<DeviceRecord> devices(ClaimRecord claim) {
        return requireNonNullElse(claim.allocated(), List.<String>of()).stream()
                .map(id -> devices.getOrDefault(id, new DeviceRecord(id, id, claim.slices() ? "MIG" : null, null)));
    }
}
