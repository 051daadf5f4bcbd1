package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Starts or stops an inference instance.
 *
 * @param goal the states in which it has nothing left to do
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
        Ask ask = route.with();
        for (String field : List.of("adapterId", "clusterId", "id", "instanceId")) {
            ask = ask.query(field, Wire.text(record, field));
        }
        coordinator.api().write(ask);
        return Result.done(Message.of("rest.instance.accepted"));
    }

    /** The status follows at the back end's pace, so an unchanged one proves nothing. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        return coordinator
                .instances()
                .fresh(target.origin().ref())
                .filter(record -> goal.contains(Instances.health(record)))
                .map(record -> Result.done(Message.of("rest.instance.status", Wire.text(record, "status"))));
    }
}
