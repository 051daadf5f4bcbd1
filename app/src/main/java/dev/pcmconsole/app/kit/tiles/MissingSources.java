package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.List;

/** Says in one line which connection would add to the overview or to a board. */
public final class MissingSources {
    private MissingSources() {}

    /** Empty if nothing is missing. A source that is merely failing is not missing, and has its alert. */
    public static String line(ScopedFleet scoped, Texts texts) {
        Fleet fleet = scoped.scoped();
        if (fleet.sources().isEmpty() || new Coverage(fleet.sources()).loading()) {
            return "";
        }
        if (!Rankings.applyTo(fleet)) {
            return texts.get("overview.addScheduler");
        }
        List<Participant> unmeasured = fleet.participants().stream()
                .filter(row -> row.measuredGpus() == 0
                        && row.unmeasuredGpus() > 0
                        && !scoped.freshness().isStale(row))
                .toList();
        List<SourceStatus> metrics = metrics(fleet);
        if (unmeasured.isEmpty() || !metrics.stream().allMatch(source -> source.state() == SourceState.OK)) {
            return "";
        }
        if (metrics.isEmpty()) {
            return texts.get("overview.addMetrics");
        }
        return unmeasured.size() == 1
                ? texts.get(
                        "overview.addMetricsOf",
                        Printable.line(unmeasured.get(0).name()))
                : texts.get("overview.addMetricsOfSome", unmeasured.size());
    }

    /** Whether any source is there to measure cards, even if it does not answer now. */
    public static boolean measures(Fleet fleet) {
        return !metrics(fleet).isEmpty();
    }

    private static List<SourceStatus> metrics(Fleet fleet) {
        return fleet.sources().stream()
                .filter(source -> source.role() == SourceRole.METRICS)
                .toList();
    }
}
