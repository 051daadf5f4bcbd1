package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Finds the task that an unanswered submit made: one of its name that was not there before. */
final class Submissions {
    /** A task has been seen to take a minute to appear in the list. */
    static final Duration SHOWS_WITHIN = Duration.ofMinutes(5);

    private static final int SUBMITS_OF_A_NAME = 16;

    private final Coordinator coordinator;

    /**
     * @param before the ids that were listed before it, or nothing if the list could not be read
     * @param own the ids that its receipt or its verdict named
     */
    private record Submit(Instant at, Optional<Set<String>> before, Set<String> own, AtomicBoolean refused) {
        boolean mayHaveMade(ListedTask task, List<ListedTask> named) {
            boolean accountedFor = refused.get() || named.stream().anyMatch(any -> own.contains(any.id()));
            return !before.orElse(Set.of()).contains(task.id()) && (!accountedFor || mayBeTwin(task));
        }
    }

    private final RecentValues<String, NavigableMap<Instant, Submit>> byName = new RecentValues<>();

    Submissions(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    JsonNode send(String name, RouteRequest request) throws SourceException {
        Instant at = coordinator.api().now();
        Optional<Set<String>> listed;
        try {
            listed = Optional.of(coordinator.taskList().named(name).stream()
                    .map(ListedTask::id)
                    .collect(Collectors.toSet()));
        } catch (SourceException cannotList) {
            listed = Optional.empty();
        }
        Submit submit = new Submit(at, listed, ConcurrentHashMap.newKeySet(), new AtomicBoolean());
        remember(name, submit);
        try {
            JsonNode receipt = coordinator.api().write(request);
            receipt.findParents("taskId").forEach(part -> submit.own().add(JsonFields.id(part, "taskId")));
            return receipt;
        } catch (SourceException e) {
            submit.refused().set(!(e instanceof UnknownOutcome));
            throw e;
        }
    }

    static Link linkByName(String name) {
        return Link.toRows(RowKind.TASKS, "name:\"" + name.replace('"', '*') + "\"");
    }

    /** One submit may leave a failed task beside the real one, and either may be listed first. */
    Optional<Result> check(String name, Instant sent) throws SourceException {
        List<ListedTask> named = coordinator.taskList().named(name);
        NavigableMap<Instant, Submit> submits = submitsOf(name);
        // A later submit of the same name must not make this one's task look like an old one.
        Optional<Submit> submit = Optional.ofNullable(submits.ceilingKey(sent))
                .or(() -> Optional.ofNullable(submits.floorKey(sent)))
                .map(submits::remove);
        Optional<Set<String>> known = submit.flatMap(Submit::before);
        if (known.isEmpty() && !named.isEmpty()) {
            return Optional.empty();
        }
        List<ListedTask> unclaimed = named.stream()
                .filter(task -> !known.orElse(Set.of()).contains(task.id()))
                .filter(task ->
                        submits.values().stream().noneMatch(other -> other.own().contains(task.id())))
                .toList();
        Collection<Submit> overlapping =
                submits.tailMap(sent.minus(SHOWS_WITHIN)).values();
        List<ListedTask> made = unclaimed.stream()
                .filter(task -> overlapping.stream().noneMatch(other -> other.mayHaveMade(task, named)))
                .sorted(Comparator.comparing((ListedTask task) -> task.state() == TaskState.FAILED)
                        .thenComparing(Submissions::mayBeTwin))
                .toList();
        ListedTask best = made.isEmpty() ? null : made.get(0);
        if (best != null && !mayBeTwin(best)) {
            submit.ifPresent(found -> found.own().add(best.id()));
            return Optional.of(linked(Outcome.DONE, Message.of("rest.submit.found", best.id()), best));
        }
        if (best != null && best.state() != TaskState.FAILED) {
            return Optional.of(Result.done(Message.of("rest.submit.saved")).linkedTo(linkByName(name)));
        }
        if (made.size() < unclaimed.size()) {
            return Optional.of(Result.of(Outcome.UNKNOWN, Message.of("rest.submit.overlap"))
                    .linkedTo(linkByName(name)));
        }
        if (!coordinator.api().passed(SHOWS_WITHIN, sent)) {
            return Optional.of(Result.of(
                    Outcome.UNKNOWN,
                    best == null
                            ? Message.of("rest.submit.notYet", SHOWS_WITHIN)
                            : Message.of("rest.submit.onlyFailedYet", best.id(), SHOWS_WITHIN)));
        }
        return best == null
                ? coordinator.notSeen(sent)
                : Optional.of(linked(Outcome.FAILED, Message.of("rest.submit.onlyFailed", best.id()), best));
    }

    private Result linked(Outcome outcome, Message message, ListedTask task) {
        return Result.of(outcome, message).linkedTo(coordinator.linkToTask(task.id()));
    }

    /** A task that is still saved may yet turn out to be the failed twin. */
    private static boolean mayBeTwin(ListedTask task) {
        return task.state() == TaskState.FAILED || task.status().equalsIgnoreCase("Saved");
    }

    private synchronized void remember(String name, Submit submit) {
        NavigableMap<Instant, Submit> submits = submitsOf(name);
        submits.put(submit.at(), submit);
        if (submits.size() > SUBMITS_OF_A_NAME) {
            submits.pollFirstEntry();
        }
        byName.put(name, submits);
    }

    /** A copy, by the time of sending. */
    private NavigableMap<Instant, Submit> submitsOf(String name) {
        return new TreeMap<>(byName.get(name).orElseGet(TreeMap::new));
    }
}
