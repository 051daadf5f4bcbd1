package dev.pcmconsole.app.view.history;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.history.MomentButton;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** The events of a period, the newest first. */
final class EventsTable implements TableSpec<Event> {
    static final int MOST = 20_000;

    private final Presenter show;
    private final Texts texts;
    private final Schema<Event> schema;
    private volatile List<Event> events = List.of();

    EventsTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        schema = WatchSchemas.events(texts::get);
    }

    void set(List<Event> newest) {
        events = newest;
    }

    @Override
    public Schema<Event> schema() {
        return schema;
    }

    @Override
    public List<Event> rows(ScopedFleet fleet) {
        return events;
    }

    @Override
    public List<Column<Event>> columns() {
        return new Columns<>(schema, texts)
                .field("time", 172, row -> Shown.text(texts.formats().fullTime(row.time())))
                .field("severity", 105, this::severity)
                .field("kind", 100, row -> Shown.text(texts.word(row.kind())))
                .field("participant", 145)
                .field("subject", 185)
                .field("message", 300)
                .priority("message", "time", "subject", "severity")
                .build();
    }

    @Override
    public Comparator<Event> defaultOrder() {
        return Comparator.comparing(Event::time).reversed().thenComparing(Event::rowKey);
    }

    @Override
    public void describe(Event row, Fleet fleet, DetailBuilder detail) {
        boolean listed =
                fleet.rows(row.kind()).stream().anyMatch(other -> other.key().equals(row.rowKey()));
        detail.status(severity(row))
                .fact("history.field.time", Shown.text(texts.formats().fullTime(row.time())))
                .fact(
                        "history.field.subject",
                        listed ? show.link(row.kind(), row.rowKey(), row.name()) : Shown.text(row.name()))
                .fact("history.field.message", Shown.text(texts.get(row.message())))
                .ifKnown("field.participant", show.participant(row.participant()))
                .ifKnown("field.tenant", show.tenant(row.tenant()));
    }

    @Override
    public List<RowAction<Event>> readingActions(ViewContext context) {
        return List.of(MomentButton.of(event -> event, context));
    }

    @Override
    public String filterHint() {
        return "kind:tasks state:failed";
    }

    @Override
    public String sourceHint() {
        return texts.get("history.onlyWhileOpen");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.CLOCK, texts.get("history.nothing"), sourceHint()));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        long tasks =
                events.stream().filter(event -> event.kind() == RowKind.TASKS).count();
        return events.size() < MOST ? List.of() : List.of(Message.of("history.newestTasks", tasks));
    }

    private Shown severity(Event row) {
        return row.severity() == Severity.INFO
                ? Shown.NOTHING.withAside(texts.word(row.severity()))
                : Shown.marked(AlertWords.mark(row.severity()), texts.word(row.severity()));
    }
}
