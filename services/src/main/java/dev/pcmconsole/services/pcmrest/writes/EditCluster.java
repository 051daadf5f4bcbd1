package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.ClusterRecords;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Edits a cluster. An update blanks what it leaves out, so the whole record is read afresh and sent back. */
record EditCluster(Coordinator coordinator, ClusterRecords records) implements Capability<ClusterActions.Edit> {
    @Override
    public Class<ClusterActions.Edit> type() {
        return ClusterActions.Edit.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return coordinator.unlessCluster(target);
    }

    @Override
    public Optional<Message> warning(Target target) {
        return hadToken(target) ? Optional.empty() : Optional.of(Message.of("rest.cluster.noToken"));
    }

    @Override
    public Result send(ClusterActions.Edit action, Target target) throws SourceException {
        String id = target.origin().ref();
        ObjectNode record = records.whole(id).orElseThrow(() -> SourceException.error(Message.of("rest.gone")));
        if (hadToken(target)
                && !ClusterRecords.isFilled(record.path("token"))
                && !action.changes().containsKey(ClusterField.TOKEN)) {
            throw SourceException.error(Message.of("rest.cluster.tokenVanished"));
        }
        // A server may list ids as numbers, and takes them back only as strings.
        record.put("id", id).put("adapterId", JsonFields.id(record, "adapterId"));
        action.changes().forEach((field, value) -> record.put(field.key(), value));
        records.rememberSecrets(record);
        coordinator.api().write(Route.UPDATE_CLUSTER.body(record));
        return Result.done(Message.of("rest.cluster.saved"));
    }

    /** A secret that the server hides cannot be compared. */
    @Override
    public Optional<Result> check(ClusterActions.Edit action, Target target, Instant sent) throws SourceException {
        JsonNode record = records.whole(target.origin().ref()).orElseGet(JsonFields::object);
        List<Boolean> matches = action.changes().entrySet().stream()
                .filter(change -> !change.getKey().secret()
                        || ClusterRecords.isFilled(record.path(change.getKey().key())))
                .map(change -> JsonFields.text(record, change.getKey().key())
                        .equals(change.getValue().strip()))
                .distinct()
                .toList();
        return record.isEmpty() || matches.size() != 1
                ? Optional.empty()
                : coordinator.verdict(matches.get(0), sent, Message.of("rest.cluster.saved"));
    }

    /** Whether the selected row showed a token, since that is what the operator was told. */
    private static boolean hadToken(Target target) {
        Cluster cluster = target.as(Participant.class).cluster();
        return cluster != null && cluster.hasToken();
    }
}
