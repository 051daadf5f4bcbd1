package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.Reservation;

/** The fields of quotas and reservations. */
public final class QuotaSchemas {
    public static final Schema<QuotaLimit> QUOTAS = new SchemaBuilder<QuotaLimit>()
            .participant()
            .text("tenant", QuotaLimit::tenant)
            .text("user", QuotaLimit::user)
            .choice("scope", QuotaScope.class, QuotaLimit::scope)
            .text("name", QuotaLimit::name)
            .text("resource", QuotaLimit::resource)
            .choice("per", Per.class, QuotaLimit::per)
            .count("limit", QuotaLimit::limit)
            .count("used", QuotaLimit::used)
            .text("unit", row -> row.unit() == Unit.COUNT ? null : Names.of(row.unit()))
            .number("usedPercent", Unit.PERCENT, QuotaLimit::usedPercent)
            .flag("usedAtLeast", QuotaLimit::usedAtLeast)
            .count("waitingTasks", QuotaLimit::waitingTasks)
            .text("setting", QuotaLimit::setting)
            .flag("unenforced", QuotaLimit::unenforced)
            .many("tenants", QuotaLimit::tenants)
            .many("queues", QuotaLimit::queues)
            .build(
                    RowKind.QUOTAS,
                    Fleet::quotas,
                    "participant scope name tenant user resource per used limit unit usedPercent waitingTasks");

    public static final Schema<Reservation> RESERVATIONS = new SchemaBuilder<Reservation>()
            .participant()
            .text("name", Reservation::name)
            .time("start", Reservation::start)
            .time("end", Reservation::end)
            .count("nodes", Reservation::nodes)
            .count("cpus", Reservation::cpus)
            .many("hosts", Reservation::hosts)
            .text("queue", Reservation::queue)
            .flag("maintenance", Reservation::maintenance)
            .many("tenants", Reservation::tenants)
            .many("users", Reservation::users)
            .many("flags", Reservation::flags)
            .build(
                    RowKind.RESERVATIONS,
                    Fleet::reservations,
                    "participant name start end nodes maintenance tenants users");

    private QuotaSchemas() {}
}
