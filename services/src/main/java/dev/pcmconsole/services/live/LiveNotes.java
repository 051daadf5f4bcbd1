package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The notes as one back end shows them, which may be at a past moment. */
record LiveNotes(History history, StoredNotes stored, Backend backend) implements Notes {
    private interface Write {
        void run() throws HistoryException;
    }

    @Override
    public List<Note> standing() {
        Optional<Instant> moment = backend.moment();
        // The present does not go by the clock, since another machine's may be ahead.
        return stored.all().stream()
                .filter(note -> moment.map(note::stoodAt).orElse(note.removed() == null))
                .toList();
    }

    @Override
    public long revision() {
        return stored.revision();
    }

    @Override
    public List<Message> problems() {
        return stored.problems();
    }

    @Override
    public Optional<Message> add(String id, String text, Note.@Nullable Pin pin) {
        if (text.isBlank()) {
            return Optional.of(Message.of("form.required"));
        }
        if (!Note.fits(text)) {
            return Optional.of(Message.of("notes.tooLong", Note.LONGEST));
        }
        Note note = new Note(id, backend.clock().instant(), backend.user(), backend.withoutSecrets(text), pin, null);
        return write(() -> history.addNote(note));
    }

    @Override
    public Optional<Message> remove(Note note) {
        return write(() ->
                history.removeNote(note.id(), backend.user(), backend.clock().instant()));
    }

    private Optional<Message> write(Write write) {
        if (backend.moment().isPresent()) {
            return Optional.of(Message.of("replay.noActions"));
        }
        try {
            write.run();
        } catch (HistoryException e) {
            return Optional.of(e.reason());
        }
        stored.refresh();
        return Optional.empty();
    }
}
