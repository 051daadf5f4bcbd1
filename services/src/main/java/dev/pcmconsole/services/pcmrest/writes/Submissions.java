package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the task that an unanswered submit made: one of its name that was not there before. */
final class Submissions {
    private final Coordinator coordinator;
    private final RecentValues<String, Optional<Set<String>>> before = new RecentValues<>();

    Submissions(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    JsonNode send(String name, RouteRequest request) throws SourceException {
        try {
            before.put(
                    name,
                    Optional.of(coordinator.taskList().named(name).stream()
                            .map(ListedTask::id)
                            .collect(Collectors.toSet())));
        } catch (SourceException cannotList) {
            before.put(name, Optional.empty());
        }
        return coordinator.api().write(request);
    }

    Optional<Result> check(String name, Instant sent) throws SourceException {
        List<ListedTask> named = coordinator.taskList().named(name);
        Set<String> known = before.get(name).flatMap(ids -> ids).orElse(null);
        if (known == null) {
            return named.isEmpty() ? coordinator.notSeen(sent) : Optional.empty();
        }
        return named.stream()
                .filter(task -> !known.contains(task.id()))
                .findFirst()
                .map(task -> Result.done(Message.of("rest.submit.found", task.id()))
                        .linkedTo(coordinator.linkToTask(task.id())))
                .or(() -> coordinator.notSeen(sent));
    }
}
