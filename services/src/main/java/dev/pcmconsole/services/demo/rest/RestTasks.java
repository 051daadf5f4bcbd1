package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** The coordinator's tasks: one for each job of its sites, except that the jobs of one submit belong together. */
final class RestTasks {
    private record Origin(long taskId, String description, int strategy) {}

    private static final int LISTING_DELAY_SECONDS = 60;

    private final List<Site> sites;
    private final Variant variant;
    /** Keyed by the id that the job would have as a task of its own. */
    private final Map<Long, Origin> origins = new HashMap<>();

    private final Set<Long> deleted = new HashSet<>();
    private long submitted;

    RestTasks(List<Site> sites, Variant variant) {
        this.variant = variant;
        this.sites = sites;
    }

    /** Newest first. Also forgets what it noted about jobs that the sites no longer know. */
    List<RestTask> all() {
        return matching(id -> true);
    }

    /** Those that the task list shows by now. */
    List<RestTask> listed() {
        Set<Long> submits = origins.values().stream().map(Origin::taskId).collect(Collectors.toSet());
        return all().stream()
                .filter(task -> !variant.has(Quirk.REST_LATE_TASKS)
                        || !submits.contains(task.id())
                        || task.leading().job().state() == JobState.FAILED
                        || task.leading().now() - task.submitted() >= LISTING_DELAY_SECONDS)
                .toList();
    }

    /** A client asks for hundreds of single tasks in a row, so only the wanted ones are built. */
    private List<RestTask> matching(LongPredicate wanted) {
        Map<Origin, List<SubTask>> parts = new HashMap<>();
        Set<Long> known = new HashSet<>();
        for (Site site : sites) {
            SiteView view = site.view();
            for (Job job : view.jobs()) {
                long id = Ids.task(view.plan().index(), job.id());
                Origin noted = origins.get(id);
                if (noted != null || deleted.contains(id)) {
                    known.add(id);
                    known.add(noted == null ? id : noted.taskId());
                }
                if (wanted.test(noted == null ? id : noted.taskId())) {
                    Origin origin = noted == null
                            ? new Origin(
                                    id,
                                    job.spec().program() + " run of "
                                            + job.spec().tenant(),
                                    0)
                            : noted;
                    parts.computeIfAbsent(origin, key -> new ArrayList<>())
                            .add(new SubTask(view.plan(), job, view.time()));
                }
            }
        }
        origins.keySet().retainAll(known);
        deleted.retainAll(known);
        return parts.entrySet().stream()
                .filter(entry -> !deleted.contains(entry.getKey().taskId()))
                .map(entry -> new RestTask(
                        entry.getKey().taskId(),
                        entry.getKey().description(),
                        entry.getKey().strategy(),
                        entry.getValue()))
                .sorted(Comparator.comparingLong(RestTask::submitted)
                        .thenComparingLong(RestTask::id)
                        .reversed())
                .toList();
    }

    RestTask get(long id) {
        return matching(one -> one == id).stream().findFirst().orElseThrow(() -> Refusal.failed("任务不存在: " + id));
    }

    Optional<RestTask> named(String name) {
        return all().stream().filter(task -> task.name().equals(name)).findFirst();
    }

    /** Gives out the id of a new task, which exists once it has a job. */
    long newTask(String name) {
        if (name.isBlank() || named(name).isPresent()) {
            throw Refusal.failed("the task name \"" + name + "\" is empty or already in use");
        }
        return Ids.created(2_000_000 + submitted++);
    }

    /** Submits one of a task's jobs, and returns the scheduler's id for it. */
    long addJob(long taskId, String description, int strategy, Site site, JobSpec spec) {
        if (variant.has(Quirk.REST_FAILED_TWINS)) {
            long twin = site.submit(spec);
            site.end(twin, JobState.FAILED);
            origins.put(Ids.task(site.plan().index(), twin), new Origin(taskId - 1, description, strategy));
        }
        long jobId = site.submit(spec);
        origins.put(Ids.task(site.plan().index(), jobId), new Origin(taskId, description, strategy));
        return jobId;
    }

    /** Deletes the task's record. Its jobs keep running. */
    void delete(long id) {
        deleted.add(get(id).id());
    }
}
