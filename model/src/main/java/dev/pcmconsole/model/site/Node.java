package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.serving.NodeCards;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One machine of a participant.
 *
 * @param stateInferred the source has no node state, so it was read from the free capacity
 * @param since when the reason was set
 * @param cards how its cards are used, on Kubernetes
 * @param gpuLoad mean load of its measured cards in percent, set by the merge
 * @param faultyGpus how many of its cards have a fault, set by the merge; null where no source can tell
 * @param reservedCpus kept for the system, like {@code reservedMemoryBytes}: part of the total, and never given to a
 *     job
 * @param gpusByModel its cards under the names by which a job asks for a model; empty if the source does not tell
 */
@Buildable
public record Node(
        ParticipantRef participant,
        String name,
        NodeState state,
        boolean stateInferred,
        @Nullable String rawState,
        @Nullable String reason,
        @Nullable Instant since,
        Pool cpus,
        Pool gpus,
        @Nullable String gpuModel,
        Map<String, Pool> gpusByModel,
        long reservedCpus,
        long reservedMemoryBytes,
        @Nullable Space memory,
        @Nullable Space disk,
        @Nullable Double loadAverage,
        @Nullable Double gpuLoad,
        @Nullable String system,
        @Nullable String architecture,
        @Nullable String processor,
        @Nullable NodeCards cards,
        List<String> queues,
        List<Origin> origins,
        @Nullable Long faultyGpus)
        implements Row {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Node(
            ParticipantRef participant,
            String name,
            NodeState state,
            boolean stateInferred,
            @Nullable String rawState,
            @Nullable String reason,
            @Nullable Instant since,
            Pool cpus,
            Pool gpus,
            @Nullable String gpuModel,
            @Nullable Space memory,
            @Nullable Space disk,
            @Nullable Double loadAverage,
            @Nullable Double gpuLoad,
            @Nullable String system,
            @Nullable String architecture,
            @Nullable String processor,
            @Nullable NodeCards cards,
            List<String> queues,
            List<Origin> origins) {
        this(
                participant,
                name,
                state,
                stateInferred,
                rawState,
                reason,
                since,
                cpus,
                gpus,
                gpuModel,
                Map.of(),
                0,
                0,
                memory,
                disk,
                loadAverage,
                gpuLoad,
                system,
                architecture,
                processor,
                cards,
                queues,
                origins,
                null);
    }

    public static NodeBuilder named(ParticipantRef participant, String name) {
        return NodeBuilder.builder()
                .participant(participant)
                .name(name)
                .state(NodeState.UNKNOWN)
                .cpus(Pool.UNKNOWN)
                .gpus(Pool.UNKNOWN);
    }

    public static String key(ParticipantRef participant, String name) {
        return participant.key() + "/" + name;
    }

    @Override
    public String key() {
        return key(participant, name);
    }

    /** Its scheduler's {@link #state} does not show this: to the scheduler, such a node may be idle and well. */
    public boolean hasFaultyGpus() {
        return faultyGpus != null && faultyGpus > 0;
    }
}
