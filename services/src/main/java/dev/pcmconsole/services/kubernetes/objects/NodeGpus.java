package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.objects.SharingAnnotations.Card;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node's cards, and how it hands them out. They are judged by its capacity, so that unhealthy ones still count.
 *
 * @param cards the physical cards; null where the node shows only shares and does not say of how many cards
 * @param whole how many of them are handed out only as a whole
 * @param sliced a unit of a resource such as {@code nvidia.com/gpu} is a time slice or a MIG slice here
 * @param cardsPerShare the part of a card that one share is, or one compute unit of a MIG slice; 0 if unknown
 * @param registered the cards that HAMi or Volcano shares
 */
public record NodeGpus(
        Amounts capacity,
        @Nullable Long cards,
        long whole,
        long unhealthy,
        boolean sliced,
        double cardsPerShare,
        List<Card> registered) {
    /** No machine has more cards, so a larger capacity counts shares or megabytes. */
    private static final int MOST_CARDS = 100;

    static NodeGpus of(JsonNode node, Amounts allocatable) {
        JsonNode labels = node.at("/metadata/labels");
        JsonNode annotations = node.at("/metadata/annotations");
        Amounts capacity = Amounts.of(node.at("/status/capacity"));
        String product = labels.path("nvidia.com/gpu.product").asText();
        long labelled = labels.path("nvidia.com/gpu.count").asLong();
        long replicas = Math.max(
                labels.path("nvidia.com/gpu.replicas").asLong(),
                labels.path("cloud.google.com/gke-max-shared-clients-per-gpu").asLong());
        // With MIG's single strategy the product is a profile, and even the label of the count gives slices.
        int sliceUnits = GpuResource.migUnits(product + " mig-"
                + labels.path("cloud.google.com/gke-gpu-partition-size").asText());
        boolean singleMig = sliceUnits > 0 || product.contains("-MIG-");
        boolean renamed = capacity.devices().getOrDefault("nvidia.com/gpu.shared", 0.0) > 0;
        boolean byMemory = capacity.gpuMemoryGiB() > 0;
        boolean hasRegister = SharingAnnotations.hasRegister(annotations);
        List<Card> registered = SharingAnnotations.cards(annotations);
        boolean sliced = !hasRegister
                && !byMemory
                && (singleMig
                        || (!renamed && (replicas > 1 || product.endsWith("-SHARED")))
                        || capacity.sized()
                        || capacity.gpus() > MOST_CARDS);
        long whole = sliced || hasRegister || byMemory ? 0 : (long) capacity.gpus();
        double shares = capacity.gpus() - whole + capacity.weighedShares();
        boolean mixedMig = capacity.devices().entrySet().stream()
                .anyMatch(device -> device.getValue() > 0 && GpuResource.migUnits(device.getKey()) > 0);

        long counted;
        if (byMemory) {
            counted = (long) Attributes.quantity(node.at("/status/capacity").path("aliyun.com/gpu-count"));
        } else if (!registered.isEmpty()) {
            counted = registered.size();
        } else if (singleMig) {
            counted = 0;
        } else if (shares == 0) {
            counted = whole > 0 ? whole : labelled;
        } else if (labelled > whole) {
            counted = labelled;
        } else {
            counted = replicas > 1 && !mixedMig ? whole + (long) Math.ceil(shares / replicas) : 0;
        }
        if (counted <= 0 && (capacity.hasGpus() || singleMig)) {
            double perShare = singleMig ? sliceUnits / GpuResource.MIG_UNITS_PER_CARD / Math.max(1, replicas) : 0;
            return new NodeGpus(
                    capacity,
                    null,
                    whole,
                    0,
                    sliced,
                    mixedMig ? 1 / GpuResource.MIG_UNITS_PER_CARD : perShare,
                    registered);
        }

        long cards = Math.max(0, counted);
        double perShare = shares == 0 ? 0 : (cards - whole) / shares;
        double lostCards = Math.max(0, capacity.gpus() - allocatable.gpus());
        double unhealthy = byMemory
                ? cards * (capacity.gpuMemoryGiB() - allocatable.gpuMemoryGiB()) / capacity.gpuMemoryGiB()
                : lostCards * (whole > 0 ? 1 : perShare)
                        + (capacity.weighedShares() - allocatable.weighedShares()) * perShare;
        long reported = registered.stream().filter(card -> !card.healthy()).count();
        return new NodeGpus(
                capacity, cards, whole, Math.max(reported, (long) (unhealthy + 1e-6)), sliced, perShare, registered);
    }

    /** Whether pods can get less than a whole card here. */
    public boolean shared() {
        return capacity.hasGpus() && (cards == null || cards > whole);
    }

    /** The cards that a pod placed here holds, with a share as a fraction of a card. */
    public double heldBy(PodRecord pod) {
        return rounded(wholeCards(pod) + sharedCards(pod));
    }

    /** Aliyun's shares have one decimal, as arena shows them. Others have two, and are never rounded to nothing. */
    public double rounded(double held) {
        if (capacity.gpuMemoryGiB() > 0) {
            return Math.round(10 * held) / 10.0;
        }
        return held > 0 ? Math.max(1, Math.round(100 * held)) / 100.0 : 0;
    }

    /** The cards that a pod has to itself, apart from those whose {@link #indices} are known. */
    public double wholeCards(PodRecord pod) {
        return sliced || pod.limits().sized() || !indices(pod).isEmpty()
                ? 0
                : pod.limits().gpus();
    }

    /** A pod's shares, added up as cards. */
    public double sharedCards(PodRecord pod) {
        Amounts limits = pod.limits();
        if (capacity.gpuMemoryGiB() > 0) {
            return cards == null ? 0 : limits.gpuMemoryGiB() * cards / capacity.gpuMemoryGiB();
        }
        double byMemory = 0;
        for (Card card : registered) {
            double memory = pod.parts().stream()
                    .filter(part -> part.card().equals(card.id()))
                    .mapToDouble(SharingAnnotations.Part::memory)
                    .sum();
            byMemory += card.memory() > 0 ? Math.min(1, memory / card.memory()) : 0;
        }
        return byMemory > 0 ? byMemory : (limits.gpus() - wholeCards(pod) + limits.weighedShares()) * cardsPerShare;
    }

    /** The indices of the cards that a pod has a share of, where its scheduler records them. */
    public List<String> indices(PodRecord pod) {
        if (pod.parts().isEmpty()) {
            return List.of();
        }
        List<String> named = pod.parts().stream()
                .map(SharingAnnotations.Part::card)
                .distinct()
                .sorted()
                .toList();
        return capacity.gpuMemoryGiB() > 0
                ? named
                : IntStream.range(0, registered.size())
                        .filter(i -> named.contains(registered.get(i).id()))
                        .mapToObj(String::valueOf)
                        .toList();
    }
}
