package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Workload;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Invents the jobs of one site, and numbers them. */
final class JobGenerator {
    private static final int MIN_SECONDS = 90;

    /** The letters from which Kubernetes makes the ending of a generated name. */
    private static final String LETTERS = "bcdfghjklmnpqrstvwxz2456789";

    private final SitePlan plan;
    private final SplittableRandom random;
    private long nextId;

    JobGenerator(SitePlan plan) {
        this.plan = plan;
        random = new SplittableRandom(Noise.hash(7, plan.index()));
        nextId = 11_400 + 9_173L * plan.index();
    }

    long nextId() {
        return nextId++;
    }

    double chance() {
        return random.nextDouble();
    }

    /** A run time: mostly short, now and then several times the mean. */
    int duration(QueuePlan queue) {
        double scale = Math.min(4, -Math.log(1 - random.nextDouble()));
        return MIN_SECONDS + (int) (scale * queue.workload().meanMinutes() * 60);
    }

    /** How long a job waits before it may start. By Little's law, this keeps the planned number of jobs waiting. */
    int delay(QueuePlan queue) {
        return (int) (duration(queue) * queue.backlog());
    }

    Job next(QueuePlan queue, long time) {
        return next(queue, time, delay(queue), duration(queue));
    }

    Job next(QueuePlan queue, long time, int delay, int seconds) {
        JobState outcome = outcome();
        int minutes = seconds / 60 + 1;
        int limit = outcome == JobState.TIMEOUT ? minutes : (minutes / 60 + 1 + random.nextInt(4)) * 60;
        limit = queue.allows(limit) ? limit : queue.maxMinutes();
        int runs = outcome == JobState.TIMEOUT ? limit * 60 : Math.min(seconds, limit * 60 - 1);
        long id = nextId();
        Workload.App app = pick(queue.workload().apps());
        JobSpec spec = spec(name(app, id), app, queue, pick(queue.workload().sizes()), limit);
        return Job.pending(id, spec, new PlannedRun(runs, outcome, PlannedRun.Role.BACKGROUND), time, delay);
    }

    Job array(QueuePlan queue, long time) {
        long id = nextId();
        Workload.App app = pick(queue.workload().apps());
        JobSpec spec = spec(name(app, id), app, queue, new Workload.Size(1, 4, 0), 60);
        PlannedRun plannedRun =
                new PlannedRun(600 + random.nextInt(900), JobState.COMPLETED, PlannedRun.Role.BACKGROUND);
        List<Integer> indexes =
                IntStream.range(0, 60 + 20 * random.nextInt(4)).boxed().toList();
        return Job.pending(id, spec, plannedRun, time, 0).withArray(new ArrayPart(id, indexes, 4, true));
    }

    /** A job that runs until someone stops it. */
    Job endless(Workload.App app, QueuePlan queue, Workload.Size size, PlannedRun.Role role, long time) {
        long id = nextId();
        return Job.pending(
                id, spec(app.name(), app, queue, size, queue.maxMinutes()), PlannedRun.endless(role), time, 0);
    }

    /**
     * Slurm lets any number of jobs share a name. Kubernetes, on which the AI and cloud sites run, and the REST coordinator
     * refuse a name that is in use, so there it gets a generated ending, which does not show the id.
     */
    private String name(Workload.App app, long id) {
        if (plan.kind() == SiteKind.HPC && !plan.on(Protocol.REST)) {
            return app.name();
        }
        StringBuilder name = new StringBuilder(app.name()).append('-');
        // The factor shares no divisor with the number of letters, so two jobs of a site never get the same ending.
        long rest = (id + 1_000_000L * plan.index()) * 8_868_113L;
        for (int i = 0; i < 5; i++) {
            name.append(LETTERS.charAt((int) (rest % LETTERS.length())));
            rest /= LETTERS.length();
        }
        return name.toString();
    }

    private JobSpec spec(String name, Workload.App app, QueuePlan queue, Workload.Size size, int limit) {
        // Interned, since a large federation repeats each of these thousands of times.
        String user = (app.tenant().login() + "0" + (1 + random.nextInt(4))).intern();
        String workDir = ("/scratch/" + user + "/" + app.program()).intern();
        return new JobSpec(name, app.program(), app.tenant().name(), user, queue, size, limit, workDir, "");
    }

    private JobState outcome() {
        int percent = random.nextInt(100);
        if (percent < 9) {
            return JobState.FAILED;
        }
        if (percent < 12) {
            return JobState.CANCELLED;
        }
        return percent < 14 ? JobState.TIMEOUT : JobState.COMPLETED;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
