package dev.pcmconsole.services.alertmanager;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What one instance answered in one round. {@code settled} means that its senders have had time to repeat themselves. */
record Round(
        Instance.Listing listing,
        List<ListedSilence> silences,
        Optional<Instance.Status> status,
        boolean settled,
        List<Message> problems) {

    private static final Duration SETTLING = Duration.ofMinutes(5);

    /** The status is read after the alerts, so that a restart between the two is not overlooked. */
    static Round of(Instance instance) throws SourceException {
        Instance.Listing listing = instance.alerts();
        Optional<Instance.Status> status = instance.status();
        List<Message> problems = new ArrayList<>(listing.problem().stream().toList());
        Set<String> ids = listing.alerts().values().stream()
                .flatMap(alert -> alert.silencedBy().stream())
                .collect(Collectors.toSet());
        List<ListedSilence> silences = List.of();
        try {
            if (!ids.isEmpty()) {
                silences = instance.silences(silence -> ids.contains(silence.id()));
            }
        } catch (SourceException e) {
            problems.add(Message.of("alertmanager.silencesUnread", e.reason()));
        }
        boolean settled = status.map(Instance.Status::started)
                .filter(started -> started.plus(SETTLING).isAfter(instance.now()))
                .isEmpty();
        return new Round(listing, silences, status, settled, problems);
    }

    Optional<Instant> started() {
        return status.map(Instance.Status::started);
    }

    /** Whether an alert that this instance once listed so, and now does not, has ended. A restart forgets all alerts. */
    boolean provesEnd(ListedAlert earlier) {
        return !listing.cut()
                && (settled || started().filter(earlier.updated()::isBefore).isEmpty());
    }
}
