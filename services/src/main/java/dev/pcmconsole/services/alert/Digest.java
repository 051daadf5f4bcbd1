package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lets at most one desktop notification through in a minute. What comes in between is told together with the next. */
public final class Digest {
    static final Duration QUIET = Duration.ofMinutes(1);
    private static final int MOST = 10_000;

    /** The most urgent alert, and how many more have fired. */
    public record Notice(Alert alert, int more) {}

    private final Set<String> untold = new HashSet<>();
    private final Instant opened;
    private Instant told;

    /** Alerts of the first half minute get no notification: they were there before, and the Overview shows them. */
    public Digest(Instant opened) {
        this.opened = opened;
        told = opened;
    }

    public synchronized void note(List<AlertChange> changes) {
        changes.stream()
                .filter(change -> change.alert().active() && untold.size() < MOST)
                .filter(change -> change.time().isAfter(opened.plus(QUIET.dividedBy(2))))
                .forEach(change -> untold.add(change.alert().id()));
    }

    /** Leaves out what has been resolved or handled in the meantime. The alerts come in their order of urgency. */
    public synchronized Optional<Notice> due(List<Alert> alerts, Instant now) {
        if (untold.isEmpty() || Duration.between(told, now).abs().compareTo(QUIET) < 0) {
            return Optional.empty();
        }
        List<Alert> news = alerts.stream()
                .filter(alert -> alert.active() && !alert.quiet() && untold.contains(alert.id()))
                .toList();
        untold.clear();
        if (news.isEmpty()) {
            return Optional.empty();
        }
        told = now;
        return Optional.of(new Notice(news.get(0), news.size() - 1));
    }
}
