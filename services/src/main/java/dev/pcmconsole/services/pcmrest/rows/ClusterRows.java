package dev.pcmconsole.services.pcmrest.rows;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.SiteProfileBuilder;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Shows clusters as participants. They send no heartbeat, so state and capacity come from their resource specs. */
public record ClusterRows(
        ClusterDirectory directory, ResourceSpecs specs, ClusterAccounts accounts, QueueAssets queues) {
    public List<Participant> rows(Round round) {
        List<Participant> rows = new ArrayList<>();
        directory.clusters().forEach(cluster -> rows.add(row(cluster, round)));
        // On older coordinators a queue belongs to a participant that is not in the list of clusters.
        queues.owners().stream()
                .filter(id -> directory.cluster(id).isEmpty())
                .forEach(id -> rows.add(Participant.named(directory.ref(id, ""), id)
                        .type(ParticipantType.HPC)
                        .tenant(queues.tenantOf(id))
                        .origins(round.origin(directory.source(), id, Route.QUEUES))
                        .build()));
        return rows;
    }

    private Participant row(Cluster listed, Round round) {
        Optional<ResourceSpecs.Spec> spec = specs.of(listed.id());
        ClusterAccounts.Account account = accounts.of(listed);
        ClusterBuilder known = ClusterBuilder.builder(listed)
                .resources(spec.map(ResourceSpecs.Spec::resources).orElse(List.of()))
                .sizes(spec.map(ResourceSpecs.Spec::sizes).orElse(List.of()))
                .failure(spec.map(ResourceSpecs.Spec::failure).orElse(null))
                .cards(account.cards());
        Cluster cluster = known.balance(balanceIn(known.build()).orElse(account.balance()))
                .build();
        Origin origin =
                round.origin(directory.source(), cluster.id(), Route.CLUSTERS).get(0);
        boolean oldSpec = spec.isPresent() && round.failed(Route.RESOURCES);
        ParticipantState state = oldSpec ? ParticipantState.UNKNOWN : state(cluster);
        return Participant.named(directory.ref(cluster.id(), ""), cluster.id())
                .type(cluster.adapter().type())
                .tenant(queues.tenantOf(cluster.id()))
                .state(state)
                .stateInferred(state != ParticipantState.UNKNOWN)
                .rawState(cluster.failure())
                .lastHeard(spec.map(ResourceSpecs.Spec::heard).orElse(null))
                .cpus(cluster.pool(Usage.Kind.CPU))
                .gpus(cluster.pool(Usage.Kind.CARD))
                .metricsUrl(Names.blankToNull(cluster.field(ClusterField.MONITOR_SERVER)))
                .profile(SiteProfileBuilder.builder()
                        .address(Names.blankToNull(cluster.field(ClusterField.SERVER)))
                        .build())
                .cluster(cluster)
                .origins(List.of(oldSpec ? origin.carried() : origin))
                .build();
    }

    private static ParticipantState state(Cluster cluster) {
        if (cluster.failure() != null) {
            return ParticipantState.OFFLINE;
        }
        return cluster.resources().isEmpty() && cluster.sizes().isEmpty()
                ? ParticipantState.UNKNOWN
                : ParticipantState.ONLINE;
    }

    /** The balance in the resource spec is preferred: it is fresher than the balance route's, and has a unit. */
    private static Optional<Amount> balanceIn(Cluster cluster) {
        return cluster.usages(Usage.Kind.BALANCE).stream()
                .findFirst()
                .map(usage -> usage.available() == null ? usage.total() : usage.available());
    }
}
