package dev.pcmconsole.services.codec;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.FleetMerge;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.merge.TenantAliases;
import java.time.Instant;
import java.util.List;

/** All that the console knew at one time. It is what the journal keeps. */
public record Moment(
        Instant merged,
        List<Reading> readings,
        TenantAliases aliases,
        GpuHistory history,
        List<Alert> alerts,
        AlertCheck alertCheck,
        RecentPast recent) {
    /** {@code fleet} is the merge of the readings, with its alerts. */
    public static Moment of(Fleet fleet, List<Reading> readings, TenantAliases aliases, RecentPast recent) {
        return new Moment(fleet.time(), readings, aliases, fleet.history(), fleet.alerts(), fleet.alertCheck(), recent);
    }

    /** Merges the readings anew. */
    public Fleet fleet() {
        return FleetMerge.merge(merged, readings, aliases, history).withAlerts(alerts, alertCheck);
    }
}
