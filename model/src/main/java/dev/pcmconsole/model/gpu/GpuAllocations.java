package dev.pcmconsole.model.gpu;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the schedulers say of who holds which node's cards, for the cards that nothing measures. */
public final class GpuAllocations {
    /** A bound on the cards of one holder on one node, since a server may report any number. */
    private static final int MOST_ON_A_NODE = 1024;

    private record Pod(@Nullable ParticipantRef place, String id) {}

    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, List<Task>> tasksOnNode = new HashMap<>();
    private final Map<Pod, GpuOwner> pods = new HashMap<>();
    private final Map<String, String> users = new HashMap<>();

    public GpuAllocations(Fleet fleet) {
        fleet.nodes().forEach(node -> nodes.put(node.key(), node));
        for (Task task : fleet.tasks()) {
            ParticipantRef place = task.participant();
            if (place == null || (task.state().finished() && !task.holdsResources())) {
                continue;
            }
            task.pods()
                    .forEach(pod -> pods.put(
                            new Pod(place, pod), new GpuOwner(pod, false, task.name(), task.tenant(), task.key())));
            if (holdsCards(task) || !task.pods().isEmpty()) {
                Optional.ofNullable(task.user()).ifPresent(user -> users.put(task.key(), user));
            }
            if (holdsCards(task)) {
                task.hosts()
                        .forEach(host -> tasksOnNode
                                .computeIfAbsent(Node.key(place, host), unseen -> new ArrayList<>())
                                .add(task));
            }
        }
        for (ServingJob job : fleet.serving()) {
            job.pods()
                    .forEach(pod -> pods.put(
                            new Pod(job.participant(), pod),
                            new GpuOwner(pod, false, job.name(), job.tenant(), null, job.key(), false)));
            Optional.ofNullable(job.user()).ifPresent(user -> users.put(job.key(), user));
        }
    }

    static boolean holdsCards(Task task) {
        return task.holdsResources() && (task.sharesGpu() || requireNonNullElse(task.gpusInUse(), 0L) > 0);
    }

    /** Its id is the one that people know it by, which on Kubernetes is its name and not its uid. */
    static GpuOwner ownerOf(Task task) {
        String id = task.pods().isEmpty() ? requireNonNullElse(task.arrayId(), task.id()) : task.name();
        return new GpuOwner(id, true, task.name(), task.tenant(), task.key());
    }

    /** The user whose task, serving job or process it is. */
    public @Nullable String userOf(GpuOwner owner) {
        return users.getOrDefault(owner.task() == null ? owner.serving() : owner.task(), owner.user());
    }

    /** The task or serving job of a pod, else the pod itself. */
    GpuOwner ownerOf(Node node, NodeCards.Holder holder) {
        String[] parts = holder.pod().split("/", 2);
        return pods.getOrDefault(
                new Pod(node.participant(), holder.pod()),
                parts.length == 2 ? GpuOwner.pod(parts[0], parts[1]) : GpuOwner.pod(null, parts[0]));
    }

    /** For each block of a section, the cards that its blanks stand for. */
    public List<List<CountedGpu>> blanksOf(CardGroups.Section section) {
        Participant site = section.participant();
        if (site == null) {
            return Collections.nCopies(section.blocks().size(), List.of());
        }
        int unplaced = section.blocks().stream()
                .filter(block -> block.node() == null)
                .mapToInt(CardGroups.Block::blanks)
                .sum();
        Iterator<CountedGpu> rest =
                cards(site, site.gpus(), unplaced, List.of()).iterator();
        List<List<CountedGpu>> blanks = new ArrayList<>();
        for (CardGroups.Block block : section.blocks()) {
            String name = block.node();
            Node node = name == null || block.blanks() == 0 ? null : nodes.get(Node.key(site.ref(), name));
            blanks.add(
                    node == null
                            ? Stream.generate(rest::next).limit(block.blanks()).toList()
                            : cards(
                                    node,
                                    node.gpus(),
                                    block.blanks(),
                                    block.cards().isEmpty() ? holders(node) : List.of()));
        }
        return blanks;
    }

