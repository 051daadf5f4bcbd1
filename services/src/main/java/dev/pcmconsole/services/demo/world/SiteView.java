package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A site at one moment, safe to read without its lock.
 *
 * @param jobs the finished jobs that it still lists, then the unfinished ones
 */
public record SiteView(SitePlan plan, long time, List<NodeState> nodes, List<Job> jobs) {
    public Stream<Job> unfinished() {
        return jobs.stream().filter(job -> !job.state().finished());
    }

    public long count(JobState state) {
        return jobs.stream().filter(job -> job.state() == state).count();
    }

    public Optional<Job> job(long id) {
        return jobs.stream().filter(job -> job.id() == id).findFirst();
    }

    public List<NodeState> nodesOf(QueuePlan queue) {
        return nodes.stream()
                .filter(state -> state.node().pool().equals(queue.pool()))
                .toList();
    }
}
