package dev.pcmconsole.services.history;

import dev.pcmconsole.services.store.Revision;
import java.time.Instant;
import java.util.List;

/** The format of the history. */
final class Tables {
    /** Bounds for any stored time, with room to add to them. */
    static final Instant EARLIEST = Instant.ofEpochMilli(Long.MIN_VALUE / 2);

    static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE / 2);

    private static final String SCHEMA = """
            CREATE TABLE events (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
              participant TEXT, participant_name TEXT, tenant TEXT, severity TEXT NOT NULL, state TEXT NOT NULL,
              message TEXT NOT NULL, about TEXT, UNIQUE (key, time, state));
            CREATE INDEX events_by_time ON events (time);
            CREATE INDEX rare_events_by_time ON events (time) WHERE kind <> 'tasks';
            CREATE TABLE alerts (id TEXT NOT NULL, fired INTEGER NOT NULL, since INTEGER NOT NULL, raised INTEGER NOT NULL,
              confirmed INTEGER NOT NULL, resolved INTEGER, finding TEXT NOT NULL, PRIMARY KEY (id, fired));
            CREATE TABLE handlings (id TEXT PRIMARY KEY, acknowledged INTEGER, silenced_until INTEGER, note TEXT NOT NULL);
            CREATE TABLE observed (start INTEGER PRIMARY KEY, finish INTEGER NOT NULL);
            CREATE TABLE load (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, percent REAL NOT NULL,
              PRIMARY KEY (time, kind, key)) WITHOUT ROWID;
            CREATE TABLE usage (time INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
              hours REAL NOT NULL, allocated REAL, used REAL, idle REAL, PRIMARY KEY (time, kind, key)) WITHOUT ROWID;
            CREATE TABLE cuts (what TEXT PRIMARY KEY, time INTEGER NOT NULL)""";

    /**
     * The statements that bring a database from each version to the next, with semicolons between. A new table or column is
     * a new entry at the end, and a released entry never changes.
     */
    static final List<String> STEPS = List.of(
            SCHEMA,
            FinishedTable.SCHEMA + ";" + AllocationTable.SCHEMA,
            JournalTable.SCHEMA + ";" + Recorders.SCHEMA,
            HandlingTable.SCHEMA + ";" + NoteTable.SCHEMA + ";" + Revision.SCHEMA + ";" + CensusTable.SCHEMA
                    + ";CREATE INDEX IF NOT EXISTS events_by_tenant ON events (tenant, time) WHERE tenant IS NOT NULL",
            String.join(
                    ";",
                    Summaries.SCHEMA,
                    EventTable.INDEXES,
                    AlertTable.BY_END,
                    FinishedTable.BY_PARTICIPANT,
                    AllocationTable.BY_PARTICIPANT));

    private Tables() {}

    /** What to add to a condition to leave out later rows. A row whose time is no number stays, so that it is counted as skipped. */
    static String upTo(String column, Instant until) {
        return until.equals(LATEST) ? "" : " AND " + column + " <= " + until.toEpochMilli();
    }
}
