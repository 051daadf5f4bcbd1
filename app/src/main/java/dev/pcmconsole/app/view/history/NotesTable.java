package dev.pcmconsole.app.view.history;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.notes.ShiftNotes;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** All shift notes that stand, the newest first. */
final class NotesTable implements TableSpec<Note> {
    private static final Schema<Note> SCHEMA = new SchemaBuilder<Note>()
            .time("time", Note::time)
            .text("author", Note::author)
            .text("subject", note -> note.pin() == null ? null : ShiftNotes.subject(note.pin()))
            .text("text", Note::text)
            .participant()
            .buildApart("notes");

    private final Presenter show;
    private final Texts texts;
    private final Notes notes;
    private final ShiftNotes buttons;

    NotesTable(ViewContext context) {
        show = context.presenter();
        texts = context.texts();
        notes = context.backend().notes();
        buttons = new ShiftNotes(context);
    }

    @Override
    public Schema<Note> schema() {
        return SCHEMA;
    }

    @Override
    public List<Note> rows(ScopedFleet fleet) {
        return notes.standing();
    }

    @Override
    public List<Column<Note>> columns() {
        return new Columns<>(SCHEMA, texts)
                .field("time", 135, note -> Shown.text(AlertWords.dated(note.time(), texts)))
                .field("author", 90)
                .field("subject", 170)
                .field("text", 290)
                .priority("text", "time", "author", "subject")
                .build();
    }

    @Override
    public Comparator<Note> defaultOrder() {
        return Comparator.comparing(Note::time).reversed().thenComparing(Note::id);
    }

    @Override
    public void describe(Note note, Fleet fleet, DetailBuilder detail) {
        detail.remark(buttons.heading(note), note.text(), "");
        Note.Pin pin = note.pin();
        if (pin != null) {
            boolean listed =
                    fleet.rows(pin.kind()).stream().anyMatch(row -> row.key().equals(pin.key()));
            detail.fact(
                            "notes.field.subject",
                            listed ? show.link(pin.kind(), pin.key(), pin.name()) : Shown.text(pin.name()))
                    .ifKnown("field.participant", show.participant(pin.participant()));
        }
    }

    @Override
    public List<RowAction<Note>> actions(ViewContext context) {
        return List.of(buttons.removeButton());
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(new PageAction(texts.get("notes.add"), fleet -> Optional.empty(), () -> buttons.add(null)));
    }

    @Override
    public String filterHint() {
        return "time<8h author:ops1";
    }

    @Override
    public String sourceHint() {
        return texts.get("notes.none.why");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.EDIT_3, texts.get("notes.none"), sourceHint()));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return notes.problems();
    }
}
