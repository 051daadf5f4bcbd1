package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Difference;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.List;
import java.util.function.Function;

/**
 * The fields of alerts and events. Their messages are in the reader's language, so a schema is made for each language.
 */
public final class WatchSchemas {
    private WatchSchemas() {}

    public static Schema<Alert> alerts(Function<Message, String> words) {
        return new SchemaBuilder<Alert>()
                .text("id", Alert::id)
                .time("time", Alert::since)
                .choice("severity", Severity.class, Alert::severity)
                .choice("state", AlertState.class, Alert::state)
                .text("subject", Alert::name)
                .text("message", row -> words.apply(row.message()))
                .text("rule", row -> row.finding().ruleName())
                .participant()
                .many("tenants", row -> row.finding().tenants())
                .time("resolved", Alert::resolved)
                .flag("acknowledged", row -> row.handling().acknowledged() != null)
                .time("silencedUntil", row -> row.handling().silencedUntil())
                .text("note", row -> Names.blankToNull(row.handling().note()))
                .text("acknowledgedBy", row -> row.handling().acknowledgedBy())
                .text("silencedBy", row -> row.handling().silencedBy())
                .text(
                        "acknowledgedNote",
                        row -> Names.blankToNull(row.handling().acknowledgedNote()))
                .many(
                        "labels",
                        row -> row.remote() == null
                                ? List.of()
                                : SiteSchemas.pairs(row.remote().labels()))
                .build(RowKind.ALERTS, Fleet::alerts, "time severity state subject message");
    }

    public static Schema<Difference> differences(Function<Message, String> words) {
        return new SchemaBuilder<Difference>()
                .choice("change", Difference.Change.class, Difference::change)
                .text("kind", row -> Names.of(row.kind()))
                .text("subject", Difference::name)
                .text("before", row -> row.before() == null ? null : words.apply(row.before()))
                .text("after", row -> row.after() == null ? null : words.apply(row.after()))
                .participant()
                .text("tenant", Difference::tenant)
                .buildApart("changes");
    }

    public static Schema<Event> events(Function<Message, String> words) {
        Schema<Event> schema = new SchemaBuilder<Event>()
                .time("time", Event::time)
                .choice("severity", Severity.class, Event::severity)
                .text("kind", row -> Names.of(row.kind()))
                .text("subject", Event::name)
                .text("state", Event::state)
                .text("message", row -> words.apply(row.message()))
                .participant()
                .text("tenant", Event::tenant)
                .buildApart("history");
        return new Schema<>(
                schema.name(),
                null,
                schema.rows(),
                schema.fields(),
                List.of("time", "severity", "kind", "participant", "subject", "message"),
                schema.rules());
    }
}
