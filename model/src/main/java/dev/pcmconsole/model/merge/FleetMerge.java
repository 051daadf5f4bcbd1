package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.site.TenantBuilder;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Turns the latest reading of every source into one fleet. One that is used again gives the same fleets as a new one, but
 * they share the tasks of each source that has not been read in between.
 */
public final class FleetMerge {
    private final TaskMerge taskMerge = new TaskMerge();

    public static Fleet merge(Instant now, List<Reading> given, TenantAliases aliases, GpuHistory history) {
        return new FleetMerge().next(now, given, aliases, history);
    }

    /** For one thread at a time. */
    public Fleet next(Instant now, List<Reading> given, TenantAliases aliases, GpuHistory history) {
        List<Reading> readings = given.stream()
                .sorted(Comparator.comparing(reading -> !reading.is(SourceRole.SCHEDULER)))
                .toList();
        ParticipantResolver resolver = new ParticipantResolver(readings, aliases);
        List<Node> nodes = SiteMerge.nodes(readings, resolver);
        List<ServingJob> serving = ServingMerge.jobs(readings, resolver, aliases);
        List<Task> joined = WorkloadMatch.join(taskMerge.tasks(readings, resolver, aliases), serving);
        List<QuotaLimit> perUser = CoresPerUser.of(readings, resolver, joined);
        List<Task> tasks = CoresPerUser.withBlockers(joined, perUser);
        List<Gpu> placed = CardPlacement.cards(readings, resolver, nodes);

        List<SourceStatus> sources =
                given.stream().map(Reading::status).map(resolver::withProblems).toList();
        Freshness freshness = new Freshness(sources, resolver.participants());
        CardOwners owners = new CardOwners(new CardSlots(nodes, placed), tasks, serving, freshness, aliases, history);
        List<Gpu> cards = placed.stream()
                .map(new ClaimedCards(nodes, freshness)::addTo)
                .map(owners::trace)
                .toList();
        CardFaults faults = new CardFaults(nodes, cards);
        DerivedFields derived =
                new DerivedFields(answeredSchedulers(readings), faults.nodes(), tasks, cards, freshness);
        QuotaMerge limits = new QuotaMerge(readings, resolver, aliases);
        Fleet fleet = new Fleet(
                now,
                sources,
                resolver.participants().stream().map(derived::addTo).toList(),
                List.of(),
                SiteMerge.queues(readings, resolver).stream()
                        .map(faults::withoutFaulty)
                        .map(new QueueCounts(tasks, sources)::addTo)
                        .toList(),
                faults.nodes().stream().map(derived::addTo).toList(),
                tasks.stream().map(derived::addTo).toList(),
                serving.stream()
                        .map(new ServingMerge(cards, freshness)::measured)
                        .map(new ServingMetricsMerge(readings, resolver, serving)::addTo)
                        .toList(),
                cards,
                CardWorkers.of(readings, cards).stream().map(owners::trace).toList(),
                List.of(),
                history);
        Fleet whole = FleetBuilder.builder(fleet)
                .quotas(limits.quotas(tasks, perUser))
                .reservations(limits.reservations())
                .adapters(adapters(readings, resolver))
                .foreignAlerts(AlertLinks.of(readings, resolver, fleet))
                .build();
        return whole.withTenants(TenantTally.of(declaredTenants(readings, aliases, limits), whole));
    }

    private static List<ListedAdapter> adapters(List<Reading> readings, ParticipantResolver resolver) {
        return readings.stream()
                .flatMap(reading -> reading.rows(Report::adapters).stream())
                .map(row -> row.withClusters(
                        row.clusters().stream().map(resolver::partnerOr).toList()))
                .toList();
    }

    private static Map<String, SourceState> answeredSchedulers(List<Reading> readings) {
        return readings.stream()
                .filter(reading -> reading.is(SourceRole.SCHEDULER) && reading.report() != null)
                .collect(Collectors.toMap(
                        Reading::name, reading -> reading.status().state()));
    }

    private static List<Tenant> declaredTenants(List<Reading> readings, TenantAliases aliases, QuotaMerge limits) {
        return readings.stream()
                .flatMap(reading -> reading.rows(Report::tenants).stream()
                        .map(tenant -> TenantBuilder.builder(tenant)
                                .name(aliases.resolve(reading.name(), tenant.name()))
                                .fairShares(limits.placed(reading, tenant.fairShares()))
                                .build()))
                .toList();
    }
}
