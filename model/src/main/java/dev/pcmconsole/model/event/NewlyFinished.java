package dev.pcmconsole.model.event;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Picks from successive fleets the finished tasks whose last row is not stored yet. */
public final class NewlyFinished {
    /** A first reading may list years of them, and the rest follow in the next rounds. */
    private static final int MOST_IN_A_ROUND = 2000;

    /** A round may fill about a tenth of the history, so that it does not push out all the rest. */
    private static final int FILE_BYTES_FOR_A_ROW = 10_000;

    /** {@code time} is its end, or the nearest to that which is known. */
    public record Entry(Instant time, Task task) {}

    private Map<String, Integer> outcomes = Map.of();

    public List<Entry> in(Fleet fleet, Instant notBefore, long historyBytes) {
        long most = Math.min(MOST_IN_A_ROUND, 1 + historyBytes / FILE_BYTES_FOR_A_ROW);
        Freshness freshness = Freshness.of(fleet);
        Map<String, Integer> listed = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (Task task : fleet.tasks()) {
            if (!task.state().finished() && !task.gone()) {
                continue;
            }
            Instant time = timeOf(task, fleet.time());
            Integer stored = outcomes.get(task.key());
            // A coordinator tells a task's clusters only in its details, which may be read rounds later.
            Integer outcome = Objects.hash(
                    task.state(),
                    task.rawState(),
                    task.reason(),
                    task.ended(),
                    task.exitCode(),
                    task.participant(),
                    task.parts().size());
            if (!outcome.equals(stored)
                    && entries.size() < most
                    && time.isAfter(notBefore)
                    && !freshness.isStale(task)) {
                entries.add(new Entry(time, archived(task)));
                stored = outcome;
            }
            if (stored != null) {
                listed.put(task.key(), stored);
            }
        }
        outcomes = listed;
        return entries;
    }

    /** A source's clock may be ahead, and a row from the future would be in no period. */
    private static Instant timeOf(Task task, Instant now) {
        Instant known = task.gone()
                ? now
                : requireNonNullElse(
                        task.ended(), requireNonNullElse(task.started(), requireNonNullElse(task.submitted(), now)));
        return known.isAfter(now) ? now : known;
    }

    /** What its pods hold and do is true of the present only. */
    private static Task archived(Task task) {
        PodReport pods = task.podReport();
        return TaskBuilder.builder(task)
                .archived(true)
                .pods(List.of())
                .gpuLoad(null)
                .gpusHeld(null)
                .podReport(pods == null ? null : new PodReport(List.of(), pods.warnings(), 0, pods.slices()))
                .build();
    }
}
