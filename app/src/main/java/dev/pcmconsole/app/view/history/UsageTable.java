package dev.pcmconsole.app.view.history;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.event.GpuHours;
import dev.pcmconsole.model.event.Holder;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** GPU-hours for each participant and tenant. */
final class UsageTable implements TableSpec<GpuHours> {
    private static final Field.Choice<GpuHours, Holder> HOLDER =
            new Field.Choice<>("kind", Holder.class, GpuHours::holder);
    private static final Schema<GpuHours> SCHEMA = new SchemaBuilder<GpuHours>()
            .text("name", GpuHours::name)
            .add(HOLDER)
            .count("allocatedGpuHours", GpuHours::allocated)
            .count("usedGpuHours", GpuHours::used)
            .count("idleGpuHours", GpuHours::idle)
            .number("observedPercent", Unit.PERCENT, GpuHours::observedPercent)
            .time("from", row -> row.period().from())
            .time("to", row -> row.period().to())
            .buildApart("usage");

    private final Presenter show;
    private final Texts texts;
    private volatile List<GpuHours> hours = List.of();

    UsageTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    void set(List<GpuHours> rows) {
        hours = rows;
    }

    @Override
    public Schema<GpuHours> schema() {
        return SCHEMA;
    }

    @Override
    public List<GpuHours> rows(ScopedFleet fleet) {
        return hours.stream().filter(row -> row.isIn(fleet.scope())).toList();
    }

    @Override
    public List<Column<GpuHours>> columns() {
        return new Columns<>(SCHEMA, texts)
                .field("name", 180)
                .field("kind", 100)
                .field("allocatedGpuHours", 130)
                .field("usedGpuHours", 130)
                .field("idleGpuHours", 130)
                .field("observedPercent", 150, row -> show.percent(row.observedPercent()))
                .build();
    }

    @Override
    public Comparator<GpuHours> defaultOrder() {
        return HOLDER.order(false)
                .thenComparing(SCHEMA.field("allocatedGpuHours").order(true))
                .thenComparing(Row::key);
    }

    @Override
    public Optional<Field.Choice<GpuHours, ?>> tabs() {
        return Optional.of(HOLDER);
    }

    @Override
    public void describe(GpuHours row, Fleet fleet, DetailBuilder detail) {
        detail.fact(
                        row.holder() == Holder.TENANT ? "field.tenant" : "field.participant",
                        row.holder() == Holder.TENANT ? show.tenant(row.name()) : show.participant(row.participant()))
                .fact("usage.field.from", show.time(row.period().from()))
                .fact("usage.field.to", show.time(row.period().to()))
                .fact("usage.field.observedPercent", show.percent(row.observedPercent()))
                .section("usage.hours")
                .fact("usage.allocated", show.count(row.allocated()))
                .fact("usage.used", show.count(row.used()))
                .fact("usage.idle", show.count(row.idle()))
                .section("usage.method")
                .item(Shown.text(texts.get("usage.method.text")), Shown.NOTHING);
    }

    @Override
    public String filterHint() {
        return "idleGpuHours>10";
    }

    @Override
    public String sourceHint() {
        return texts.get("history.onlyWhileOpen");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(
                new EmptyState.Words(Feather.CLOCK, texts.get("usage.nothing"), texts.get("usage.nothing.why")));
    }
}
