package dev.pcmconsole.app.view.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.event.Comparison;
import dev.pcmconsole.model.event.Difference;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What differs between two moments. */
final class ChangesTable implements TableSpec<Difference> {
    /** The tasks that came and went between the two are found among this many events, the newest. */
    static final int MOST_EVENTS = 100_000;

    private final Presenter show;
    private final Texts texts;
    private final Schema<Difference> schema;
    private volatile List<Difference> differences = List.of();
    private volatile List<Message> caveats = List.of();

    ChangesTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        schema = WatchSchemas.differences(texts::get);
    }

    /** Compares the two recorded moments. An end that is not given is the moment on screen. Blocks. */
    void read(Backend backend, Instant from, @Nullable Instant to, Scope scope) throws HistoryException {
        try {
            compare(backend, from, to, scope);
        } catch (HistoryException e) {
            differences = List.of();
            caveats = List.of();
            throw e;
        }
    }

    private void compare(Backend backend, Instant from, @Nullable Instant to, Scope scope) throws HistoryException {
        Past past = backend.present().past();
        Instant end = requireNonNullElse(to, backend.clock().instant());
        Fleet later = to == null ? backend.fleets().latest() : past.recall(to).fleet();
        List<Event> events = past.events(from, scope, true, MOST_EVENTS);
        Comparison found = Comparison.of(
                Narrowing.apply(past.recall(from).fleet(), scope),
                Narrowing.apply(later, scope),
                events.stream().filter(event -> !event.time().isAfter(end)).toList());
        List<Message> notes = new ArrayList<>();
        if (!found.unsure().isEmpty()) {
            notes.add(Message.of("changes.unsure", String.join(", ", found.unsure())));
        }
        if (events.size() == MOST_EVENTS) {
            notes.add(Message.of("changes.manyEvents", MOST_EVENTS));
        }
        differences = found.differences();
        caveats = List.copyOf(notes);
    }

    @Override
    public Schema<Difference> schema() {
        return schema;
    }

    @Override
    public List<Difference> rows(ScopedFleet fleet) {
        return differences;
    }

    @Override
    public List<Column<Difference>> columns() {
        return new Columns<>(schema, texts)
                .field("change", 105)
                .field("kind", 100, row -> Shown.text(texts.word(row.kind())))
                .field("participant", 145)
                .field("tenant", 125)
                .field("subject", 200)
                .field("before", 190)
                .field("after", 230)
                .priority("subject", "change", "after", "participant")
                .build();
    }

    @Override
    public Comparator<Difference> defaultOrder() {
        Comparator<@Nullable String> names = Comparator.nullsLast(Names::compare);
        return Comparator.comparing(Difference::participantName, names)
                .thenComparing(Difference::tenant, Comparator.nullsFirst(Names::compare))
                .thenComparing(Difference::kind)
                .thenComparing(Difference::name, Names::compare);
    }

    @Override
    public Optional<Field.Choice<Difference, ?>> tabs() {
        return Optional.of(new Field.Choice<>("change", Difference.Change.class, Difference::change));
    }

    @Override
    public void describe(Difference row, Fleet fleet, DetailBuilder detail) {
        boolean listed =
                fleet.rows(row.kind()).stream().anyMatch(other -> other.key().equals(row.rowKey()));
        detail.status(Shown.text(texts.word(row.change())))
                .fact(
                        "changes.field.subject",
                        listed ? show.link(row.kind(), row.rowKey(), row.name()) : Shown.text(row.name()))
                .fact("changes.field.before", words(row.before()))
                .fact("changes.field.after", words(row.after()))
                .ifKnown("field.participant", show.participant(row.participant()))
                .ifKnown("field.tenant", show.tenant(row.tenant()));
    }

    @Override
    public String filterHint() {
        return "kind:nodes after:down";
    }

    @Override
    public String sourceHint() {
        return texts.get("changes.hint");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.CLOCK, texts.get("changes.none"), sourceHint()));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return caveats;
    }

    private Shown words(@Nullable Message state) {
        return Shown.text(state == null ? texts.get("changes.unlisted") : texts.get(state));
    }
}
