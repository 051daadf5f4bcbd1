package dev.pcmconsole.model.merge;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.quota.Limits;
import dev.pcmconsole.model.quota.Need;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The quotas of a coordinator's queue that limits the cores of each user. A coordinator does not tell their use, so
 * that is added up from the merged tasks.
 */
final class CoresPerUser {
    private final Queue queue;
    private final ParticipantRef place;
    private final long limit;
    private final Map<String, Long> held = new TreeMap<>();

    /** A coordinator lists only the tasks that went through it. */
    private boolean incomplete;

    private CoresPerUser(Queue queue, ParticipantRef place, long limit) {
        this.queue = queue;
        this.place = place;
        this.limit = limit;
    }

    static List<QuotaLimit> of(List<Reading> readings, ParticipantResolver resolver, List<Task> tasks) {
        Map<String, Map<String, CoresPerUser>> byPlace = new LinkedHashMap<>();
        for (Reading reading : readings) {
            for (Queue queue : reading.rows(Report::queues)) {
                Long limit = Limit.finite(queue.limits().maxCpusPerUser());
                if (limit != null) {
                    ParticipantRef place =
                            requireNonNullElse(resolver.place(reading, queue.participant()), queue.participant());
                    byPlace.computeIfAbsent(place.key(), key -> new LinkedHashMap<>())
                            .putIfAbsent(queue.name(), new CoresPerUser(queue, place, limit));
                }
            }
        }
        if (byPlace.isEmpty()) {
            return List.of();
        }
        Set<String> schedulers = readings.stream()
                .filter(reading -> reading.is(SourceRole.SCHEDULER))
                .map(Reading::name)
                .collect(Collectors.toSet());
        for (Task task : tasks) {
            ParticipantRef place = task.participant();
            if (place != null && task.queue() != null && task.holdsResources()) {
                CoresPerUser tally = byPlace.getOrDefault(place.key(), Map.of()).get(task.queue());
                if (tally != null) {
                    tally.add(task, schedulers.contains(task.origins().get(0).source()));
                }
            }
        }
        List<QuotaLimit> rows = new ArrayList<>();
        byPlace.values().forEach(queues -> queues.values().forEach(tally -> tally.addRows(rows)));
        return rows;
    }

    /** A coordinator gives no reason for a wait, so a task that its user's limit has no room for is taken to wait on that. */
    static List<Task> withBlockers(List<Task> tasks, List<QuotaLimit> rows) {
        if (rows.isEmpty()) {
            return tasks;
        }
        Limits limits =
                new Limits(rows.stream().filter(row -> row.user() != null).toList());
        return tasks.stream()
                .map(task -> task.state() != TaskState.PENDING
                                || task.held()
                                || task.reason() != null
                                || task.queues().size() != 1
                        ? task
                        : limits.counting(Applicant.of(task).get(0))
                                .filter(row -> row.counts(task))
                                .map(row -> new Need(row, Need.amount(task, QuotaLimit.CPU)))
                                .filter(need -> need.exceedsWhatIsLeft() && !need.tooLarge())
                                .findFirst()
                                .map(need -> TaskBuilder.builder(task)
                                        .blockedBy(new Blocker(
                                                Message.of(
                                                        "advice.inferred", Message.of("quota.blocker", need.words())),
                                                need.limit().key(),
                                                false))
                                        .build())
                                .orElse(task))
                .toList();
    }

    private void add(Task task, boolean fromScheduler) {
        Long cpus = task.cpus();
        if (task.user() != null && cpus != null) {
            held.merge(task.user(), cpus, Long::sum);
        }
        incomplete |= !fromScheduler || task.user() == null || cpus == null;
    }

    private void addRows(List<QuotaLimit> rows) {
        rows.add(row(null, null));
        held.forEach((user, cores) -> rows.add(row(user, cores.doubleValue())));
    }

    private QuotaLimit row(@Nullable String user, @Nullable Double used) {
        String key = Queue.key(place, queue.name()) + "/cpu/" + requireNonNullElse(user, "");
        return QuotaLimit.of(
                        queue.origins().get(0).source() + "/" + key,
                        place,
                        QuotaScope.QUEUE,
                        queue.name(),
                        QuotaLimit.CPU)
                .per(Per.USER)
                .user(user)
                .queues(List.of(queue.name()))
                .limit((double) limit)
                .used(used)
                .usedAtLeast(used != null && incomplete)
                .origins(queue.origins())
                .build();
    }
}
