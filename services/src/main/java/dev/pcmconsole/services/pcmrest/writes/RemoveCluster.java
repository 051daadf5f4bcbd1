package dev.pcmconsole.services.pcmrest.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.ClusterRecords;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/** Removes a cluster's record from the coordinator. */
record RemoveCluster(Coordinator coordinator, ClusterRecords records) implements Capability<ClusterActions.Remove> {
    @Override
    public Class<ClusterActions.Remove> type() {
        return ClusterActions.Remove.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return coordinator.unlessCluster(target);
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("rest.cluster.removeWarning"));
    }

    @Override
    public Result send(ClusterActions.Remove action, Target target) throws SourceException {
        coordinator.api().write(Route.DELETE_CLUSTER.query("id", target.origin().ref()));
        return Result.done(Message.of("rest.cluster.removed"));
    }

    @Override
    public Optional<Result> check(ClusterActions.Remove action, Target target, Instant sent) throws SourceException {
        boolean gone = records.all().stream()
                .noneMatch(record ->
                        JsonFields.id(record, "id").equals(target.origin().ref()));
        return coordinator.verdict(gone, sent, Message.of("rest.cluster.removed"));
    }
}
