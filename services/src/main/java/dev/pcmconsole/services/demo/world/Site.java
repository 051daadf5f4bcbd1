package dev.pcmconsole.services.demo.world;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Trouble;
import dev.pcmconsole.services.demo.plan.Workload;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One simulated cluster. It has no thread: every call first catches up with the clock. */
public final class Site {
    private static final int SILENT_FOR_SECONDS = 8 * 60;
    /** When the clock jumps further than this, only the last part of the gap is simulated in full. */
    private static final int REPLAY_SECONDS = 4 * 3600;

    private static final int PICK_UP_SECONDS = 2;
    private static final int SUBMITTED_RUN_SECONDS = 600;

    private final SitePlan plan;
    private final Clock clock;
    private final long opened;
    private final Machines machines;
    private final JobGenerator source;
    private final FinishedJobs finishedJobs;
    private final Scheduler scheduler;
    private final Map<Long, Job> pods = new LinkedHashMap<>();
    private long nextPod = Job.FIRST_POD;
    private long time;
    private @Nullable Long silentSince;
    private @Nullable List<Job> earlier;

    Site(SitePlan plan, Clock clock, long opened) {
        this.plan = plan;
        this.clock = clock;
        this.opened = opened;
        silentSince = plan.has(Trouble.SILENT) ? opened - SILENT_FOR_SECONDS : null;
        machines = new Machines(plan);
        source = new JobGenerator(plan);
        finishedJobs = new FinishedJobs(plan.history());
        scheduler = new Scheduler(plan, machines, source, finishedJobs);
        time = opened - GpuLoad.RETENTION_SECONDS;
        new InitialState(plan, machines, source, scheduler, finishedJobs).populate(time);
        catchUp();
    }

    public SitePlan plan() {
        return plan;
    }

    /** The site as it is now or, if it is silent, as it was when it was last heard from. */
    public synchronized SiteView view() {
        catchUp();
        List<Job> jobs = new ArrayList<>(finishedJobs.listed());
        jobs.addAll(scheduler.active());
        return new SiteView(plan, time, machines.snapshot(), Collections.unmodifiableList(jobs));
    }

    /** The jobs that only its accounting remembers. */
    public synchronized List<Job> earlierJobs() {
        if (earlier == null) {
            earlier = EarlierJobs.of(plan, opened - GpuLoad.RETENTION_SECONDS);
        }
        return earlier;
    }

    public synchronized GpuLoad gpuLoad() {
        catchUp();
        Stream<Job> running = Stream.concat(pods.values().stream(), scheduler.active().stream())
                .filter(job -> job.state() == JobState.RUNNING && job.spec().gpus() > 0);
        return new GpuLoad(
                plan,
                opened,
                time,
                Stream.concat(finishedJobs.onCards().stream(), running).toList());
    }

    /** Queues an operator's job. It runs for ten minutes, or for nearly all of a shorter limit, and succeeds. */
    public long submit(JobSpec spec) {
        return submit(spec, List.of(), 0);
    }

    /** As {@link #submit(JobSpec)}, but an array if there are indexes. A {@code maxRunning} of 0 is no cap. */
    public synchronized long submit(JobSpec spec, List<Integer> indexes, int maxRunning) {
        catchUp();
        long limit = spec.limitMinutes() == 0 ? SUBMITTED_RUN_SECONDS : spec.limitMinutes() * 60L - 5;
        PlannedRun plannedRun =
                new PlannedRun((int) Math.min(SUBMITTED_RUN_SECONDS, limit), JobState.COMPLETED, PlannedRun.Role.ONCE);
        Job job = Job.pending(source.nextId(), spec, plannedRun, time, PICK_UP_SECONDS);
        scheduler.enqueue(
                indexes.isEmpty() ? job : job.withArray(new ArrayPart(job.id(), indexes, maxRunning, true)), time);
        return job.id();
    }

    /** Gives a waiting task of an array a record of its own, so that it can be held or cancelled alone. */
    public synchronized void detach(long arrayId, int index) {
        catchUp();
        scheduler.find(arrayId).ifPresent(job -> {
            ArrayPart array = job.array();
            if (array != null && array.waiting() && array.indexes().contains(index)) {
                scheduler.enqueue(scheduler.split(job, array, index), time);
            }
        });
    }

    public synchronized void setHealth(Node node, NodeState.Health health, String reason) {
        catchUp();
        machines.setHealth(node, health, reason, health == NodeState.Health.UP ? 0 : time);
        plan.queues().forEach(queue -> scheduler.schedule(queue, time));
    }

    /** Gives cards to a pod that Kubernetes places itself. It shows in the GPU metrics, and in no list of jobs. */
    public synchronized Optional<Job> placePod(
            String namespace, String pod, int cards, long since, PlannedRun.Role role, Predicate<Node> admitted) {
        catchUp();
        Workload.Size size = new Workload.Size(1, 4 * cards, cards);
        JobSpec spec = new JobSpec(pod, "server", namespace, World.OPERATOR, plan.gpuQueue(), size, 0, "/", "");
        Optional<Job> placed = machines.placePod(size, admitted)
                .map(slot -> Job.pending(nextPod++, spec, PlannedRun.endless(role), since, 0)
                        .running(since, List.of(slot)));
        placed.ifPresent(job -> pods.put(job.id(), job));
        return placed;
    }

    public synchronized void evict(Job placed) {
        catchUp();
        pods.remove(placed.id());
        machines.release(placed);
        finishedJobs.addOnCards(placed.finished(JobState.COMPLETED, time));
    }

    /** Ends a job now. Does nothing if it has already ended. */
    public synchronized void end(long id, JobState outcome) {
        catchUp();
        scheduler.find(id).ifPresent(job -> scheduler.finish(job, outcome, time, time));
    }

    /** Holds or releases a job. Does nothing unless it is pending. */
    public synchronized void hold(long id, boolean held) {
        catchUp();
        scheduler
                .find(id)
                .filter(job -> job.state() == JobState.PENDING)
                .ifPresent(job -> scheduler.enqueue(job.withHeld(held), time));
    }

    /** A silent site stands still, and catches up when it is heard again. */
    public synchronized void setSilent(boolean silent) {
        catchUp();
        silentSince = silent ? time : null;
    }

    private void catchUp() {
        long now = requireNonNullElse(silentSince, clock.instant().getEpochSecond());
        time = Math.max(time, now);
        scheduler.run(time - REPLAY_SECONDS, time);
    }
}
