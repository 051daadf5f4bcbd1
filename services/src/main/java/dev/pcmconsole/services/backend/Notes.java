package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Note;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shift notes of all consoles that share the history. */
public interface Notes {
    /** Those that stand now, or stood at the moment that is shown, the newest first. The first call may block. */
    List<Note> standing();

    /** Changes when a note, an acknowledgement or a silence has. The subscribers of {@link Fleets} are told then. */
    long revision();

    /** Why the list may lack some. */
    List<Message> problems();

    /**
     * Writes it in the name of {@link Backend#user}, or says why it could not. A second try under the same id gives no second
     * note. It blocks.
     */
    Optional<Message> add(String id, String text, Note.@Nullable Pin pin);

    /** Says why it could not be removed, if so. It blocks. */
    Optional<Message> remove(Note note);
}
