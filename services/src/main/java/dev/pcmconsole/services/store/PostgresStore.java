package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.Credentials;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The team's database. Each call has a connection to itself, so that a slow one holds up no other. */
public final class PostgresStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresStore.class);
    private static final int MOST_IDLE = 2;
    /** The driver holds a whole reply in memory. */
    public static final ReplyLimits LIMITS = new ReplyLimits(400_000_000, ReplyLimits.STANDARD.time());

    /** After a failed log-in, calls fail at once for this long. A refused password waits longer, since tries may be counted. */
    private static final Duration REST = Duration.ofSeconds(2);

    private static final Duration REST_AFTER_REFUSAL = Duration.ofMinutes(1);

    private record Outage(StoreException cause, Instant since, Duration rest) {}

    private final PostgresLogin login;
    private final List<String> steps;
    private final boolean readOnly;
    private final Clock clock;
    private final SkippedRows skipped = new SkippedRows();
    private final AtomicLong measuredBytes = new AtomicLong(PostgresSql.UNMEASURED);
    private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();
    private @Nullable Outage outage;
    private boolean migrated;
    private volatile boolean closed;

    /** {@code steps} bring the schema from each version to the next. With {@code readOnly}, it is left as it is. */
    public PostgresStore(
            TeamStore team,
            Credentials credentials,
            ReplyLimits limits,
            List<String> steps,
            boolean readOnly,
            Clock clock) {
        login = new PostgresLogin(team, credentials, limits);
        this.steps = steps;
        this.readOnly = readOnly;
        this.clock = clock;
    }

    @Override
    public <T> T use(Sql.Work<T> work) throws StoreException {
        Sql sql = idle.pollFirst();
        if (sql == null) {
            sql = open();
        }
        boolean sound = false;
        try {
            T result = work.with(sql);
            sound = true;
            return result;
        } catch (StoreRefusal e) {
            sound = true;
            throw new StoreException(e.reason, e);
        } catch (SQLException e) {
            sound = !isLost(e);
            if (!sound) {
                // The others are most likely dead too, and each would cost a call.
                closeIdle();
            }
            throw failure(e);
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The history failed", e);
            throw new StoreException(Message.of("history.failed", e.getClass().getSimpleName()), e);
        } finally {
            if (sound && idle.size() < MOST_IDLE) {
                idle.addFirst(sql);
            } else {
                close(sql);
            }
            if (closed) {
                closeIdle();
            }
        }
    }

    @Override
    public Optional<Message> problem() {
        return Optional.empty();
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public int skippedRows() {
        return skipped.count();
    }

    @Override
    public void close() {
        closed = true;
        closeIdle();
    }

    int version() {
        return steps.size();
    }

    /** One at a time, so that many callers of a server that does not answer share one wait. */
    private synchronized Sql open() throws StoreException {
        Outage last = outage;
        if (closed) {
            throw new StoreException(Message.of("history.failed", "closed"), null);
        }
        if (last != null && Duration.between(last.since, clock.instant()).abs().compareTo(last.rest) < 0) {
            throw new StoreException(last.cause.reason(), last.cause);
        }
        Sql sql = null;
        Outage failed;
        try {
            sql = new PostgresSql(login.connect(), skipped, measuredBytes);
            PostgresSchema.prepare(sql, steps, !readOnly && (!migrated || last != null));
            migrated = true;
            outage = null;
            return sql;
        } catch (SQLException e) {
            failed = new Outage(failure(e), clock.instant(), stateOf(e).startsWith("28") ? REST_AFTER_REFUSAL : REST);
        } catch (StoreException e) {
            failed = new Outage(e, clock.instant(), REST);
        } catch (RuntimeException e) {
            failed = new Outage(failure(new SQLException(e.getClass().getSimpleName(), e)), clock.instant(), REST);
        }
        if (sql != null) {
            close(sql);
        }
        outage = failed;
        throw failed.cause;
    }

    private StoreException failure(SQLException e) {
        TeamStore team = login.team();
        // The driver has the same words for every way in which a connection breaks.
        Throwable telling = e.getCause() instanceof IOException cause && cause.getMessage() != null ? cause : e;
        String words = String.valueOf(telling.getMessage()).lines().findFirst().orElse("");
        if (stateOf(e).equals("42501")) {
            return new StoreException(Message.of("team.denied", team.user(), words), e);
        }
        return new StoreException(
                isLost(e)
                        ? Message.of("team.away", team.address(), words)
                        : Message.of("team.failed", team.address(), words),
                e);
    }

    /** The classes of a broken connection and of a server that is stopping or starting, and a transaction that idled too long. */
    private static boolean isLost(SQLException failure) {
        return stateOf(failure).matches("08...|57P..|25P03");
    }

    private static String stateOf(SQLException failure) {
        return String.valueOf(failure.getSQLState());
    }

    private void closeIdle() {
        for (Sql sql = idle.pollFirst(); sql != null; sql = idle.pollFirst()) {
            close(sql);
        }
    }

    private static void close(Sql sql) {
        try {
            sql.close();
        } catch (SQLException e) {
            LOG.debug("A connection to the team's database did not close", e);
        }
    }
}
