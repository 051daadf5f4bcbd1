package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertRule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The alerts of the recorder that this console follows, so that a team sees one list by one set of thresholds.
 *
 * @param sources the names of all that the recorder reads
 * @param readHereToo those of them to which this console has a connection of its own
 * @param silent its alerts are old, so this console's own stand for those connections
 */
public record RecordedAlerts(
        List<Alert> alerts, AlertCheck check, Set<String> sources, Set<String> readHereToo, boolean silent) {
    /** Adds those of this console's alerts that the recorder cannot know of. */
    List<Alert> with(List<Alert> own) {
        Map<String, Alert> byKey = new LinkedHashMap<>();
        alerts.forEach(alert -> byKey.put(alert.key(), alert));
        own.stream()
                .filter(this::isLocal)
                .forEach(alert -> byKey.merge(alert.key(), alert, (theirs, ours) -> silent ? ours : theirs));
        return List.copyOf(byKey.values());
    }

    private boolean isLocal(Alert alert) {
        List<String> from = alert.finding().sources();
        return !from.isEmpty()
                && (Collections.disjoint(from, sources)
                        || (((silent && alert.active()) || alert.finding().rule() == AlertRule.SOURCE_FAILING)
                                && readHereToo.containsAll(from)));
    }
}
