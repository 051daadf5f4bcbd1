package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/** Expires a silence on an instance that has it. */
record EndSilence(Instances instances) implements Capability<SilenceActions.End> {
    @Override
    public Class<SilenceActions.End> type() {
        return SilenceActions.End.class;
    }

    @Override
    public Result send(SilenceActions.End action, Target target) throws SourceException {
        String id = target.origin().ref();
        Instances.Silences found = listing(id);
        Optional<Instance> holder = found.holder(id);
        if (holder.isPresent()) {
            holder.get().expire(id, Http::write);
            return Result.done(Message.of("alertmanager.ended"));
        }
        if (isEnded(found)) {
            return Result.done(Message.of("alertmanager.endedBefore"));
        }
        throw SourceException.error(found.answers().failures().get(0));
    }

    @Override
    public Optional<Result> check(SilenceActions.End action, Target target, Instant sent) throws SourceException {
        Instances.Silences found = listing(target.origin().ref());
        if (found.byId().values().stream().anyMatch(ListedSilence::inForce)) {
            return Optional.of(Result.of(Outcome.FAILED, Message.of("alertmanager.notEnded")));
        }
        return isEnded(found) ? Optional.of(Result.done(Message.of("alertmanager.ended"))) : Optional.empty();
    }

    private Instances.Silences listing(String id) throws SourceException {
        return instances.silences(silence -> silence.id().equals(id));
    }

    /** For a silence that is in force nowhere. One that is not even listed may be on an instance that did not answer. */
    private static boolean isEnded(Instances.Silences found) {
        return !found.byId().isEmpty() || found.answers().failures().isEmpty();
    }
}
