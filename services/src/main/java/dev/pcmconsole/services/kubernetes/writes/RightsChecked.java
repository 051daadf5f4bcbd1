package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/** A write that is refused, with the right that it needs, to a user who is known to lack that right. */
record RightsChecked<A extends Action>(ClusterWrite<A> write, Rights rights) implements Capability<A> {
    @Override
    public Class<A> type() {
        return write.type();
    }

    @Override
    public boolean fits(Origin origin) {
        return write.fits(origin);
    }

    @Override
    public Optional<Message> refusal(Target target) {
        if (Ref.of(target.origin()).kind() == ApiKind.OTHER && write.changesTarget()) {
            return Optional.of(Message.of("kubeaction.unknownKind"));
        }
        if (Ref.of(target.origin()).uid().isEmpty() && write.changesTarget()) {
            return Optional.of(Message.of("kubeaction.unread"));
        }
        if (!write.fits(target.origin())) {
            return Optional.of(Message.of(
                    "kubeaction.notForKind", Ref.of(target.origin()).kind().title()));
        }
        return write.refusal(target).or(() -> rights.lacking(write.needs(target)));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return write.warning(target);
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        return write.send(action, target);
    }

    @Override
    public Result send(A action, Target target, Progress progress) throws SourceException {
        return write.send(action, target, progress);
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        return write.check(action, target, sent);
    }
}
