package dev.pcmconsole.services.demo.world;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** One living cluster. It has no thread: every call first catches up with the clock. */
public final class Site {
    private static final int SILENT_FOR_SECONDS = 8 * 60;
    /** After a longer jump of the clock, only this much is played out in full. */
    private static final int REPLAY_SECONDS = 4 * 3600;

    private final SitePlan plan;
    private final Clock clock;
    private final long opened;
    private final Machines machines;
    private final JobSource source;
    private final Archive archive;
    private final Scheduler scheduler;
    private long time;

    Site(SitePlan plan, Clock clock, long opened) {
        this.plan = plan;
        this.clock = clock;
        this.opened = opened;
        machines = new Machines(plan);
        source = new JobSource(plan);
        archive = new Archive(plan.history());
        scheduler = new Scheduler(machines, source, archive);
        time = opened - GpuLoad.RETENTION_SECONDS;
        new Opening(plan, machines, source, scheduler).populate(time);
        catchUp();
    }

    public SitePlan plan() {
        return plan;
    }

    /** The site now; a silent site, as it was when it was last heard from. */
    public synchronized SiteView view() {
        catchUp();
        List<Job> jobs = new ArrayList<>(archive.listed());
        jobs.addAll(scheduler.active());
        return new SiteView(plan, time, machines.snapshot(), Collections.unmodifiableList(jobs));
    }

    public synchronized GpuLoad gpuLoad() {
        catchUp();
        Stream<Job> running = scheduler.active().stream()
                .filter(job -> job.state() == JobState.RUNNING && job.spec().gpus() > 0);
        return new GpuLoad(
                plan,
                opened,
                time,
                Stream.concat(archive.onCards().stream(), running).toList());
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

    private void catchUp() {
        long now = plan.has(Trouble.SILENT)
                ? opened - SILENT_FOR_SECONDS
                : clock.instant().getEpochSecond();
        time = Math.max(time, now);
        scheduler.run(time - REPLAY_SECONDS, time);
    }
}
