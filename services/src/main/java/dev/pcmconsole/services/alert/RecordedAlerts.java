package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertRule;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The alerts of the recorder that this console follows, so that a team sees one list by one set of thresholds.
 *
 * @param sources the names of all that the recorder reads
 * @param readHereToo those of them to which this console has a connection of its own
 */
public record RecordedAlerts(List<Alert> alerts, AlertCheck check, Set<String> sources, Set<String> readHereToo) {
    /** Adds those of this console's alerts that the recorder cannot know of. */
    List<Alert> with(List<Alert> own) {
        Set<String> keys = alerts.stream().map(Alert::key).collect(Collectors.toSet());
        return Stream.concat(
                        alerts.stream(), own.stream().filter(alert -> !keys.contains(alert.key()) && isLocal(alert)))
                .toList();
    }

    private boolean isLocal(Alert alert) {
        List<String> from = alert.finding().sources();
        return !from.isEmpty()
                && (Collections.disjoint(from, sources)
                        || (alert.finding().rule() == AlertRule.SOURCE_FAILING && readHereToo.containsAll(from)));
    }
}
