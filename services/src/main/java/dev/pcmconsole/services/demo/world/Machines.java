package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The nodes of one site, and what is allocated on them. */
final class Machines {
    private final List<NodeState> nodes = new ArrayList<>();

    Machines(SitePlan plan) {
        plan.nodes().forEach(node -> nodes.add(new NodeState(node, 0, 0, NodeState.Health.UP, "", 0)));
    }

    List<NodeState> snapshot() {
        return List.copyOf(nodes);
    }

    /** Takes the first nodes with room, which leaves some nodes whole for large jobs. Empty if the job does not fit. */
    List<Job.Slot> allocate(JobSpec spec) {
        Workload.Size size = spec.size();
        Pool pool = spec.queue().pool();
        List<Job.Slot> slots = new ArrayList<>();
        for (int i = 0; i < nodes.size() && slots.size() < size.nodes(); i++) {
            NodeState state = nodes.get(i);
            if (state.freeCpus() >= size.cpus()
                    && state.freeGpus() >= size.gpus()
                    && state.node().pool().equals(pool)) {
                slots.add(new Job.Slot(state.node(), lowestFree(state.usedCards(), size.gpus())));
            }
        }
        if (slots.size() < size.nodes()) {
            return List.of();
        }
        slots.forEach(slot -> toggle(slot, size.cpus()));
        return List.copyOf(slots);
    }

    /**
     * Takes cards for a pod on the last node with room. The queues fill nodes from the first, so the two rarely
     * compete.
     */
    Optional<Job.Slot> placePod(Workload.Size size, Predicate<Node> admitted) {
        Optional<Job.Slot> slot = nodes.stream()
                .filter(state -> state.freeGpus() >= size.gpus()
                        && state.freeCpus() >= size.cpus()
                        && admitted.test(state.node()))
                .reduce((earlier, later) -> later)
                .map(state -> new Job.Slot(state.node(), lowestFree(state.usedCards(), size.gpus())));
        slot.ifPresent(taken -> toggle(taken, size.cpus()));
        return slot;
    }

    void release(Job job) {
        job.slots().forEach(slot -> toggle(slot, -job.spec().size().cpus()));
    }

    void setHealth(Node node, NodeState.Health health, String reason, long time) {
        nodes.set(node.position(), nodes.get(node.position()).withHealth(health, reason, time));
    }

    private void toggle(Job.Slot slot, int cpus) {
        NodeState state = nodes.get(slot.node().position());
        nodes.set(slot.node().position(), state.withUse(state.usedCpus() + cpus, state.usedCards() ^ slot.cards()));
    }

    private static int lowestFree(int used, int count) {
        int taken = 0;
        for (int i = 0; i < count; i++) {
            taken |= Integer.lowestOneBit(~(used | taken));
        }
        return taken;
    }
}
