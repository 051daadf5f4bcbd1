package dev.pcmconsole.model.serving;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a Kubernetes node's cards are used.
 *
 * @param shared pods take parts of a card's memory, and not whole cards
 * @param allocated in cards, a fraction where they are shared; null where the node's pods cannot all be seen
 */
public record NodeCards(
        boolean shared,
        @Nullable Double allocated,
        long unhealthy,
        @Nullable Double memoryGiB,
        @Nullable Double allocatedMemoryGiB,
        List<Holder> holders) {
    /**
     * A pod that holds cards.
     *
     * @param pod {@code namespace/pod}
     * @param cards the indices of the cards that it has a share of
     * @param uuids of the cards that it has through resource claims
     */
    public record Holder(
            String pod, double gpus, double memoryGiB, double corePercent, List<String> cards, List<String> uuids) {
        /** The constructor of release 0.1.0. */
        public Holder(String pod, double gpus, double memoryGiB, double corePercent, List<String> cards) {
            this(pod, gpus, memoryGiB, corePercent, cards, List.of());
        }
    }
}
