package dev.pcmconsole.services.slurm.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Adds to a write on a job the warning that a heterogeneous job needs: an id there may stand for all its parts. */
record WarnsOfParts<A extends Action>(Capability<A> write, Supplier<Map<String, String>> firstParts)
        implements Capability<A> {
    @Override
    public Class<A> type() {
        return write.type();
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return write.refusal(target);
    }

    @Override
    public Optional<Message> warning(Target target) {
        Optional<Message> own = write.warning(target);
        return firstParts.get().containsKey(target.origin().ref())
                ? Optional.of(Message.of("slurmwrite.het.mayReachAll", own.orElse(Message.verbatim(""))))
                : own;
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        return write.send(action, target);
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        return write.check(action, target, sent);
    }
}
