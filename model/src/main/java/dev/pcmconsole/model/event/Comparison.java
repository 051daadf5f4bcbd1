package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.event.Difference.Change;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What appeared, ended, moved or changed its state between two fleets.
 *
 * @param unsure the sources that were missing or not well at either moment, so that their rows may have changed unseen
 */
public record Comparison(List<Difference> differences, List<String> unsure) {

    /** {@code between} are the events of that time. They tell of the tasks that neither fleet lists, or that left the list. */
    public static Comparison of(Fleet earlier, Fleet later, List<Event> between) {
        Map<List<?>, Standing> left = new LinkedHashMap<>();
        Standing.allOf(earlier).forEach(row -> left.put(List.of(row.kind(), row.key()), row));
        Set<String> listed = new HashSet<>();
        List<Difference> found = new ArrayList<>();
        Map<List<?>, Standing> fresh = new LinkedHashMap<>();
        Standing.allOf(later).forEach(now -> {
            Standing was = left.remove(List.of(now.kind(), now.key()));
            listed.add(now.key());
            if (was == null) {
                fresh.put(now.identityAtSource(), now);
            } else {
                compare(was, now).ifPresent(found::add);
            }
        });
        Map<String, Event> outcomes = outcomes(between);
        Set<String> heardLater = heard(later);
        for (Standing was : left.values()) {
            Standing now = fresh.remove(was.identityAtSource());
            Event outcome = outcomes.remove(was.key());
            if (now != null) {
                compare(was, now).ifPresent(found::add);
            } else if (!was.isOver() && was.isNotable() && isFrom(heardLater, was)) {
                found.add(difference(was, Change.ENDED, was.words(), outcome == null ? null : outcome.message()));
            }
        }
        Set<String> heardEarlier = heard(earlier);
        fresh.values().stream()
                .filter(now -> now.isNotable() && isFrom(heardEarlier, now))
                .forEach(now ->
                        found.add(difference(now, now.isOver() ? Change.ENDED : Change.APPEARED, null, now.words())));
        outcomes.values().stream()
                .filter(event -> !listed.contains(event.rowKey()))
                .forEach(event -> found.add(new Difference(
                        event.kind(),
                        event.rowKey(),
                        event.name(),
                        event.participant(),
                        event.tenant(),
                        Change.ENDED,
                        null,
                        event.message())));
        return new Comparison(List.copyOf(found), unsure(earlier, later));
    }

    /** A number that differs for two fleets if a row or a source differs in what a comparison looks at. */
    public static long fingerprint(Fleet fleet) {
        return Standing.allOf(fleet)
                        .filter(Standing::isNotable)
                        .mapToLong(row -> mixed(row.key(), row.state(), row.hosts()))
                        .sum()
                + fleet.sources().stream()
                        .mapToLong(source -> mixed(source.name(), source.state(), List.of()))
                        .sum();
    }

    /** Whether a fleet has the row in the state that the event tells of. A source may report that some seconds late. */
    public static boolean shows(Fleet fleet, Event event) {
        Optional<Standing> row = Standing.allOf(fleet)
                .filter(any -> any.kind() == event.kind() && any.key().equals(event.rowKey()))
                .findFirst();
        boolean over = event.state().equals(Changes.GONE) || event.state().equals(Names.of(AlertState.RESOLVED));
        return over
                ? row.filter(still -> !(still.row() instanceof Task task && task.gone()))
                        .isEmpty()
                : row.filter(any -> Names.of(any.state()).equals(event.state())).isPresent();
    }

    private static Optional<Difference> compare(Standing was, Standing now) {
        boolean moved = !was.hosts().isEmpty()
                && !now.hosts().isEmpty()
                && !Set.copyOf(was.hosts()).equals(Set.copyOf(now.hosts()));
        if ((was.state() == now.state() && !moved) || !(was.isNotable() || now.isNotable())) {
            return Optional.empty();
        }
        Change change = now.isOver() && !was.isOver() ? Change.ENDED : moved ? Change.MOVED : Change.CHANGED;
        return Optional.of(difference(now, change, was.words(), now.words()));
    }

    private static Difference difference(
            Standing row, Change change, @Nullable Message before, @Nullable Message after) {
        return new Difference(
                row.kind(), row.key(), row.row().label(), row.row().participant(), row.tenant(), change, before, after);
    }

    private static Map<String, Event> outcomes(List<Event> events) {
        Set<String> ends = Stream.of(TaskState.values())
                .filter(TaskState::finished)
                .map(Names::of)
                .collect(Collectors.toSet());
        return events.stream()
                .filter(event -> event.kind() == RowKind.TASKS && ends.contains(event.state()))
                .collect(Collectors.toMap(
                        Event::rowKey,
                        event -> event,
                        BinaryOperator.maxBy(Comparator.comparing(Event::time)),
                        LinkedHashMap::new));
    }

    private static boolean isFrom(Set<String> sources, Standing row) {
        Origin origin = row.origin();
        return origin == null || sources.contains(origin.source());
    }

    /** The sources that have rows to compare with. */
    private static Set<String> heard(Fleet fleet) {
        return fleet.sources().stream()
                .filter(source -> source.lastGood() != null)
                .map(SourceStatus::name)
                .collect(Collectors.toSet());
    }

    private static List<String> unsure(Fleet earlier, Fleet later) {
        return Stream.concat(earlier.sources().stream(), later.sources().stream())
                .map(SourceStatus::name)
                .distinct()
                .filter(name -> !Stream.of(earlier, later)
                        .allMatch(fleet -> fleet.source(name)
                                .filter(source -> source.state() == SourceState.OK)
                                .isPresent()))
                .toList();
    }

    /** The hashes are added up, so each is first spread over all bits. Else two rows that swap states would cancel out. */
    private static long mixed(String key, Enum<?> state, List<String> hosts) {
        long hash = ((long) key.hashCode() << 32) + 31L * state.name().hashCode() + hosts.hashCode();
        return new SplittableRandom(hash).nextLong();
    }
}
