package dev.pcmconsole.app.view.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the time around one alert.
 *
 * @param timeline the oldest first
 * @param atStart the moment at which it fired, if that was recorded
 * @param charted the moment whose past hour the charts show, if any lies near enough
 * @param gaps what the report lacks, and why
 */
record Incident(
        Alert alert,
        Span period,
        List<Event> timeline,
        @Nullable Fleet atStart,
        Replay.@Nullable Recalled charted,
        List<AuditEntry> actions,
        List<Message> gaps) {
    /** With this on either side, the hour that a moment holds has the alert's start in its middle. */
    private static final Duration MARGIN = Duration.ofMinutes(30);

    private static final int MOST_EVENTS = 100_000;

    /** It tells all that is known now, also of an alert that was chosen at a past moment. Blocks. */
    static Incident gather(Alert chosen, Backend shown) throws HistoryException {
        Backend backend = shown.present();
        Optional<Alert> known =
                shown.moment().isPresent() && chosen.active() ? outcome(chosen, backend) : Optional.of(chosen);
        Alert alert = known.orElse(chosen);
        Past past = backend.past();
        Instant now = backend.clock().instant();
        Event start = Event.startOf(alert);
        Instant end = earlier(requireNonNullElse(alert.resolved(), now).plus(MARGIN), now);
        Span period = new Span(start.time().minus(MARGIN), end);
        List<Message> gaps = new ArrayList<>(backend.alerts().problems());
        if (known.isEmpty()) {
            gaps.add(Message.of("incident.outcomeUnknown", alert.confirmed()));
        }
        period.without(past.observed(period.from())).stream()
                .filter(gap -> gap.length().toMinutes() > 0)
                .forEach(gap -> gaps.add(Message.of("incident.unobserved", gap.from(), gap.to())));
        Replay reader = backend.replay();
        Fleet atStart = null;
        Replay.Recalled charted = null;
        try {
            atStart = reader.read(start).fleet();
            charted = reader.read(reader.recorded()
                    .atOrBefore(earlier(start.time().plus(MARGIN), now))
                    .orElse(start.time()));
            gaps.addAll(charted.notes());
        } catch (HistoryException e) {
            gaps.add(e.reason());
            if (now.isBefore(start.time().plus(FrameRing.SPAN))) {
                charted = new Replay.Recalled(now, backend.fleets().latest(), past.recent(), List.of());
            }
        }
        AuditLog.Content audit = backend.actions().audit();
        Optional.ofNullable(audit.failure()).ifPresent(gaps::add);
        if (audit.hasOlderFiles()) {
            gaps.add(Message.of("incident.olderAudit"));
        }
        List<Event> events = past.events(period.from(), Scope.ALL, true, MOST_EVENTS);
        if (events.size() == MOST_EVENTS) {
            gaps.add(Message.of("history.newestOnly", MOST_EVENTS));
        }
        Set<String> own = new HashSet<>(alert.finding().members());
        own.add(alert.id());
        Optional.ofNullable(atStart).ifPresent(fleet -> workHit(alert, fleet).forEach(row -> own.add(row.key())));
        return new Incident(
                alert,
                period,
                events.stream()
                        .filter(event -> !event.time().isAfter(end) && concerns(alert, own, event))
                        .sorted(Comparator.comparing(Event::time))
                        .toList(),
                atStart,
                charted,
                audit.entries().stream()
                        .filter(entry -> entry.outcome() != null
                                && entry.instant()
                                        .filter(time -> !time.isBefore(period.from()) && !time.isAfter(end))
                                        .isPresent())
                        .toList(),
                gaps);
    }

    private static Optional<Alert> outcome(Alert then, Backend present) throws HistoryException {
        Span since = new Span(then.confirmed(), present.clock().instant());
        return sameFiring(
                then,
                Stream.concat(
                        present.fleets().latest().alerts().stream(), present.past().handover(since).alerts().stream()));
    }

    /** An id may have fired before and since, so it is the first to end after the alert's last reading. */
    static Optional<Alert> sameFiring(Alert then, Stream<Alert> known) {
        Instant seen = then.confirmed().truncatedTo(ChronoUnit.MILLIS);
        Function<Alert, Instant> end = alert -> requireNonNullElse(alert.resolved(), Instant.MAX);
        return known.filter(alert -> alert.id().equals(then.id())
                        && !alert.since().isAfter(then.confirmed())
                        && !end.apply(alert).isBefore(seen))
                .min(Comparator.comparing(end));
    }

    /** The tasks and services that are its evidence, or that ran on its nodes or cards, or waited in its queues. */
    static List<Row> workHit(Alert alert, Fleet fleet) {
        Set<String> members = Set.copyOf(alert.finding().members());
        Set<String> keys = new HashSet<>(members);
        fleet.gpus().stream()
                .filter(card -> members.contains(card.key()))
                .flatMap(card -> card.owners().stream())
                .flatMap(owner -> Stream.of(owner.task(), owner.serving()))
                .filter(Objects::nonNull)
                .forEach(keys::add);
        Set<String> hosts = namesOf(fleet.nodes(), members);
        Set<String> queues = namesOf(fleet.queues(), members);
        ParticipantRef place = alert.participant();
        Predicate<Row> here = row -> place != null && row.isOn(place.key());
        boolean wholeSite = place != null && alert.finding().rule() == AlertRule.PARTICIPANT_SILENT;
        return Stream.<Row>concat(
                        fleet.tasks().stream()
                                .filter(task -> keys.contains(task.key())
                                        || (here.test(task) && isHit(task, alert, wholeSite, hosts, queues))),
                        fleet.serving().stream()
                                .filter(job -> keys.contains(job.key())
                                        || (here.test(job)
                                                && (wholeSite
                                                        || job.instances().stream()
                                                                .anyMatch(pod -> hosts.contains(pod.node()))))))
                .toList();
    }

    /** A scheduler ends the jobs of a node that fails, often before the alert fires. */
    private static boolean isHit(Task task, Alert alert, boolean wholeSite, Set<String> hosts, Set<String> queues) {
        Instant ended = task.ended();
        boolean current = !task.state().finished()
                || (task.state() == TaskState.FAILED
                        && ended != null
                        && !ended.isBefore(alert.since().minusSeconds(60)));
        return current
                && (wholeSite
                        || task.hosts().stream().anyMatch(hosts::contains)
                        || (task.state() == TaskState.PENDING
                                && task.queues().stream().anyMatch(queues::contains)));
    }

    private static Set<String> namesOf(List<? extends Row> rows, Set<String> keys) {
        return rows.stream()
                .filter(row -> keys.contains(row.key()))
                .map(Row::name)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Of its participant, all but the ordinary coming and going of tasks. */
    private static boolean concerns(Alert alert, Set<String> own, Event event) {
        ParticipantRef place = alert.participant();
        return own.contains(event.rowKey())
                || (place != null
                        && event.isOn(place.key())
                        && (event.kind() != RowKind.TASKS || event.severity() != Severity.INFO));
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
