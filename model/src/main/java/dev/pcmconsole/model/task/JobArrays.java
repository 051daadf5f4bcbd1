package dev.pcmconsole.model.task;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Origin;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Job arrays as targets of a write. An array is listed as a row for each task that has started and one row for all that
 * wait. Those rows change as tasks start, so only a write to the array as a whole is sure to reach every task.
 */
public final class JobArrays {
    /** As in {@code scancel 8_*}. */
    private static final String EVERY_TASK = "_*";

    private static final Pattern INDEX = Pattern.compile("\\d{1,18}");
    private static final Pattern RANGE =
            Pattern.compile("(?<=[\\[,])(\\d{1,18})(?:-(\\d{1,18})(?::([1-9]\\d{0,17}))?)?(?=[,%\\]])");

    private record Key(String source, String number) {}

    private JobArrays() {}

    /** The array's own job id: 8 for {@code 8_2}. The task must belong to an array. */
    public static String number(Task task) {
        return requireNonNull(task.arrayId()).replaceFirst("_.*", "");
    }

    /** Whether this is the one row that all waiting tasks of an array share. */
    public static boolean isWaitingRow(Task task) {
        return task.arrayId() != null && task.arrayId().contains("[");
    }

    /** Whether the row is the array task that is written like {@code 8_2}, or is the waiting row that holds it. */
    public static boolean standsFor(Task task, String arrayTask) {
        String own = task.arrayId();
        int start = arrayTask.indexOf('_') + 1;
        if (own == null || start == 0 || !own.regionMatches(0, arrayTask, 0, start)) {
            return false;
        }
        if (!isWaitingRow(task) || !INDEX.matcher(arrayTask.substring(start)).matches()) {
            return own.equals(arrayTask);
        }
        long index = Long.parseLong(arrayTask.substring(start));
        return RANGE.matcher(own).results().anyMatch(range -> {
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
            return index >= first && index <= last && (index - first) % step == 0;
        });
    }

    /** Whether this row was made here to stand for a whole array. */
    public static boolean isWhole(Task task) {
        return task.arrayId() != null && task.arrayId().endsWith(EVERY_TASK);
    }

    /** One row for the array that the task belongs to. It counts all the array's unfinished tasks. */
    public static Task wholeArrayOf(Task task, List<Task> all) {
        return whole(unfinishedRows(all).getOrDefault(key(task), List.of(task)));
    }

    /** The chosen rows, with one row in place of an array's several wherever all its unfinished rows are chosen. */
    public static List<Task> joinComplete(List<Task> chosen, List<Task> all) {
        Map<Key, List<Task>> arrays = unfinishedRows(all);
        Map<Key, Task> joined = new HashMap<>();
        unfinishedRows(chosen).forEach((key, rows) -> {
            if (rows.size() > 1 && keys(rows).containsAll(keys(arrays.getOrDefault(key, List.of())))) {
                joined.put(key, whole(rows));
            }
        });
        return chosen.stream()
                .map(task -> task.arrayId() == null ? task : joined.getOrDefault(key(task), task))
                .distinct()
                .toList();
    }

    /** It keeps the earliest submit time, which is the array's own: a requeue gives a task a later one. */
    private static Task whole(List<Task> rows) {
        Task first = Collections.min(rows, comparing(Task::submitted, nullsLast(naturalOrder())));
        boolean waits = rows.stream().anyMatch(row -> row.state() == TaskState.PENDING);
        Key array = key(first);
        // Other sources know only single tasks. They stay, with nothing to aim at, since a read-only one bars the
        // write.
        Stream<Origin> others = rows.stream()
                .flatMap(row -> row.origins().stream().skip(1))
                .map(origin -> new Origin(origin.source(), ""))
                .distinct();
        return TaskBuilder.builder(first)
                .arrayId(array.number() + EVERY_TASK)
                .state(waits ? TaskState.PENDING : first.state())
                .rawState(null)
                .count(rows.stream().mapToLong(Task::count).sum())
                .countAtLeast(rows.stream().anyMatch(Task::countAtLeast))
                .origins(Stream.concat(Stream.of(new Origin(array.source(), array.number())), others)
                        .toList())
                .build();
    }

    private static Map<Key, List<Task>> unfinishedRows(List<Task> tasks) {
        return tasks.stream()
                .filter(task -> task.arrayId() != null && !task.state().finished() && !task.gone())
                .collect(Collectors.groupingBy(JobArrays::key));
    }

    private static Set<String> keys(List<Task> rows) {
        return rows.stream().map(Task::key).collect(Collectors.toSet());
    }

    private static Key key(Task task) {
        return new Key(task.origins().get(0).source(), number(task));
    }

    /** Whether the scheduler would give this task for that id: its own, its place in an array, or that array's number. */
    public static boolean answersTo(Task task, String id) {
        return task.id().equalsIgnoreCase(id)
                || (task.arrayId() != null && (task.arrayId().startsWith(id + "_") || standsFor(task, id)));
    }
}
