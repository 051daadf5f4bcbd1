package dev.pcmconsole.services.pcmrest.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.Instances;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Starts or stops an inference instance.
 *
 * @param goal the states in which the instance already is as the action wants it
 */
record SwitchInstance<A extends Action>(Coordinator coordinator, Class<A> type, Route route, Set<ServingHealth> goal)
        implements Capability<A> {
    @Override
    public Optional<Message> refusal(Target target) {
        ServingJob job = target.as(ServingJob.class);
        return goal.contains(job.health())
                ? Optional.of(Message.of("rest.instance.already", String.valueOf(job.rawState())))
                : Optional.empty();
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        JsonNode record = coordinator
                .instances()
                .fresh(target.origin().ref())
                .orElseThrow(() -> SourceException.error(Message.of("rest.gone")));
        RouteRequest request = route.with();
        for (String field : List.of("adapterId", "clusterId", "id", "instanceId")) {
            request = request.query(field, JsonFields.text(record, field));
        }
        coordinator.api().write(request);
        return Result.done(Message.of("rest.instance.accepted"));
    }

    /** The cluster updates the status some time later, so an unchanged one does not mean that the write failed. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        return coordinator
                .instances()
                .fresh(target.origin().ref())
                .filter(record -> goal.contains(Instances.health(record)))
                .map(record -> Result.done(Message.of("rest.instance.status", JsonFields.text(record, "status"))));
    }
}
