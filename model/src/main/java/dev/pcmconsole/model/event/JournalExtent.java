package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be replayed.
 *
 * @param recorded in order, and apart from each other
 * @param failing the stretches in which some source was failing
 * @param marks alerts that fired, and nodes, participants and services that failed
 * @param notes who records, and what is wrong with the journal
 */
public record JournalExtent(List<Span> recorded, List<Span> failing, List<Event> marks, List<Message> notes) {
    public static final JournalExtent NONE = new JournalExtent(List.of(), List.of(), List.of(), List.of());

    /** The last recorded time up to this one. It is a whole second where it can be, so that it can be typed. */
    public Optional<Instant> atOrBefore(Instant time) {
        return recorded.stream()
                .filter(span -> !span.from().isAfter(time))
                .reduce((first, second) -> second)
                .map(span -> span.to().isBefore(time)
                        ? Collections.max(List.of(span.from(), span.to().truncatedTo(ChronoUnit.SECONDS)))
                        : time);
    }

    /** The first recorded time from this one on, also in whole seconds. */
    public Optional<Instant> atOrAfter(Instant time) {
        return recorded.stream()
                .filter(span -> !span.to().isBefore(time))
                .findFirst()
                .map(span -> span.from().isAfter(time)
                        ? Collections.min(
                                List.of(span.to(), span.from().plusMillis(999).truncatedTo(ChronoUnit.SECONDS)))
                        : time);
    }

    public Optional<Instant> nearest(Instant time) {
        return Stream.concat(atOrBefore(time).stream(), atOrAfter(time).stream())
                .min(Comparator.comparing(other -> Duration.between(time, other).abs()));
    }

    public JournalExtent withNotes(List<Message> other) {
        return new JournalExtent(recorded, failing, marks, other);
    }
}
