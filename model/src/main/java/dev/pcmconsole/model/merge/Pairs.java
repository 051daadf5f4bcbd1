package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantBuilder;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import org.jspecify.annotations.Nullable;

/** Joins a REST coordinator's clusters to the participants that {@code sameAs} names. */
final class Pairs {
    private Pairs() {}

    static @Nullable String wantedBy(Participant row) {
        Cluster cluster = row.cluster();
        return cluster == null ? null : cluster.sameAs();
    }

    /** A heartbeat says more than an inferred state, so the cluster fills in only what is unknown. */
    static Participant join(Participant known, Participant cluster) {
        ParticipantBuilder joined = ParticipantBuilder.builder(known)
                .cluster(cluster.cluster())
                .tenant(Origins.either(known.tenant(), cluster.tenant()))
                .cpus(known.cpus().orElse(cluster.cpus()))
                .gpus(known.gpus().orElse(cluster.gpus()))
                .metricsUrl(Origins.either(known.metricsUrl(), cluster.metricsUrl()))
                .origins(Origins.union(known, cluster));
        if (known.type() == ParticipantType.UNKNOWN) {
            joined.type(cluster.type());
        }
        if (known.state() == ParticipantState.UNKNOWN && cluster.state() != ParticipantState.UNKNOWN) {
            joined.state(cluster.state()).stateInferred(cluster.stateInferred()).lastHeard(cluster.lastHeard());
        }
        return joined.build();
    }
}
