package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the task that an unanswered submit made: one of its name that was not there before. */
final class Submissions {
    private final Coordinator coordinator;
    private final Recent<String, Optional<Set<String>>> before = new Recent<>();

    Submissions(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    JsonNode send(String name, Ask ask) throws SourceException {
        try {
            before.put(
                    name,
                    Optional.of(coordinator.window().named(name).stream()
                            .map(Listed::id)
                            .collect(Collectors.toSet())));
        } catch (SourceException cannotList) {
            before.put(name, Optional.empty());
        }
        return coordinator.api().write(ask);
    }

    Optional<Result> check(String name, Instant sent) throws SourceException {
        List<Listed> named = coordinator.window().named(name);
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