    /** {@code place} is the node or the participant that has the pool. */
    private static List<CountedGpu> cards(Row place, Pool pool, int count, List<List<GpuOwner>> holders) {
        List<CountedGpu> cards = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        NodeCards own = place instanceof Node node ? node.cards() : null;
        long unhealthy = own == null || count < requireNonNullElse(pool.total(), 0L) ? 0 : own.unhealthy();
        for (int i = 0; i < count; i++) {
            CountedGpu.Allocation allocation = allocation(pool, count, i);
            if (i >= count - unhealthy && allocation != CountedGpu.Allocation.ALLOCATED) {
                allocation = CountedGpu.Allocation.UNHEALTHY;
            }
            List<GpuOwner> owners =
                    allocation == CountedGpu.Allocation.ALLOCATED && i < holders.size() ? holders.get(i) : List.of();
            // The key names the holder, so that a chosen cell never turns into another job's.
            String kind = owners.isEmpty() ? allocation.name() : owners.get(0).id();
            cards.add(new CountedGpu(
                    GpuBuilder.builder()
                            .key(place.key() + "/" + kind + "#" + seen.merge(kind, 1, Integer::sum))
                            .participant(place.participant())
                            .node(place instanceof Node ? place.name() : null)
                            .model(place instanceof Node node ? node.gpuModel() : null)
                            .owners(owners)
                            .origins(place.origins())
                            .build(),
                    allocation));
        }
        return cards;
    }

    private static CountedGpu.Allocation allocation(Pool pool, int count, int position) {
        Long total = pool.total();
        Long used = pool.used();
        Long free = pool.free();
        // Where some of the pool is measured, its figures tell of the rest only if all of its cards are alike.
        if (total == null || used == null || (count < total && !used.equals(total) && !total.equals(free))) {
            return CountedGpu.Allocation.UNKNOWN;
        }
        if (position < used) {
            return CountedGpu.Allocation.ALLOCATED;
        }
        if (free == null) {
            return CountedGpu.Allocation.UNKNOWN;
        }
        return position < used + free ? CountedGpu.Allocation.UNALLOCATED : CountedGpu.Allocation.UNAVAILABLE;
    }

    /** The holders of each of a node's allocated cards, as far as they are known. A shared card has several. */
    private List<List<GpuOwner>> holders(Node node) {
        long used = requireNonNullElse(node.gpus().used(), 0L);
        List<List<GpuOwner>> whole = new ArrayList<>();
        Map<String, List<GpuOwner>> numbered = new TreeMap<>(Names::compare);
        List<GpuOwner> sharers = new ArrayList<>();
        BiConsumer<String, GpuOwner> onCard = (number, owner) ->
                numbered.computeIfAbsent(number, unseen -> new ArrayList<>()).add(owner);
        ObjLongConsumer<GpuOwner> onCards = (owner, count) -> whole.addAll(
                Collections.nCopies((int) Math.min(count, Math.min(used, MOST_ON_A_NODE)), List.of(owner)));
        NodeCards cards = node.cards();
        if (cards != null) {
            for (NodeCards.Holder holder : cards.holders()) {
                GpuOwner owner = ownerOf(node, holder);
                if (!holder.cards().isEmpty()) {
                    holder.cards().forEach(number -> onCard.accept(number, owner));
                } else if (holder.gpus() >= 1) {
                    onCards.accept(owner, (long) holder.gpus());
                } else {
                    sharers.add(owner);
                }
            }
        } else {
            for (Task task : tasksOnNode.getOrDefault(node.key(), List.of())) {
                task.gpuSlots().stream()
                        .filter(slot -> slot.node().equals(node.name()))
                        .forEach(slot -> onCard.accept(String.valueOf(slot.index()), ownerOf(task)));
                if (task.gpuSlots().isEmpty() && task.hosts().size() == 1) {
                    onCards.accept(ownerOf(task), requireNonNullElse(task.gpus(), 0L));
                }
            }
        }
        whole.addAll(numbered.values());
        // Shares whose card is not stated can be placed only where one card is left for them.
        if (!sharers.isEmpty() && numbered.isEmpty() && whole.size() == used - 1) {
            whole.add(sharers);
        }
        return whole;
    }
}
