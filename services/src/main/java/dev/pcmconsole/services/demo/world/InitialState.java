package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.plan.Trouble;
import dev.pcmconsole.services.demo.plan.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Fills a new site as if it had been running for a long time, and plants its troubles. */
record InitialState(
        SitePlan plan, Machines machines, JobGenerator source, Scheduler scheduler, FinishedJobs finishedJobs) {
    private static final int HOUR = 3600;

    /** A job that is yet to be made. They are sorted first, so that ids rise with the time of submission. */
    private record Seed(QueuePlan queue, long submitted, int delay, int seconds, boolean past) {}

    void populate(long time) {
        plantTroubles(time - 2 * HOUR);
        List<Seed> seeds = new ArrayList<>();
        for (QueuePlan queue : plan.queues()) {
            IntStream.range(0, queue.population()).forEach(i -> seeds.add(seed(queue, time)));
        }
        if (plan.on(Protocol.REST)) {
            IntStream.range(0, plan.history()).forEach(i -> seeds.add(pastSeed(i, time)));
        }
        seeds.sort(Comparator.comparingLong(Seed::submitted));
        for (Seed seed : seeds) {
            Job job = source.next(seed.queue(), seed.submitted(), seed.delay(), seed.seconds());
            boolean underWay =
                    job.eligible() <= time && job.eligible() + job.plannedRun().seconds() > time;
            if (seed.past()) {
                finishedJobs.add(job.running(job.eligible(), List.of())
                        .finished(
                                job.plannedRun().outcome(),
                                job.eligible() + job.plannedRun().seconds()));
            } else if (!underWay || !scheduler.start(job, job.eligible())) {
                scheduler.enqueue(job, time);
            }
        }
        if (plan.runsSlurm()) {
            QueuePlan queue = plan.queues().get(0);
            IntStream.range(0, 2).forEach(i -> scheduler.enqueue(source.array(queue, time), time));
            IntStream.range(0, 3)
                    .forEach(i -> scheduler.enqueue(source.next(queue, time).withHeld(true), time));
        }
    }

    /** A job that ended before the simulated past begins. A REST coordinator lists such jobs for days. */
    private Seed pastSeed(int index, long time) {
        QueuePlan queue = plan.queues().get(index % plan.queues().size());
        int delay = source.delay(queue);
        int seconds = source.duration(queue);
        return new Seed(queue, time - 60 - 300L * index - seconds - delay, delay, seconds, true);
    }

    private Seed seed(QueuePlan queue, long time) {
        int delay = source.delay(queue);
        if (source.chance() * (1 + queue.backlog()) > 1) {
            int waited = source.delay(queue);
            return new Seed(queue, time - waited, waited + delay, source.duration(queue), false);
        }
        int ran = source.duration(queue);
        return new Seed(queue, time - ran - delay, delay, ran + source.duration(queue), false);
    }

    private void plantTroubles(long time) {
        QueuePlan gpus = plan.gpuQueue();
        // First, so that it lands on the first card, which is the partitioned one.
        if (plan.has(Trouble.MIG_CARD)) {
            pin(new Workload.App("rerank", "reranker", Tenant.LANGUAGE), gpus, 1, PlannedRun.Role.ONCE, time);
        }
        if (plan.has(Trouble.HOT_CARD)) {
            pin(new Workload.App("train", "megatron", Tenant.LANGUAGE), gpus, 8, PlannedRun.Role.OVERHEATS, time);
        }
        if (plan.has(Trouble.IDLE_CARDS)) {
            pin(new Workload.App("notebook", "jupyter", Tenant.IMAGING), gpus, 8, PlannedRun.Role.GOES_IDLE, time);
            pin(new Workload.App("jupyter", "jupyter", Tenant.IMAGING), gpus, 4, PlannedRun.Role.GOES_IDLE, time + 600);
        }
        if (plan.has(Trouble.STUCK_DELETION)) {
            pin(new Workload.App("test", "decoder", Tenant.TEST), gpus, 1, PlannedRun.Role.AWAITS_DELETION, time);
        }
        if (plan.has(Trouble.NODE_FAULTS)) {
            plantNodeFaults(time);
        }
        if (plan.has(Trouble.IDLE_JOB)) {
            pin(new Workload.App("interactive", "bash", Tenant.GENOMICS), gpus, 4, PlannedRun.Role.GOES_IDLE, time);
        }
    }

    private void plantNodeFaults(long time) {
        List<Node> nodes = plan.nodes();
        // The endless job keeps the first node draining rather than drained.
        pin(new Workload.App("run.sh", "roms", Tenant.OCEAN), plan.queues().get(0), 0, PlannedRun.Role.ONCE, time);
        machines.setHealth(nodes.get(0), NodeState.Health.DRAIN, "Replace DIMM B2: corrected ECC errors", time + HOUR);
        machines.setHealth(nodes.get(6), NodeState.Health.DOWN, "Not responding", time);
    }

    private void pin(Workload.App app, QueuePlan queue, int cards, PlannedRun.Role role, long time) {
        Workload.Size size = new Workload.Size(1, 8 * Math.max(1, cards), cards);
        scheduler.start(source.endless(app, queue, size, role, time), time);
    }
}
