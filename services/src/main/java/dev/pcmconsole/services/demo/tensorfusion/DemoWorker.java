package dev.pcmconsole.services.demo.tensorfusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Trouble;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.PlannedRun;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;

/**
 * A pod's share of one node's cards.
 *
 * @param share of each card's compute and memory, as its limit
 * @param part of what the cards do
 */
record DemoWorker(
        Job job, Node node, String name, List<Integer> cards, double share, double part, boolean partitioned) {
    private static final List<String> QOS = List.of("low", "medium", "high");

    /** A small job shares its card with a second pod of its workload. */
    static List<DemoWorker> on(GpuLoad load, Node node) {
        List<DemoWorker> workers = new ArrayList<>();
        for (Job job : load.jobs()) {
            for (int rank = 0; job.ended() == 0 && rank < job.slots().size(); rank++) {
                Job.Slot slot = job.slots().get(rank);
                List<Integer> cards = BitSet.valueOf(new long[] {slot.cards()}).stream()
                        .boxed()
                        .toList();
                if (slot.node().equals(node) && !cards.isEmpty()) {
                    boolean partitioned = load.plan().has(Trouble.MIG_CARD) && node.index() == 0 && cards.contains(0);
                    boolean shares = cards.size() == 1 && job.plannedRun().role() == PlannedRun.Role.BACKGROUND;
                    workers.add(new DemoWorker(
                            job,
                            node,
                            job.podName(rank),
                            cards,
                            shares ? 0.7 : partitioned ? 0.5 : 1,
                            shares ? 0.7 : partitioned ? 0.5 : 1,
                            partitioned));
                    if (shares) {
                        workers.add(new DemoWorker(job, node, job.spec().name() + "-eval", cards, 0.3, 0.2, false));
                    }
                }
            }
        }
        return workers;
    }

    String uid() {
        return UUID.nameUUIDFromBytes((job.id() + "/" + name).getBytes(UTF_8)).toString();
    }

    String qos() {
        return share < 0.5 ? QOS.get(0) : QOS.get(1 + (int) (job.id() % 2));
    }
}
