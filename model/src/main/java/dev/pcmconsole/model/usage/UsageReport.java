package dev.pcmconsole.model.usage;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The hours of a period.
 *
 * @param steps the hours, days or months of the period, in order
 * @param rows one for each participant, tenant and user
 * @param waste the finished jobs that left most of what they were given unused
 * @param incomplete some site's hours are not all known, so a sum across sites is a lower bound even if it has no row from there
 */
public record UsageReport(List<Span> steps, List<UsageRow> rows, List<Task> waste, boolean incomplete) {
    public static final UsageReport NONE = new UsageReport(List.of(), List.of(), List.of(), false);

    /** The greatest first. */
    public static final Comparator<UsageRow> ORDER = Comparator.comparingDouble(
                    (UsageRow row) -> -row.gpus().allocated())
            .thenComparingDouble(row -> -row.cpus().allocated())
            .thenComparing(UsageRow::key);

    public List<UsageRow> by(Breakdown breakdown, Scope scope) {
        Map<Party, UsageRow> sums = new HashMap<>();
        for (UsageRow row : rows) {
            if (scope.holds(row, row.party().tenant())) {
                Party party = breakdown.of(row.party());
                boolean acrossSites = party.participant() == null && scope.participant() == null;
                sums.merge(party, row.of(party, incomplete && acrossSites), UsageRow::plus);
            }
        }
        return sums.values().stream().sorted(ORDER).toList();
    }
}
