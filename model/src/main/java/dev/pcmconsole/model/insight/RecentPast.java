package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the overview and the wall show of the past. It is small, and is held in memory.
 *
 * @param censuses of the past hour, the oldest first
 * @param failures the tasks that failed last, the newest first. Their schedulers may have forgotten them
 */
public record RecentPast(List<Census> censuses, List<Event> failures) {
    public static final RecentPast NONE = new RecentPast(List.of(), List.of());
    public static final Duration FAILURES_SPAN = Duration.ofDays(1);
    public static final int MOST_FAILURES = 500;
    public static final int MOST_CENSUSES = 120;

    /** Adds censuses and the failures among the events, and drops what is too old or too much. */
    public RecentPast with(List<Census> more, List<Event> events, Instant now) {
        Map<Long, Census> byTime = new TreeMap<>();
        Stream.concat(censuses.stream(), more.stream())
                .filter(census -> !census.time().isBefore(now.minus(Census.SPAN))
                        && !census.time().isAfter(now))
                .forEach(census -> byTime.put(census.time().toEpochMilli(), census));
        String failed = Names.of(TaskState.FAILED);
        Set<String> seen = new HashSet<>();
        return new RecentPast(
                byTime.values().stream()
                        .skip(Math.max(0, byTime.size() - MOST_CENSUSES))
                        .toList(),
                Stream.concat(failures.stream(), events.stream())
                        .filter(event -> event.kind() == RowKind.TASKS
                                && event.state().equals(failed)
                                && event.time().isAfter(now.minus(FAILURES_SPAN)))
                        .sorted(Comparator.comparing(Event::time).reversed())
                        .filter(event -> seen.add(event.rowKey()))
                        .limit(MOST_FAILURES)
                        .toList());
    }
}
