package dev.pcmconsole.services.demo.world;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeSet;

/** Moves one site's jobs through their lives, event by event. Its {@link Site} does the locking. */
final class Scheduler {
    /** How many jobs that do not fit may be overtaken. Beyond that the queue waits, so large jobs get their turn. */
    private static final int BACKFILL_DEPTH = 12;

    /** The moment at which a job may start, or ends. */
    private record Event(long time, long job) {}

    private final SitePlan plan;
    private final Machines machines;
    private final JobGenerator source;
    private final FinishedJobs finishedJobs;
    private final Map<Long, Job> active = new LinkedHashMap<>();
    private final Map<String, NavigableSet<Long>> ready = new HashMap<>();
    private final Map<Long, Integer> runningOfArray = new HashMap<>();
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::job));

    Scheduler(SitePlan plan, Machines machines, JobGenerator source, FinishedJobs finishedJobs) {
        this.plan = plan;
        this.machines = machines;
        this.source = source;
        this.finishedJobs = finishedJobs;
    }

    Collection<Job> active() {
        return active.values();
    }

    Optional<Job> find(long id) {
        return Optional.ofNullable(active.get(id));
    }

    /**
     * Plays all events up to {@code until}. No job starts before {@code floor}, so a long jump of the clock costs
     * little.
     */
    void run(long floor, long until) {
        while (!events.isEmpty() && events.element().time() <= until) {
            Event event = events.remove();
            Job job = active.get(event.job());
            long now = Math.max(floor, event.time());
            if (job != null && job.state() == JobState.PENDING) {
                ready(job.spec().queue()).add(job.id());
                schedule(job.spec().queue(), now);
            } else if (job != null
                    && event.time() == job.started() + job.plannedRun().seconds()) {
                finish(job, job.plannedRun().outcome(), event.time(), now);
            }
        }
    }

    /** Adds a pending job, or replaces it with a changed one. */
    void enqueue(Job job, long now) {
        active.put(job.id(), job);
        ready(job.spec().queue()).remove(job.id());
        if (!job.held() && job.spec().queue().allows(job.spec().limitMinutes())) {
            events.add(new Event(Math.max(now, job.eligible()), job.id()));
        }
    }

    /** Starts the job, or the next task of a waiting array, if there is room. */
    boolean start(Job job, long time) {
        List<Job.Slot> slots = job.exceedsCardLimit(plan, active.values()) ? List.of() : machines.allocate(job.spec());
        if (slots.isEmpty()) {
            return false;
        }
        ArrayPart array = job.array();
        Job running = (array == null ? job : split(job, array, array.indexes().get(0))).running(time, slots);
        if (array != null) {
            runningOfArray.merge(array.arrayId(), 1, Integer::sum);
        }
        active.put(running.id(), running);
        ready(job.spec().queue()).remove(running.id());
        events.add(new Event(time + running.plannedRun().seconds(), running.id()));
        return true;
    }

    /** Takes one task out of a waiting array. As in Slurm, the last one inherits the array's own id. */
    Job split(Job job, ArrayPart array, int index) {
        if (array.indexes().size() == 1) {
            return job.withArray(array.only(index));
        }
        active.put(job.id(), job.withArray(array.without(index)));
        return job.asTask(source.nextId(), array.only(index));
    }

    void finish(Job job, JobState outcome, long ended, long now) {
        QueuePlan queue = job.spec().queue();
        ArrayPart array = job.array();
        active.remove(job.id());
        ready(queue).remove(job.id());
        machines.release(job);
        finishedJobs.add(job.finished(outcome, ended));
        if (array != null && job.state() == JobState.RUNNING) {
            runningOfArray.computeIfPresent(array.arrayId(), (id, count) -> count == 1 ? null : count - 1);
        }
        if (job.plannedRun().role() == PlannedRun.Role.BACKGROUND) {
            enqueue(array == null ? source.next(queue, now) : source.array(queue, now), now);
        }
        schedule(queue, now);
    }

    void schedule(QueuePlan queue, long now) {
        NavigableSet<Long> ids = ready(queue);
        int overtaken = 0;
        Long id = ids.ceiling(0L);
        while (id != null && overtaken < BACKFILL_DEPTH) {
            Job job = requireNonNull(active.get(id));
            if (job.held() || throttled(job) || !start(job, now)) {
                overtaken++;
                id = ids.higher(id);
            } else {
                // An array stays in line until its last task has started.
                id = ids.ceiling(id);
            }
        }
    }

    private boolean throttled(Job job) {
        ArrayPart array = job.array();
        return array != null
                && array.maxRunning() > 0
                && runningOfArray.getOrDefault(array.arrayId(), 0) >= array.maxRunning();
    }

    private NavigableSet<Long> ready(QueuePlan queue) {
        return ready.computeIfAbsent(queue.name(), name -> new TreeSet<>());
    }
}
