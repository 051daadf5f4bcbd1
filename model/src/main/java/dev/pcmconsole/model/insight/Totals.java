package dev.pcmconsole.model.insight;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.merge.TaskTally;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The headline figures. They leave out stale rows, and say how much they cover.
 *
 * @param covered the participants whose figures are current, and so are in the pools
 * @param staleTasks unfinished tasks that are not counted because their last report is old
 */
@Buildable
public record Totals(
        int participants,
        long online,
        long offline,
        long late,
        int covered,
        Pool gpus,
        Pool cpus,
        @Nullable Double gpuLoad,
        int measuredGpus,
        long idleGpus,
        @Nullable Long running,
        @Nullable Long pending,
        long staleTasks,
        int sources,
        long answeringSources) {

    public static Totals of(Fleet fleet) {
        Freshness freshness = Freshness.of(fleet);
        Predicate<Row> fresh = row -> !freshness.isStale(row);
        List<Participant> covered = fleet.participants().stream().filter(fresh).toList();
        List<Gpu> cards = fleet.gpus().stream()
                .filter(fresh)
                .filter(card -> card.utilizationPercent() != null)
                .toList();
        Map<Boolean, List<Task>> tasks = fleet.tasks().stream().collect(Collectors.partitioningBy(fresh));
        TaskTally current = TaskTally.of(tasks.getOrDefault(true, List.of()));
        TaskTally old = TaskTally.of(tasks.getOrDefault(false, List.of()));
        // A partial round with no task in it may be one whose task list failed.
        boolean tasksKnown = !tasks.getOrDefault(true, List.of()).isEmpty()
                || fleet.sourcesOf(RowKind.TASKS).stream().anyMatch(source -> source.state() == SourceState.OK);
        return TotalsBuilder.builder()
                .participants(fleet.participants().size())
                .online(count(fleet, ParticipantState.ONLINE))
                .offline(count(fleet, ParticipantState.OFFLINE))
                .late(count(fleet, ParticipantState.LATE))
                .covered(covered.size())
                .gpus(covered.stream().map(Participant::gpus).reduce(Pool.UNKNOWN, Pool::plus))
                .cpus(covered.stream().map(Participant::cpus).reduce(Pool.UNKNOWN, Pool::plus))
                .gpuLoad(Gpu.meanLoad(cards))
                .measuredGpus(cards.size())
                .idleGpus(
                        cards.stream().filter(card -> card.idleSince() != null).count())
                .running(tasksKnown ? current.running() : null)
                .pending(tasksKnown ? current.pending() : null)
                .staleTasks(old.running() + old.pending())
                .sources(fleet.sources().size())
                .answeringSources(fleet.sources().stream()
                        .filter(source -> source.state().answering())
                        .count())
                .build();
    }

    private static long count(Fleet fleet, ParticipantState state) {
        return fleet.participants().stream().filter(row -> row.state() == state).count();
    }
}
