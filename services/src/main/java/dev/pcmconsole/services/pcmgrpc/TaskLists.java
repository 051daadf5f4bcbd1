package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.EarlierTasks;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tasks of every participant, which take one call each. A list that cannot be read is carried over. */
final class TaskLists {
    static final int AT_ONCE = 4;

    private final TaskRows rows;
    private final Clock clock;
    private final Map<Long, Instant> readAt = new ConcurrentHashMap<>();
    private final Map<Long, List<Task>> latest = new ConcurrentHashMap<>();
    private final Map<Long, Long> failedInRound = new ConcurrentHashMap<>();
    private long round;

    TaskLists(TaskRows rows, Clock clock) {
        this.rows = rows;
        this.clock = clock;
    }

    List<Task> read(ReadRpcs rpcs, Map<Long, Site> sites, Findings findings) {
        round++;
        latest.keySet().retainAll(sites.keySet());
        failedInRound.keySet().retainAll(sites.keySet());
        readAt.keySet().retainAll(sites.keySet());
        // Those that failed come last, so that a few which always hang cannot keep the others from being read.
        ConcurrentLinkedQueue<Site> waiting = sites.values().stream()
                .sorted(Comparator.comparingLong(site -> failedInRound.getOrDefault(site.id(), 0L)))
                .collect(Collectors.toCollection(ConcurrentLinkedQueue::new));
        Map<Long, SourceException> failures = new ConcurrentHashMap<>();
        RecordCount count = rpcs.countOfTasks();
        BoundedExecutor.forEach(
                "coordinator",
                AT_ONCE,
                Collections.nCopies(AT_ONCE, waiting),
                queue -> work(rpcs, queue, count, failures, findings));

        Set<Long> unread = new HashSet<>(failures.keySet());
        waiting.forEach(site -> unread.add(site.id()));
        unread.forEach(id -> latest.computeIfPresent(
                id,
                (same, tasks) -> tasks.stream()
                        .map(task -> carried(task, requireNonNull(readAt.get(id))))
                        .toList()));
        for (Site site : sites.values()) {
            SourceException cause = failures.get(site.id());
            if (cause != null) {
                findings.failed(
                        cause,
                        Message.of("grpc.lost.tasks", unread.size(), site.ref().name(), cause.reason()));
                break;
            }
        }
        return sites.values().stream().flatMap(site -> latest(site).stream()).toList();
    }

    List<Task> latest(Site site) {
        return latest.getOrDefault(site.id(), List.of());
    }

    /** A thread ends at its first unanswered call, so a coordinator that hangs costs one timeout and not hundreds. */
    private void work(
            ReadRpcs rpcs,
            ConcurrentLinkedQueue<Site> waiting,
            RecordCount count,
            Map<Long, SourceException> failures,
            Findings findings) {
        for (Site site = waiting.poll(); site != null; site = waiting.poll()) {
            try {
                List<TaskRows.Entry> entries =
                        rows.of(site, counted(rpcs.tasks(site.id()), count), latest(site), findings);
                Instant read = clock.instant();
                readAt.put(site.id(), read);
                EarlierTasks earlier = new EarlierTasks(latest(site));
                latest.put(
                        site.id(),
                        entries.stream()
                                .map(TaskRows.Entry::row)
                                .map(task -> earlier.shareCounting(task, read))
                                .toList());
                failedInRound.remove(site.id());
            } catch (SourceException e) {
                failures.put(site.id(), e);
                failedInRound.put(site.id(), round);
                if (e.state() == SourceState.UNREACHABLE || e instanceof RpcFailures.NotOffered) {
                    return;
                }
            }
        }
    }

    private static InfoListResp counted(InfoListResp reply, RecordCount count) throws SourceException {
        int tasks = reply.getHpcInfoListCount() + reply.getCloudInfoListCount() + reply.getAiInfoListCount();
        try {
            synchronized (count) {
                IntStream.range(0, tasks).forEach(task -> count.add());
            }
            return reply;
        } catch (RecordCount.Exceeded e) {
            throw e.refusal();
        }
    }

    /** Its running time stays as it was when the list was last read. */
    private static Task carried(Task task, Instant read) {
        return TaskBuilder.builder(task)
                .elapsedSeconds(task.elapsedAt(read))
                .elapsedFrom(null)
                .origins(List.of(task.origins().get(0).carried()))
                .build();
    }
}
