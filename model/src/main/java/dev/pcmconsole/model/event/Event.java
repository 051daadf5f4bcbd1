package dev.pcmconsole.model.event;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBuilder;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Severity;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that changed.
 *
 * @param kind of the row that changed
 * @param state what it changed to, as a word of the filter
 * @param about for an alert, the keys of the rows that it was about
 */
public record Event(
        Instant time,
        RowKind kind,
        String rowKey,
        String name,
        @Nullable ParticipantRef participant,
        @Nullable String tenant,
        Severity severity,
        String state,
        Message message,
        List<String> about)
        implements Row {

    public static Event of(AlertChange change) {
        Alert alert = change.alert();
        List<String> tenants = alert.finding().tenants();
        Message message = switch (change.step()) {
            case FIRED -> alert.message();
            case ESCALATED -> Message.of("history.escalated", alert.message());
            case RESOLVED -> Message.of("history.resolved", alert.finding().headline());
        };
        return new Event(
                change.time(),
                RowKind.ALERTS,
                alert.id(),
                alert.name(),
                alert.participant(),
                tenants.size() == 1 ? tenants.get(0) : null,
                alert.active() ? alert.severity() : Severity.INFO,
                Names.of(alert.state()),
                message,
                alert.finding().members());
    }

    /** The time at which an alert fired, or for one that has not, at which it was first seen. */
    public static Event startOf(Alert alert) {
        Instant fired = alert.fired();
        return of(new AlertChange(
                AlertChange.Step.FIRED,
                requireNonNullElse(fired, alert.raised()),
                AlertBuilder.builder(alert)
                        .state(fired == null ? AlertState.PENDING : AlertState.FIRING)
                        .build()));
    }

    @Override
    public String key() {
        return rowKey + "@" + time.toEpochMilli() + "/" + state;
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }
}
