package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Operations;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The lead of a team: a row that one console at a time holds and renews. Its times are the server's, so the consoles' clocks
 * do not matter. Each change of hands begins a new term, and a write of an earlier term is rolled back.
 */
public final class Lease {
    public static final Duration RENEW_EVERY = Duration.ofSeconds(3);

    /** The term of a console that does not lead. */
    public static final long NONE = 0;

    /** {@code term} is a key, so that a transaction can lock it against a takeover and yet let the lease be renewed. */
    static final String SCHEMA = """
            CREATE TABLE leader (term BIGINT PRIMARY KEY, holder TEXT NOT NULL, standing INTEGER NOT NULL,
              expires TIMESTAMPTZ, keep BIGINT, bytes BIGINT, replay BIGINT);
            INSERT INTO leader VALUES (0, '', 0, NULL)""";

    /** After a restart of the server, the last leader gets time to come back, since it holds the most to write. */
    private static final String CLAIM = """
            UPDATE leader SET term = term + (holder <> me)::int, holder = me, standing = mine, expires = now() + '15s'
            FROM (SELECT ?::text AS me, ?::int AS mine) AS claim
            WHERE holder = me OR expires IS NULL OR mine > standing
              OR greatest(expires, pg_postmaster_start_time() + '10s') < now()
            RETURNING term""";

    /**
     * No limit of the server's ends a session that waits for the rest of a batch, and a proxy in between defeats its
     * keepalives. Such a session of a leader that was cut off would keep its locks for good. A takeover ends every such session. A
     * renewal ends only one that holds another up, since the rest may just be sending over a slow link.
     */
    private static final String END_ABANDONED = """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE datname = current_database() AND usename = session_user AND application_name = current_setting('application_name')
              AND backend_xid IS NOT NULL AND state = 'active' AND wait_event = 'ClientRead' AND state_change < now() - interval '10s'
              AND (? = 1 OR pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity))""";

    /** A console takes the lead from one of a lower rank. */
    public enum Rank {
        WITHOUT_SOURCES,
        WINDOW,
        RECORDER
    }

    private final PostgresStore store;
    private final boolean candidate;
    private final String holder = UUID.randomUUID().toString();
    private volatile long term = NONE;
    private volatile boolean allowed;
    private volatile Operations.@Nullable Retention ofRecorder;

    /** Only a {@code candidate} ever claims it. */
    public Lease(PostgresStore store, boolean candidate) {
        this.candidate = candidate;
        allowed = candidate;
        this.store = store;
    }

    /** The term in which this console leads, as far as it knows. While the server is away, that stays as it was. */
    public long term() {
        return term;
    }

    /** Whether this console may come to lead. It is false once the server has said that its role may not record. */
    public boolean allowed() {
        return allowed;
    }

    /** While a window leads, the bounds that the last recorder had, so that the window's own cut nothing short. */
    public Optional<Operations.Retention> recordersRetention() {
        return Optional.ofNullable(ofRecorder);
    }

    /** Renews the lead, or takes it if it can. Only a recorder's retention counts for the team. */
    public synchronized void claim(Rank rank, Operations.Retention retention) throws StoreException {
        if (!candidate) {
            return;
        }
        term = store.use(sql -> {
            allowed = sql.number("SELECT has_table_privilege('leader', 'UPDATE')::int") > 0;
            return !allowed
                    ? NONE
                    : sql.transaction(inside -> {
                        checkVersion(inside);
                        long mine = inside.number(CLAIM, holder, rank.ordinal());
                        if (mine != NONE) {
                            inside.run(END_ABANDONED, mine == term ? 0 : 1);
                            shareRetention(inside, rank == Rank.RECORDER ? retention : null);
                        }
                        return mine;
                    });
        });
    }

    /** Lets another console take over at once. */
    public synchronized void release() throws StoreException {
        if (term != NONE) {
            term = NONE;
            store.use(sql -> {
                sql.run("UPDATE leader SET expires = NULL WHERE holder = ?", holder);
                return true;
            });
        }
    }

    /** The last step of a transaction that records. It fails if that term is over, and else no other begins before the commit. */
    public void confirm(Sql sql, long begun) throws SQLException {
        checkVersion(sql);
        if (sql.number("SELECT 1 FROM leader WHERE term = ? AND holder = ? FOR KEY SHARE", begun, holder) == 0) {
            throw new StoreRefusal(Message.of("team.leadLost"));
        }
    }

    /** A later release may have migrated the schema since this connection was made. */
    private void checkVersion(Sql sql) throws SQLException {
        long stored = sql.number("SELECT version FROM format");
        if (stored != store.version()) {
            term = NONE;
            throw new StoreRefusal(PostgresSchema.mismatch(stored, store.version()));
        }
    }

    private void shareRetention(Sql sql, Operations.@Nullable Retention own) throws SQLException {
        if (own != null) {
            ofRecorder = null;
            sql.run(
                    "UPDATE leader SET keep = ?, bytes = ?, replay = ?",
                    own.keep().toMillis(),
                    own.bytes(),
                    own.replay().toMillis());
            return;
        }
        List<Operations.Retention> stored = sql.list(
                "SELECT keep, bytes, replay FROM leader WHERE keep IS NOT NULL",
                row -> new Operations.Retention(
                        Duration.ofMillis(row.whole("keep")),
                        row.whole("bytes"),
                        Duration.ofMillis(row.whole("replay"))));
        ofRecorder = stored.isEmpty() ? null : stored.get(0);
    }
}
