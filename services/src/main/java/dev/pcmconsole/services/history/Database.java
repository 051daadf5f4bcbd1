package dev.pcmconsole.services.history;

import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.Sql;
import dev.pcmconsole.services.store.Store;
import dev.pcmconsole.services.store.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The store as the history uses it.
 *
 * @param lease null unless a team shares the store
 */
record Database(Store store, @Nullable Lease lease) {
    private static final long MEMORY_BYTES = 16L << 20;
    private static final int SEGMENTS_AT_A_TIME = 10;

    /** Followers read the journal, so a team always keeps as much of it as a chart of the present shows. */
    private static final Duration LEAST_TEAM_REPLAY = FrameRing.SPAN;

    <T> T use(Sql.Work<T> work) throws HistoryException {
        try {
            return store.use(work);
        } catch (StoreException e) {
            throw new HistoryException(e.reason(), e);
        }
    }

    /** A transaction of the console that records. In a team, it is rolled back if that term of the lead is over. */
    <T> T asLeader(Sql sql, long term, Sql.Work<T> work) throws SQLException {
        return sql.transaction(inside -> {
            T result = work.with(inside);
            if (lease != null) {
                lease.confirm(inside, term);
            }
            return result;
        });
    }

    /** A stand-in in memory is kept far smaller than a file, and a team's store as its recorder keeps it. */
    Operations.Retention bounded(Operations.Retention wanted) {
        if (lease != null) {
            Operations.Retention team = lease.recordersRetention().orElse(wanted);
            return new Operations.Retention(
                    team.keep(), team.bytes(), Collections.max(List.of(team.replay(), LEAST_TEAM_REPLAY)));
        }
        return store.inMemory()
                ? new Operations.Retention(wanted.keep(), Math.min(MEMORY_BYTES, wanted.bytes()), wanted.replay())
                : wanted;
    }

    /** The part of the journal that a team always keeps does not count. */
    boolean isOver(Sql sql, long mostBytes, Instant now) throws SQLException {
        long spared = lease == null ? 0 : JournalTable.bytesSince(sql, now.minus(LEAST_TEAM_REPLAY));
        return sql.bytesInUse() - spared > mostBytes;
    }

    /**
     * Gives up the journal's oldest segments, or all that may go, until the whole history fits. It tells whether the journal
     * may go on. In a team it always may, and one call drops only a few, so that followers are not kept waiting.
     */
    boolean makeRoom(Sql sql, long mostBytes, Instant now) throws SQLException {
        int most = lease == null ? Integer.MAX_VALUE : SEGMENTS_AT_A_TIME;
        for (int dropped = 0; dropped < most && isOver(sql, mostBytes, now); dropped++) {
            if (!dropOldestOfJournal(sql, now)) {
                return lease != null;
            }
        }
        return true;
    }

    /** False if no segment may go. */
    boolean dropOldestOfJournal(Sql sql, Instant now) throws SQLException {
        return JournalTable.dropOldest(sql, lease == null ? JournalTable.END_OF_TIME : now.minus(LEAST_TEAM_REPLAY));
    }
}
