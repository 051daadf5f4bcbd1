package dev.pcmconsole.app.view.audit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.services.action.AuditEntry;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One write to one target: all of the audit log's lines about it, oldest first. */
record AuditRow(List<AuditEntry> entries) implements Row {
    static final Schema<AuditRow> SCHEMA = new SchemaBuilder<AuditRow>()
            .time("time", row -> timeOf(row.first()))
            .text("action", row -> row.first().action())
            .text("title", row -> row.first().title())
            .text("target", AuditRow::name)
            .text("participant", row -> row.first().participant())
            .text("connection", row -> row.first().connection())
            .text("user", row -> row.first().user())
            .choice("outcome", Outcome.class, AuditRow::outcome)
            .text("message", row -> row.last().message())
            .buildApart("audit");

    static List<AuditRow> of(List<AuditEntry> entries) {
        return entries.stream()
                .collect(Collectors.groupingBy(AuditEntry::attempt, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(AuditRow::new)
                .toList();
    }

    static @Nullable Instant timeOf(AuditEntry entry) {
        return entry.instant().orElse(null);
    }

    AuditEntry first() {
        return entries.get(0);
    }

    AuditEntry last() {
        return entries.get(entries.size() - 1);
    }

    /** An attempt with no outcome after it was cut off, or is still on its way. */
    Outcome outcome() {
        return requireNonNullElse(last().outcome(), Outcome.UNKNOWN);
    }

    @Override
    public String key() {
        return first().attempt();
    }

    @Override
    public String name() {
        return first().target();
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return null;
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }
}
