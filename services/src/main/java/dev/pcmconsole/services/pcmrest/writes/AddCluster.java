package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.ClusterRecords;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds a cluster under an adapter. The reply has no id, so a check looks for a record that was not there before. */
record AddCluster(Coordinator coordinator, ClusterRecords records, RecentValues<ClusterActions.Add, Set<String>> before)
        implements Capability<ClusterActions.Add> {
    @Override
    public Class<ClusterActions.Add> type() {
        return ClusterActions.Add.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return coordinator.directory().adapters().isEmpty()
                ? Optional.of(Message.of("rest.cluster.noAdapter"))
                : Optional.empty();
    }

    @Override
    public Result send(ClusterActions.Add action, Target target) throws SourceException {
        ObjectNode body = JsonFields.object().put("adapterId", action.adapter().id());
        action.fields().forEach((field, value) -> body.put(field.key(), value));
        records.rememberSecrets(body);
        before.put(action, alike(action));
        coordinator.api().write(Route.CREATE_CLUSTER.body(body));
        return Result.done(Message.of("rest.cluster.added"));
    }

    @Override
    public Optional<Result> check(ClusterActions.Add action, Target target, Instant sent) throws SourceException {
        Optional<Set<String>> known = before.get(action);
        return known.isEmpty()
                ? Optional.empty()
                : coordinator.verdict(!known.get().containsAll(alike(action)), sent, Message.of("rest.cluster.added"));
    }

    private Set<String> alike(ClusterActions.Add action) throws SourceException {
        return records.all().stream()
                .filter(record -> JsonFields.id(record, "adapterId")
                        .equals(action.adapter().id()))
                .filter(record -> Stream.of(ClusterField.NAME, ClusterField.NICKNAME)
                        .allMatch(field -> JsonFields.text(record, field.key())
                                .equals(action.fields().getOrDefault(field, "").strip())))
                .map(record -> JsonFields.id(record, "id"))
                .collect(Collectors.toSet());
    }
}
