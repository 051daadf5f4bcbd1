package dev.pcmconsole.app.view.connections;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A configured connection, or a metrics server that was found through one. */
record SourceRow(SourceStatus status) implements Row {
    static final Schema<SourceRow> SCHEMA = new SchemaBuilder<SourceRow>()
            .text("name", SourceRow::name)
            .text("type", row -> row.status.type())
            .choice("state", SourceState.class, row -> row.status.state())
            .text("address", row -> row.status.address())
            .text("version", row -> row.status.version())
            .flag("readOnly", row -> row.status.readOnly())
            .flag("followed", row -> row.status.followed())
            .time("lastGood", row -> row.status.lastGood())
            .buildApart("connections");

    @Override
    public String key() {
        return status.name();
    }

    @Override
    public String name() {
        return status.name();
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
