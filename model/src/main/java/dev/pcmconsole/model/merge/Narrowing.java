package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.site.Tenant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
        Fleet narrowed = new Fleet(
                fleet.time(),
                fleet.sources(),
                keep(fleet.participants(), site),
                tenants,
                keep(fleet.queues(), site),
                keep(fleet.nodes(), site),
                keep(fleet.tasks(), task -> here.test(task) && (tenant == null || tenant.equals(task.tenant()))),
                keep(fleet.serving(), job -> here.test(job) && (tenant == null || tenant.equals(job.tenant()))),
                keep(
                        fleet.gpus(),
                        card -> here.test(card)
                                && (tenant == null || card.tenants().contains(tenant))),
                keep(
                        fleet.workers(),
                        worker -> here.test(worker)
                                && (tenant == null
                                        || tenant.equals(worker.owner().tenant()))),
                keep(fleet.alerts(), alert -> alert.concerns(tenant, site)),
                fleet.history());
        return narrowed.withTenants(keep(
                TenantTally.of(tenants, narrowed),
                row -> tenant == null || row.name().equals(tenant)));
    }

    private static <R> List<R> keep(List<R> rows, Predicate<? super R> rule) {
        return rows.stream().filter(rule).toList();
    }
}
