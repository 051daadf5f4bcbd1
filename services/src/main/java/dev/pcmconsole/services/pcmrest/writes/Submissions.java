package dev.pcmconsole.services.pcmrest.writes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the task that an unanswered submit made: one of its name that was not there before. */
final class Submissions {
    /** A task has been seen to take a minute to appear in the list. */
    static final Duration SHOWS_WITHIN = Duration.ofMinutes(5);

    private static final int SUBMITS_OF_A_NAME = 16;

    private final Coordinator coordinator;

    /** By name and time of sending, the ids that were listed before, or nothing if the list could not be read. */
    private final RecentValues<String, NavigableMap<Instant, Optional<Set<String>>>> before = new RecentValues<>();

    Submissions(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    JsonNode send(String name, RouteRequest request) throws SourceException {
        Optional<Set<String>> listed;
        try {
            listed = Optional.of(coordinator.taskList().named(name).stream()
                    .map(ListedTask::id)
                    .collect(Collectors.toSet()));
        } catch (SourceException cannotList) {
            listed = Optional.empty();
        }
        remember(name, listed);
        return coordinator.api().write(request);
    }

    /** One submit may leave a failed task beside the real one, and either may be listed first. */
    Optional<Result> check(String name, Instant sent) throws SourceException {
        List<ListedTask> named = coordinator.taskList().named(name);
        Optional<Set<String>> known = listedBefore(name, sent);
        if (known.isEmpty() && !named.isEmpty()) {
            return Optional.empty();
        }
        List<ListedTask> made = named.stream()
                .filter(task -> !known.orElse(Set.of()).contains(task.id()))
                .sorted(Comparator.comparing(task -> task.state() == TaskState.FAILED))
                .toList();
        ListedTask best = made.isEmpty() ? null : made.get(0);
        if (best != null && best.state() != TaskState.FAILED) {
            return Optional.of(linked(Outcome.DONE, Message.of("rest.submit.found", best.id()), best));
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

    private synchronized void remember(String name, Optional<Set<String>> listed) {
        NavigableMap<Instant, Optional<Set<String>>> submits = before.get(name).orElseGet(TreeMap::new);
        submits.put(coordinator.api().now(), listed);
        if (submits.size() > SUBMITS_OF_A_NAME) {
            submits.pollFirstEntry();
        }
        before.put(name, submits);
    }

    /** A later submit of the same name must not make this one's task look like an old one. */
    private synchronized Optional<Set<String>> listedBefore(String name, Instant sent) {
        return before.get(name)
                .flatMap(submits -> requireNonNullElse(submits.ceilingEntry(sent), submits.lastEntry())
                        .getValue());
    }
}
