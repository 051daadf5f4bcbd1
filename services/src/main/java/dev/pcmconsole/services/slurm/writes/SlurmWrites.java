package dev.pcmconsole.services.slurm.writes;

import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The list of what can be changed on a Slurm cluster. */
public final class SlurmWrites {
    private SlurmWrites() {}

    /** {@code firstParts} gives, for the id of each listed part of a heterogeneous job, the id of its first part. */
    public static List<Capability<?>> over(
            Transport transport, Clock clock, Supplier<Map<String, String>> firstParts, Runnable partitionChanged) {
        return List.of(
                new SubmitJob(transport, clock),
                new ChangeJob<>(TaskActions.Cancel.class, JobChange.CANCEL, transport, clock, firstParts),
                new ChangeJob<>(TaskActions.Hold.class, JobChange.HOLD, transport, clock, firstParts),
                new ChangeJob<>(TaskActions.Release.class, JobChange.RELEASE, transport, clock, firstParts),
                new WarnsOfParts<>(new RequeueJob(transport, clock), firstParts),
                new WarnsOfParts<>(new UpdateJob(transport, clock), firstParts),
                new WarnsOfParts<>(new SignalJob(transport, clock), firstParts),
                new ChangeNode<>(NodeActions.Drain.class, transport),
                new ChangeNode<>(NodeActions.Down.class, transport),
                new ChangeNode<>(NodeActions.Resume.class, transport),
                new SwitchPartition<>(QueueActions.Open.class, transport, partitionChanged),
                new SwitchPartition<>(QueueActions.Close.class, transport, partitionChanged));
    }
}
