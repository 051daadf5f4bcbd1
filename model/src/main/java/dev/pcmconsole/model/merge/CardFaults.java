package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts each node's faulty cards, and takes those that its scheduler still offers out of the free ones. */
final class CardFaults {
    private final Map<String, List<Gpu>> cardsOfNode = new HashMap<>();
    private final Map<String, Long> withheldInQueue = new HashMap<>();
    private final List<Node> nodes;

    /** A fault still counts when its source stops answering, since nothing says that it has been mended. */
    CardFaults(List<Node> reported, List<Gpu> cards) {
        for (Gpu card : cards) {
            ParticipantRef place = card.participant();
            String node = card.node();
            if (place != null && node != null) {
                cardsOfNode
                        .computeIfAbsent(Node.key(place, node), key -> new ArrayList<>())
                        .add(card);
            }
        }
        nodes = reported.stream().map(this::withFaults).toList();
    }

    List<Node> nodes() {
        return nodes;
    }

    Queue withoutFaulty(Queue queue) {
        Long withheld = withheldInQueue.get(queue.key());
        return withheld == null
                ? queue
                : QueueBuilder.builder(queue)
                        .gpus(lessFree(queue.gpus(), withheld))
                        .build();
    }

    private Node withFaults(Node node) {
        List<Gpu> cards = cardsOfNode.getOrDefault(node.key(), List.of());
        long unhealthy = node.cards() == null ? 0 : node.cards().unhealthy();
        if (cards.isEmpty() && unhealthy == 0) {
            return node;
        }
        List<Gpu> faulty =
                cards.stream().filter(card -> !card.faults().isEmpty()).toList();
        List<Gpu> unheld =
                faulty.stream().filter(card -> card.owners().isEmpty()).toList();
        long withheld = offered(node.gpus(), unheld.size());
        Map<String, Pool> byModel = new HashMap<>(node.gpusByModel());
        byModel.replaceAll((model, pool) -> lessFree(
                pool,
                offered(
                        pool,
                        unheld.stream().filter(card -> mayBe(card, model, node)).count())));
        if (withheld > 0) {
            node.queues()
                    .forEach(queue -> withheldInQueue.merge(Queue.key(node.participant(), queue), withheld, Long::sum));
        }
        return NodeBuilder.builder(node)
                .faultyGpus(Math.max(unhealthy, faulty.size()))
                .gpus(lessFree(node.gpus(), withheld))
                .gpusByModel(byModel)
                .build();
    }

    /** A scheduler's name for a model, such as a100, is usually part of the driver's. If none is, it may be any. */
    private static boolean mayBe(Gpu card, String model, Node node) {
        String own = Names.lower(requireNonNullElse(card.model(), ""));
        return own.contains(Names.lower(model))
                || node.gpusByModel().keySet().stream().map(Names::lower).noneMatch(own::contains);
    }

    /** How many of the faulty cards that nobody holds are counted as free. The scheduler may have set some aside. */
    private static long offered(Pool pool, long unheld) {
        long free = requireNonNullElse(pool.free(), 0L);
        long setAside =
                pool.total() == null || pool.used() == null ? 0 : Math.max(0, pool.total() - pool.used() - free);
        return Math.max(0, Math.min(free, unheld - setAside));
    }

    private static Pool lessFree(Pool pool, long count) {
        return pool.free() == null ? pool : new Pool(pool.total(), pool.used(), Math.max(0, pool.free() - count));
    }
}
