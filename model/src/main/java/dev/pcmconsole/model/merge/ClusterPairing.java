package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import org.jspecify.annotations.Nullable;

/** Joins a REST coordinator's clusters to the participants that {@code sameAs} names. */
final class ClusterPairing {
    private ClusterPairing() {}

    static @Nullable String wantedBy(Participant row) {
        Cluster cluster = row.cluster();
        return cluster == null ? null : cluster.sameAs();
    }

    /**
     * A participant's heartbeat is better evidence than a cluster's inferred state, so the cluster fills in only what
     * is unknown.
     */
    static Participant join(Participant known, Participant cluster) {
        ParticipantBuilder joined = ParticipantBuilder.builder(known)
                .cluster(cluster.cluster())
                .tenant(RowJoin.either(known.tenant(), cluster.tenant()))
                .cpus(known.cpus().orElse(cluster.cpus()))
                .gpus(known.gpus().orElse(cluster.gpus()))
                .metricsUrl(RowJoin.either(known.metricsUrl(), cluster.metricsUrl()))
                .origins(RowJoin.origins(known, cluster));
        if (known.type() == ParticipantType.UNKNOWN) {
            joined.type(cluster.type());
        }
        if (known.state() == ParticipantState.UNKNOWN && cluster.state() != ParticipantState.UNKNOWN) {
            joined.state(cluster.state()).stateInferred(cluster.stateInferred()).lastHeard(cluster.lastHeard());
        }
        return joined.build();
    }
}
