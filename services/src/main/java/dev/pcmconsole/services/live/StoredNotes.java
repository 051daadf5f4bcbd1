package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The notes as they were last read, kept in memory since every detail pane asks for them. */
final class StoredNotes {
    private static final int MOST = 5000;

    private final History history;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final AtomicLong revision = new AtomicLong();
    private volatile List<Note> notes = List.of();
    private volatile List<Message> problems = List.of();
    private volatile boolean kept;

    StoredNotes(History history) {
        this.history = history;
    }

    /** With the removed ones. Where nothing keeps them up to date, as for a snapshot, the first call reads them. */
    List<Note> all() {
        if (!kept && history.exists()) {
            refresh();
        }
        return notes;
    }

    /** From now on something else calls {@link #read}, so that {@link #all} never waits for the store. */
    void markKept() {
        kept = true;
    }

    long revision() {
        return revision.get();
    }

    List<Message> problems() {
        return problems;
    }

    void subscribe(Runnable listener) {
        listeners.add(listener);
    }

    void refresh() {
        try {
            read(history);
        } catch (HistoryException e) {
            failed(e.reason());
        }
    }

    synchronized void read(History from) throws HistoryException {
        notes = from.notes(MOST);
        publish(Stream.concat(
                        from.skipped().stream(),
                        notes.size() < MOST ? Stream.empty() : Stream.of(Message.of("notes.newestOnly", MOST)))
                .toList());
    }

    /** The notes that were read before stay. */
    synchronized void failed(Message reason) {
        List<Message> next = List.of(Message.of("notes.unread", reason));
        if (!next.equals(problems)) {
            publish(next);
        }
    }

    private void publish(List<Message> next) {
        problems = next;
        kept = true;
        revision.incrementAndGet();
        listeners.forEach(Runnable::run);
    }
}
