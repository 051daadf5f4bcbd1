package dev.pcmconsole.app.kit.notes;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import org.jspecify.annotations.Nullable;

/** Adds and removes shift notes, and shows those of a row in its detail pane. */
public final class ShiftNotes {
    private static final Set<RowKind> PINNABLE =
            EnumSet.of(RowKind.PARTICIPANTS, RowKind.NODES, RowKind.TENANTS, RowKind.TASKS);
    private static final int IN_PANE = 3;
    private static final int IN_LIST = 60;

    private final ViewContext context;
    private final Texts texts;
    private final Notes notes;

    public ShiftNotes(ViewContext context) {
        this.context = context;
        texts = context.texts();
        notes = context.backend().notes();
    }

    /** The row that it is pinned to, with its participant. */
    public static String subject(Note.Pin pin) {
        ParticipantRef place = pin.participant();
        return place == null || pin.kind() == RowKind.PARTICIPANTS ? pin.name() : place.name() + " › " + pin.name();
    }

    /** The buttons for a table of that kind, if its rows take notes. */
    public <R extends Row> List<RowAction<R>> buttons(@Nullable RowKind kind) {
        if (kind == null || !PINNABLE.contains(kind)) {
            return List.of();
        }
        return List.of(
                this.<R>button("notes.add", row -> true, row -> add(Note.Pin.to(kind, row)))
                        .onKey("Shift+N"),
                button("notes.remove", row -> !on(kind, row).isEmpty(), row -> remove(on(kind, row))));
    }

    public RowAction<Note> removeButton() {
        return this.<Note>button("notes.remove", note -> true, note -> remove(List.of(note)))
                .onKey("Delete");
    }

    /** Off the FX thread. */
    public void describe(@Nullable RowKind kind, Row row, DetailBuilder detail) {
        List<Note> own = kind == null || !PINNABLE.contains(kind) ? List.of() : on(kind, row);
        for (int i = 0; i < Math.min(IN_PANE, own.size()); i++) {
            boolean more = i == IN_PANE - 1 && own.size() > IN_PANE;
            detail.remark(
                    heading(own.get(i)), own.get(i).text(), more ? texts.get("notes.more", own.size() - IN_PANE) : "");
        }
    }

    public String heading(Note note) {
        return texts.get("notes.by", note.author(), AlertWords.dated(note.time(), texts));
    }

    /** Opens the form for a new note. */
    public void add(Note.@Nullable Pin pin) {
        Form form = new Form(texts);
        Input<TextArea> text =
                NoteSheet.limited(form.prose("notes.field.text", "", 5).required(), context);
        String id = UUID.randomUUID().toString();
        new NoteSheet(pin == null ? texts.get("notes.new") : texts.get("notes.newOn", subject(pin)), form, context)
                .open(texts.get("notes.save"), () -> {
                    String typed = text.text();
                    return () -> notes.add(id, typed, pin);
                });
    }

    private void remove(List<Note> among) {
        if (among.isEmpty()) {
            return;
        }
        Form form = new Form(texts);
        ComboBox<Note> choice = form.choice(
                        "notes.field.text",
                        among,
                        among.get(0),
                        note -> texts.get("alerts.line", note.author(), AlertWords.shortened(note.text(), IN_LIST)))
                .hint(texts.get("notes.remove.hint"))
                .control();
        new NoteSheet(texts.get("notes.remove.title"), form, context).open(texts.get("notes.remove.do"), () -> {
            Note chosen = choice.getValue();
            return () -> notes.remove(chosen);
        });
    }

    private List<Note> on(RowKind kind, Row row) {
        return notes.standing().stream()
                .filter(note -> note.isOn(kind, row.key()))
                .toList();
    }

    private <R extends Row> RowAction<R> button(String key, Predicate<R> relevant, Consumer<R> start) {
        return new RowAction<>(
                texts.get(key), false, false, relevant, row -> Optional.empty(), rows -> start.accept(rows.get(0)));
    }
}
