package dev.pcmconsole.services.history;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.services.store.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Settles which of the consoles on one history records, and what that one must know of the others' records. */
interface Turn extends AutoCloseable {
    enum Duty {
        RECORD,
        /** Keep what the one that records may not have stored. */
        STAND_BY,
        NONE
    }

    /** False while another console has the turn. */
    boolean isHeld();

    Duty duty();

    /** Makes ready what the last holder left unstored, if the turn has just come, and then gives the alerts that it left firing. */
    Optional<List<Alert>> takeOver(PendingWrites pending, Instant now) throws HistoryException;

    /** Those of the events that no other console has stored. */
    List<Event> unstored(List<Event> events, Instant now);

    /** Drops what it has kept beyond its bound, and says how many records that were. */
    int trim();

    /** The steps to store, given those that the rules noted and the alerts as they are now. */
    List<AlertChange> stepsToStore(List<AlertChange> noted, List<Alert> alerts, Instant now);

    /** Whether that firing alert may be stored without a step. */
    boolean mayStore(Alert alert);

    /** Drops what another console has stored meanwhile. */
    void standBy(PendingWrites pending, Instant now) throws HistoryException;

    /** A transaction that only the holder of the turn may make. */
    <T> T transaction(Sql sql, Sql.Work<T> work) throws SQLException;

    /** Stores all that is pending, or none of it. */
    void write(Sql sql, PendingWrites pending, Instant now) throws SQLException;

    /** The steps that had to be stored before they are told, and have been since the last call. */
    List<AlertChange> takeStoredSteps();

    @Override
    void close();
}
