package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The alerts that others were told are firing, and the steps by which a later list differs from that. It goes by states,
 * so that each step is told once even when the lists come from different consoles. It is for one thread.
 */
public final class AnnouncedAlerts {
    private final Map<String, Alert> firing = new HashMap<>();

    public AnnouncedAlerts(List<Alert> alerts) {
        alerts.stream().filter(AnnouncedAlerts::fires).forEach(alert -> firing.put(alert.id(), alert));
    }

    public boolean has(Alert alert) {
        return firing.containsKey(alert.id());
    }

    public List<AlertChange> update(List<Alert> alerts, Instant now) {
        List<AlertChange> steps = new ArrayList<>();
        List<Alert> current = alerts.stream().filter(AnnouncedAlerts::fires).toList();
        for (Alert alert : current) {
            Alert before = firing.get(alert.id());
            // One that no reading confirms may be what another console has resolved already.
            if (before == null && !alert.blind() && alert.goodSince() == null) {
                steps.add(new AlertChange(AlertChange.Step.FIRED, requireNonNull(alert.fired()), alert));
                firing.put(alert.id(), alert);
            } else if (before != null && alert.severity().compareTo(before.severity()) < 0) {
                steps.add(new AlertChange(AlertChange.Step.ESCALATED, now, alert));
                firing.put(alert.id(), alert);
            }
        }
        Set<String> still = current.stream().map(Alert::id).collect(Collectors.toSet());
        for (Alert before : List.copyOf(firing.values())) {
            if (!still.contains(before.id())) {
                steps.add(new AlertChange(AlertChange.Step.RESOLVED, now, ended(before, alerts, now)));
                firing.remove(before.id());
            }
        }
        return steps;
    }

    /** Both steps of each alert that fired after that time and is over by now, the oldest first. */
    public List<AlertChange> missedSince(Instant time, List<Alert> alerts) {
        return alerts.stream()
                .filter(alert -> !alert.active()
                        && !has(alert)
                        && requireNonNull(alert.fired()).isAfter(time))
                .sorted(Comparator.comparing(alert -> requireNonNull(alert.fired())))
                .flatMap(alert -> Stream.of(
                        new AlertChange(
                                AlertChange.Step.FIRED,
                                requireNonNull(alert.fired()),
                                AlertBuilder.builder(alert)
                                        .state(AlertState.FIRING)
                                        .goodSince(null)
                                        .build()),
                        new AlertChange(AlertChange.Step.RESOLVED, requireNonNull(alert.resolved()), alert)))
                .toList();
    }

    private static Alert ended(Alert before, List<Alert> alerts, Instant now) {
        return alerts.stream()
                .filter(alert -> alert.id().equals(before.id())
                        && !alert.active()
                        && !requireNonNull(alert.resolved()).isBefore(requireNonNull(before.fired())))
                .max(Comparator.comparing(alert -> requireNonNull(alert.resolved())))
                .orElseGet(() -> AlertBuilder.builder(before)
                        .state(AlertState.RESOLVED)
                        .goodSince(now)
                        .build());
    }

    private static boolean fires(Alert alert) {
        return alert.state() == AlertState.FIRING;
    }
}
