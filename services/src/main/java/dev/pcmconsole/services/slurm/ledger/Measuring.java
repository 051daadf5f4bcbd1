package dev.pcmconsole.services.slurm.ledger;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds their measured use to the newest runs of a walk. That takes their steps, which cost slurmrestd about 200 kB of
 * memory for each job, so they are asked for only in windows that are known to hold few.
 */
final class Measuring {
    static final int MOST_RUNS = 20_000;
    private static final int RUNS_AT_ONCE = 1000;

    private final Windows.Reader withSteps;
    private int left = MOST_RUNS;
    private @Nullable Message gap;

    Measuring(Windows.Reader withSteps) {
        this.withSteps = withSteps;
    }

    /** Why some runs have no measured use. */
    Optional<Message> note() {
        return Optional.ofNullable(gap);
    }

    /** It gives each page of the walk in parts, so that the first rows do not wait for the steps of the last. */
    Accounting.Walk of(Accounting.Walk walk) {
        Deque<Accounting.Page> waiting = new ArrayDeque<>();
        return () -> {
            Optional<Accounting.Page> next = waiting.isEmpty() ? walk.next() : Optional.of(waiting.remove());
            List<Task> runs = next.map(Accounting.Page::tasks).orElse(List.of());
            if (runs.isEmpty()) {
                return next;
            }
            if (left <= 0) {
                gap = gap == null ? Message.of("accounting.measuredNewest", MOST_RUNS) : gap;
                return next;
            }
            int size = firstPart(runs);
            Instant reached = next.orElseThrow().reached();
            if (size < runs.size()) {
                waiting.add(new Accounting.Page(runs.subList(size, runs.size()), reached));
                reached = Instant.ofEpochSecond(Windows.endOf(runs.get(size - 1)));
            }
            return Optional.of(new Accounting.Page(measured(runs.subList(0, size)), reached));
        };
    }

    /** No window parts the runs that ended in one second. */
    private static int firstPart(List<Task> runs) {
        int size = Math.min(RUNS_AT_ONCE, runs.size());
        while (size < runs.size() && Windows.endOf(runs.get(size)) == Windows.endOf(runs.get(size - 1))) {
            size++;
        }
        return size;
    }

    private List<Task> measured(List<Task> runs) {
        long started = runs.stream().filter(run -> run.started() != null).count();
        if (started == 0) {
            return runs;
        }
        if (started > 2 * RUNS_AT_ONCE) {
            gap = Message.of("accounting.measuredNotAll");
            return runs;
        }
        left -= runs.size();
        try {
            Map<String, Task> measured = new HashMap<>();
            withSteps
                    .endedIn(new Span(
                            Instant.ofEpochSecond(Windows.endOf(runs.get(runs.size() - 1)) - 1),
                            Instant.ofEpochSecond(Windows.endOf(runs.get(0)))))
                    .forEach(run -> measured.put(run.key(), run));
            return runs.stream()
                    .map(run -> measured.getOrDefault(run.key(), run))
                    .toList();
        } catch (SourceException failure) {
            // The list itself is whole without them.
            left = 0;
            gap = Message.of("accounting.measuringFailed", failure.reason());
            return runs;
        }
    }
}
