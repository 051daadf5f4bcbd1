package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.site.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the pods that have a card through a resource claim. An exporter often labels only a device plugin's pods. */
final class ClaimedCards {
    private final Map<String, List<GpuOwner>> byCard = new HashMap<>();

    ClaimedCards(List<Node> nodes, Freshness freshness) {
        for (Node node : nodes) {
            NodeCards cards = node.cards();
            if (cards != null && !freshness.isStale(node)) {
                cards.holders().forEach(this::add);
            }
        }
    }

    Gpu addTo(Gpu card) {
        List<GpuOwner> pods = byCard.get(card.key());
        return pods == null || !card.owners().isEmpty()
                ? card
                : GpuBuilder.builder(card).owners(pods).build();
    }

    private void add(NodeCards.Holder holder) {
        for (String uuid : holder.uuids()) {
            String[] id = holder.pod().split("/", 2);
            byCard.computeIfAbsent(Gpu.keyOf(uuid), unseen -> new ArrayList<>(1))
                    .add(GpuOwner.pod(id[0], id[id.length - 1]));
        }
    }
}
