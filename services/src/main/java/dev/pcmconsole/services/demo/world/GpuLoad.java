package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a site's cards did lately, as a function of the jobs that held them.
 *
 * @param opened when the demo began, which dates the troubles
 * @param until the last moment that anything is known about
 */
public record GpuLoad(SitePlan plan, long opened, long until, List<Job> jobs) {
    public static final int RETENTION_SECONDS = 90 * 60;
    private static final int IDLE_FOR_SECONDS = 42 * 60;
    private static final int HOT_CARD = 2;
    private static final int HOT_CELSIUS = 91;

    /** A period in which one card is held by one job, or by none. */
    public record Use(Node node, int card, @Nullable Job job) {
        long seed() {
            return node.position() * 16L + card;
        }
    }

    public String uuid(Node node, int card) {
        long high = Noise.hash(plan.id(), node.position() * 16L + card);
        return "GPU-" + new UUID(high, Noise.hash(high, 1));
    }

    public boolean covers(long time) {
        return time <= until && time >= until - RETENTION_SECONDS;
    }

    /** A variation in load that all cards of the site share, as when they wait for the same storage. */
    public double swing(long time) {
        long seed = 1000 + 3L * plan.index();
        return 0.11 * Noise.wave(seed, time - opened, 330)
                + 0.06 * Noise.wave(seed + 1, time - opened, 85)
                + 0.025 * Noise.wave(seed + 2, time - opened, 20);
    }

    /** How busy the card is, from 0 to 1. */
    public double busy(Use use, long time, double swing) {
        Job job = use.job();
        if (job == null || (job.plannedRun().role() == PlannedRun.Role.GOES_IDLE && time > opened - IDLE_FOR_SECONDS)) {
            return 0;
        }
        double level = job.plannedRun().role() == PlannedRun.Role.OVERHEATS
                ? 1
                : plan.load() + 0.16 * Noise.signed(3, job.id());
        double own = 0.09 * Noise.wave(job.id(), time - opened, 45) + 0.025 * Noise.signed(use.seed(), time - opened);
        return Math.max(0.12, Math.min(1, level + swing + own)) * warmUp(job, time);
    }

    /** The share of the card's memory in use. An idle job keeps what it took. */
    public double memory(Use use, long time) {
        Job job = use.job();
        return job == null ? 0 : (0.62 + 0.3 * Noise.signed(4, job.id())) * warmUp(job, time);
    }

    public double celsius(Use use, long time, double busy) {
        double usual = 33 + 3 * Noise.signed(5, use.seed()) + 40 * busy;
        Job job = use.job();
        if (job == null || job.plannedRun().role() != PlannedRun.Role.OVERHEATS || use.card() != HOT_CARD) {
            return usual;
        }
        // Its fan failed 20 minutes before the demo began, and the heat took 10 minutes to build.
        double heat = Math.max(0, Math.min(1, (time - opened + 1200) / 600.0));
        return usual + (HOT_CELSIUS - usual) * heat;
    }

    public double watts(double busy) {
        return plan.gpu().maxWatts() * (0.13 + 0.82 * busy);
    }

    private static double warmUp(Job job, long time) {
        return Math.max(0.1, Math.min(1, (time - job.started()) / 40.0));
    }
}
