package dev.pcmconsole.app.view.connections;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.connections.ConnectionDialogs;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.history.EventsTab;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.kordamp.ikonli.feather.Feather;

/** The Connections view. */
public final class ConnectionsTable implements TableSpec<SourceRow> {
    private final Connections connections;
    private final Presenter show;
    private final Texts texts;

    private ConnectionsTable(ViewContext context) {
        connections = context.backend().connections();
        show = context.presenter();
        texts = context.texts();
    }

    public static TableSpec<?> spec(ViewContext context) {
        return new ConnectionsTable(context);
    }

    @Override
    public Schema<SourceRow> schema() {
        return SourceRow.SCHEMA;
    }

    @Override
    public List<SourceRow> rows(ScopedFleet fleet) {
        return fleet.whole().sources().stream().map(SourceRow::new).toList();
    }

    @Override
    public List<Column<SourceRow>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 260, this::name)
                .field("type", 125)
                .field("state", 130, this::state)
                .field("address", 235)
                .field("version", 110)
                .age("lastGood", 100)
                .priority("name", "state", "type", "lastGood")
                .build();
    }

    @Override
    public Comparator<SourceRow> defaultOrder() {
        return Comparator.comparing((SourceRow row) -> row.status().followed())
                .thenComparing(SourceRow::name, Names::compare);
    }

    @Override
    public void describe(SourceRow row, Fleet fleet, DetailBuilder detail) {
        SourceStatus status = row.status();
        status.messages().forEach(message -> detail.callout(texts.word(status.state()), texts.get(message), ""));
        detail.status(state(row))
                .fact("field.type", Shown.text(status.type()))
                .fact("connections.field.address", Shown.code(status.address()))
                .ifKnown("connections.field.version", status.version())
                .fact("connections.field.lastGood", show.ago(status.lastGood()))
                .ifKnown("connections.failingSince", show.time(status.failingSince()))
                .fact(
                        "connections.field.readOnly",
                        Shown.text(status.readOnly() ? texts.get("common.yes") : texts.get("common.no")))
                .facts(
                        "connections.notes",
                        status.notes().stream().map(texts::get).map(Shown::text).toList())
                .section("connections.gives");
        status.feeds().stream().sorted().forEach(kind -> {
            long count = fleet.rows(kind).stream()
                    .filter(given -> given.origins().stream()
                            .anyMatch(origin -> origin.source().equals(row.name())))
                    .count();
            if (count > 0) {
                detail.item(
                        Shown.text(texts.word(kind)).linkedTo(Link.toRows(kind, Filter.term("sources", row.name()))),
                        show.count(count));
            }
        });
    }

    @Override
    public List<RowAction<SourceRow>> actions(ViewContext context) {
        ConnectionDialogs dialogs = new ConnectionDialogs(context);
        Function<SourceRow, Optional<Message>> recorded = row -> {
            Config config = context.backend().config();
            return config.operations().follows()
                            && config.connections().stream()
                                    .noneMatch(own -> own.name().equals(row.name()))
                    ? Optional.of(Message.of("team.noWrites", row.name()))
                    : Optional.empty();
        };
        return List.of(
                action(texts.get("ssh.logIn"), row -> Optional.empty(), dialogs::logIn)
                        .onKey("I")
                        .when(row -> connections.needsLogIn(row.name())),
                action(texts.get("connections.test"), recorded, dialogs::test).onKey("T"),
                action(texts.get("connections.edit"), row -> recorded.apply(row).or(this::refusal), dialogs::edit)
                        .onKey("E")
                        .when(row -> !row.status().followed()),
                action(
                                texts.get("connections.remove"),
                                row -> recorded.apply(row).or(this::refusal),
                                dialogs::remove)
                        .onKey("Delete")
                        .when(row -> !row.status().followed())
                        .asDestructive());
    }

    /** A connection's events are the alerts about it. */
    @Override
    public List<DetailTab> detailTabs(ViewContext context) {
        return List.of(new EventsTab(RowKind.ALERTS, context));
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(new PageAction(
                texts.get("connections.add"), fleet -> connections.refusal(), new ConnectionDialogs(context)::add));
    }

    @Override
    public Map<String, Runnable> tools(ViewContext context) {
        return Map.of(texts.get("doctor.report.save"), new ConnectionDialogs(context)::saveReport);
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return connections.runsOwn()
                ? List.of()
                : List.of(Message.of("connections.demo", connections.file().toString()));
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.LINK, texts.get("connections.none"), sourceHint()));
    }

    @Override
    public String filterHint() {
        return "type:slurm -state:ok";
    }

    @Override
    public String sourceHint() {
        return texts.get("connections.none.why");
    }

    private static RowAction<SourceRow> action(
            String label, Function<SourceRow, Optional<Message>> refusal, Consumer<String> start) {
        return new RowAction<>(
                label,
                false,
                false,
                row -> true,
                refusal,
                rows -> start.accept(rows.get(0).name()));
    }

    private Optional<Message> refusal() {
        return connections.runsOwn() ? connections.refusal() : Optional.of(Message.of("connections.demosOwn"));
    }

    private Shown name(SourceRow row) {
        SourceStatus status = row.status();
        return Shown.text(row.name())
                .withAside(
                        status.followed()
                                ? texts.get("connections.found")
                                : status.readOnly() ? texts.get("connections.locked") : "");
    }

    private Shown state(SourceRow row) {
        return Shown.marked(
                Mark.of(row.status().state()), texts.word(row.status().state()));
    }
}
