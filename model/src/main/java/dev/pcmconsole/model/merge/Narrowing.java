package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cuts a fleet down to a scope. */
public final class Narrowing {
    private Narrowing() {}

    /** A tenant's scope holds its own work and cards, and the whole of each participant that it has a part in. */
    public static Fleet apply(Fleet fleet, Scope scope) {
        if (scope.equals(Scope.ALL)) {
            return fleet;
        }
        String place = scope.participant();
        String tenant = scope.tenant();
        Predicate<Row> here = row -> place == null || row.isOn(place);
        List<Tenant> tenants = keep(
                fleet.tenants(), here.and(row -> tenant == null || row.name().equals(tenant)));
        Set<ParticipantRef> used =
                tenants.stream().flatMap(row -> row.participants().stream()).collect(Collectors.toSet());
        Predicate<Row> site = here.and(row -> tenant == null || used.contains(row.participant()));
        Fleet narrowed = FleetBuilder.builder(fleet)
                .participants(keep(fleet.participants(), site))
                .tenants(tenants)
                .queues(keep(fleet.queues(), site))
                .nodes(keep(fleet.nodes(), site))
                .tasks(keep(fleet.tasks(), here, Task::tenant, tenant))
                .serving(keep(fleet.serving(), here, ServingJob::tenant, tenant))
                .gpus(keep(
                        fleet.gpus(),
                        card -> here.test(card)
                                && (tenant == null || card.tenants().contains(tenant))))
                .workers(keep(fleet.workers(), here, worker -> worker.owner().tenant(), tenant))
                .adapters(keep(
                        fleet.adapters(),
                        here.and(row -> tenant == null || used.stream().anyMatch(at -> row.isOn(at.key())))))
                .quotas(keep(
                        fleet.quotas(),
                        row -> row.tenants().isEmpty()
                                ? site.test(row)
                                : here.test(row)
                                        && (tenant == null || row.tenants().contains(tenant))))
                .reservations(keep(fleet.reservations(), site))
                .alerts(keep(fleet.alerts(), alert -> alert.concerns(tenant, site)))
                .build();
        return narrowed.withTenants(keep(
                TenantTally.of(tenants, narrowed),
                row -> tenant == null || row.name().equals(tenant)));
    }

    private static <R extends Row> List<R> keep(
            List<R> rows, Predicate<Row> here, Function<R, @Nullable String> tenantOf, @Nullable String tenant) {
        return keep(rows, row -> here.test(row) && (tenant == null || tenant.equals(tenantOf.apply(row))));
    }

    private static <R> List<R> keep(List<R> rows, Predicate<? super R> rule) {
        return rows.stream().filter(rule).toList();
    }
}
