package dev.pcmconsole.services.demo.plan;

/**
 * A queue, and the demand on it.
 *
 * @param maxMinutes the longest a job may ask for, or 0 for no limit
 * @param fill the demand as a share of the pool; above 1 the queue is full
 * @param backlog jobs that wait for reasons of their own, for each job that could run
 */
public record QueuePlan(String name, Pool pool, int maxMinutes, Workload workload, double fill, double backlog) {
    /** The number of unfinished jobs. It stays constant, because a new job replaces each one that ends. */
    public int population() {
        return (int) Math.round(workload.capacity(pool) * fill * (1 + backlog));
    }

    /** Whether the nodes could ever hold a job of this size. */
    public boolean fits(Workload.Size size) {
        return size.nodes() >= 1
                && size.nodes() <= pool.count()
                && size.cpus() >= 1
                && size.cpus() <= pool.cpus()
                && size.gpus() >= 0
                && size.gpus() <= pool.gpus();
    }

    public boolean allows(int minutes) {
        return maxMinutes == 0 || minutes <= maxMinutes;
    }
}
