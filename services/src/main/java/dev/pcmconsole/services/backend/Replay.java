package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A back end that can be set to a recorded moment. Its clock, its fleet and its history are then those of that moment, it
 * sends no write, and it has no logs or full records. The live back end goes on reading and alerting meanwhile.
 */
public interface Replay extends Backend {
    /**
     * A moment that has been read from the journal.
     *
     * @param notes what an operator should know of it
     */
    record Recalled(Instant time, Fleet fleet, RecentPast recent, List<Message> notes) {}

    /** The times that can be read, with no marks. Blocks. */
    JournalExtent recorded() throws HistoryException;

    /** Reads a moment, and changes nothing. If it was not recorded, the failure names the nearest times that were. Blocks. */
    Recalled read(Instant time) throws HistoryException;

    /** The first moment that shows an event. Blocks. */
    Recalled read(Event event) throws HistoryException;

    /** The next or the last time at which a row or a source came, went or changed its state. Blocks. */
    Optional<Instant> change(Instant from, boolean forward) throws HistoryException;

    /**
     * With null it returns to the present. If a moment is shown before {@link Fleets#start}, no server is asked until
     * then.
     */
    void show(@Nullable Recalled moment);

    Optional<Recalled> shown();

    @Override
    default Optional<Instant> moment() {
        return shown().map(Recalled::time);
    }
}
