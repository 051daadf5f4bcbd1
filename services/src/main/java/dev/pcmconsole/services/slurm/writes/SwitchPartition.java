package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.services.slurm.rows.PartitionMapper;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/**
 * Opens or closes a partition. The action is one of {@link QueueActions}.
 *
 * @param changed told of each write, since partitions are not read in every round
 */
record SwitchPartition<A extends Action>(Class<A> type, Transport transport, Runnable changed)
        implements Capability<A> {
    @Override
    public Optional<Message> refusal(Target target) {
        return transport.refusal(Transport.Feature.PARTITIONS);
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(
                opens() ? Message.of("slurmwrite.partition.lasts") : Message.of("slurmwrite.partition.drains"));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        // Over REST, the same request would create a partition that no longer exists.
        if (read(target.origin()).isEmpty()) {
            throw SourceException.error(
                    Message.of("slurm.partitionGone", target.origin().ref()));
        }
        try {
            transport.setPartitionState(target.origin().ref(), state());
        } finally {
            changed.run();
        }
        return done(target);
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        Optional<String> now = read(target.origin());
        now = now.equals(Optional.of(state())) ? now : read(target.origin());
        changed.run();
        return now.map(state -> state.equals(state())
                ? done(target)
                : Result.of(Outcome.FAILED, Message.of("slurmwrite.unchanged", state)));
    }

    private Optional<String> read(Origin origin) throws SourceException {
        RecordList<Queue> partitions = PartitionMapper.list(origin.source());
        return transport.readOne(partitions, origin.ref())
                ? partitions.rows().stream().findFirst().map(queue -> requireNonNullElse(queue.state(), "?"))
                : Optional.empty();
    }

    private boolean opens() {
        return type == QueueActions.Open.class;
    }

    private String state() {
        return opens() ? "UP" : "DRAIN";
    }

    private Result done(Target target) {
        String name = target.origin().ref();
        return Result.done(
                opens()
                        ? Message.of("slurmwrite.partition.opened", name)
                        : Message.of("slurmwrite.partition.closed", name));
    }
}
