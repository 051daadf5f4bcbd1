package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Invents the jobs that a site ran in the weeks before the demo began. They are longer than today's, to be fewer. */
final class EarlierJobs {
    private static final int DAYS = 62;
    private static final int STRETCH = 12;
    private static final int MOST_AT_ONCE = 120;

    private EarlierJobs() {}

    /** They end before {@code until}, and have lower ids than the site's first. */
    static List<Job> of(SitePlan plan, long until) {
        JobGenerator generator = new JobGenerator(plan);
        long id = generator.nextId();
        List<Job> jobs = new ArrayList<>();
        for (QueuePlan queue : plan.queues()) {
            List<Node> nodes = plan.nodes().stream()
                    .filter(node -> node.pool().equals(queue.pool()))
                    .toList();
            for (int lane = 0; lane < Math.min(MOST_AT_ONCE, queue.population()); lane++) {
                for (long end = until - generator.duration(queue); end > until - DAYS * 86_400L; ) {
                    Job job = generator.next(queue, 0, 0, STRETCH * generator.duration(queue));
                    long start = end - job.plannedRun().seconds();
                    int first = (int) (generator.chance()
                            * (nodes.size() - job.spec().size().nodes() + 1));
                    List<Job.Slot> slots = nodes
                            .subList(first, first + job.spec().size().nodes())
                            .stream()
                            .map(node -> new Job.Slot(node, 0))
                            .toList();
                    jobs.add(Job.pending(0, job.spec(), job.plannedRun(), start - generator.delay(queue), 0)
                            .running(start, slots)
                            .finished(job.plannedRun().outcome(), end));
                    end = start - (long) (generator.duration(queue) * 3 * (1.2 + Noise.wave(lane % 2, end, 200_000)));
                }
            }
        }
        jobs.sort(Comparator.comparingLong(Job::submitted).reversed());
        List<Job> numbered = new ArrayList<>();
        for (Job job : jobs.subList(0, (int) Math.min(jobs.size(), id - 1))) {
            numbered.add(job.withId(--id));
        }
        return List.copyOf(numbered);
    }
}
