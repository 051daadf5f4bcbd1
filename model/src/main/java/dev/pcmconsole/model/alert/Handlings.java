package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The stored acknowledgements and silences. Each console sees an alert begin at a time of its own, perhaps after it was
 * acknowledged on another, so that time alone cannot tell which firing was meant.
 *
 * @param byAlert by the id of their alert
 * @param open the alerts that the history has as firing, by id; those that nobody acknowledged may be left out
 */
public record Handlings(Map<String, Handling> byAlert, Map<String, Alert> open) {
    public static final Handlings NONE = new Handlings(Map.of(), Map.of());

    /** How far consoles may differ on when an alert began, by their rounds and their clocks. */
    private static final Duration LAG = Duration.ofMinutes(2);

    /** An alert counts as resolved from its first good reading, but can be acknowledged for some time after that. */
    private static final Duration CLEARING = Duration.ofMinutes(15);

    public Handling of(String id) {
        return byAlert.getOrDefault(id, Handling.NONE);
    }

    /** Gives each active alert what applies to it. The resolved ones tell which acknowledgements are used up. */
    public List<Alert> applyTo(List<Alert> alerts, Instant now) {
        Map<String, Instant> ends = alerts.stream()
                .filter(alert -> !alert.active() && byAlert.containsKey(alert.id()))
                .collect(Collectors.toMap(
                        Alert::id,
                        alert -> requireNonNullElse(alert.resolved(), now),
                        (one, other) -> one.isAfter(other) ? one : other));
        return alerts.stream()
                .map(alert -> alert.active()
                        ? AlertBuilder.builder(alert)
                                .handling(of(alert.id()).applying(began(alert, ends.get(alert.id())), now))
                                .build()
                        : alert)
                .sorted(Alert.URGENCY)
                .toList();
    }

    /** The earliest time at which an acknowledgement can have meant this firing, at this severity. */
    private Instant began(Alert alert, @Nullable Instant lastEnd) {
        Handling handling = of(alert.id());
        Instant acknowledged = handling.acknowledged();
        if (acknowledged == null || (lastEnd != null && lastEnd.plus(CLEARING).isAfter(acknowledged))) {
            return alert.raised();
        }
        Alert recorded = open.getOrDefault(alert.id(), alert);
        Instant raised = covers(recorded.severity(), alert) && recorded.raised().isBefore(alert.raised())
                ? recorded.raised()
                : alert.raised();
        return covers(handling.acknowledgedAs(), alert) ? raised.minus(LAG) : raised;
    }

    private static boolean covers(@Nullable Severity seen, Alert alert) {
        return seen != null && seen.compareTo(alert.severity()) <= 0;
    }
}
