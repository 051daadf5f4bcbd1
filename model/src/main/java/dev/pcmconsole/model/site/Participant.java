package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.ai.Cluster;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cluster or cloud of the federation. A source may leave the pools unknown: the merge sums them over the nodes.
 *
 * @param stateInferred there is no heartbeat, so the state was read from whether its resources could be queried
 * @param cluster its adapter, AI resources and balance, where a REST coordinator knows it
 * @param rawState the coordinator's own word, whose values are not documented
 * @param storageFree as reported, in no stated unit
 * @param gpuLoad mean load of the measured cards in percent, set by the merge
 * @param measuredGpus how many cards have a reading, set by the merge
 */
@Buildable
public record Participant(
        ParticipantRef ref,
        String id,
        ParticipantType type,
        @Nullable String tenant,
        ParticipantState state,
        boolean stateInferred,
        @Nullable String rawState,
        @Nullable Instant lastHeard,
        Pool cpus,
        Pool gpus,
        @Nullable Long users,
        @Nullable Long runningTasks,
        @Nullable Long pendingTasks,
        @Nullable Long storageFree,
        @Nullable Double gpuLoad,
        long measuredGpus,
        @Nullable String metricsUrl,
        Map<String, String> labels,
        SiteProfile profile,
        @Nullable Cluster cluster,
        List<Origin> origins)
        implements Row {

    /** A participant of which only the name is known so far. */
    public static ParticipantBuilder named(ParticipantRef ref, String id) {
        return ParticipantBuilder.builder()
                .ref(ref)
                .id(id)
                .type(ParticipantType.UNKNOWN)
                .state(ParticipantState.UNKNOWN)
                .cpus(Pool.UNKNOWN)
                .gpus(Pool.UNKNOWN)
                .profile(SiteProfile.NONE);
    }

    @Override
    public String key() {
        return ref.key();
    }

    @Override
    public String name() {
        return ref.name();
    }

    /** Many clusters share a name, so a REST cluster's label has its id too. */
    @Override
    public String label() {
        return cluster == null ? name() : name() + " (" + id + ")";
    }

    @Override
    public ParticipantRef participant() {
        return ref;
    }

    /** Cards that the scheduler counts and no source measures. */
    public long unmeasuredGpus() {
        Long counted = gpus.total();
        return counted == null ? 0 : Math.max(0, counted - measuredGpus);
    }
}
