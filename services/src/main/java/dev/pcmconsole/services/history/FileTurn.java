package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.services.store.Sql;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file lock that lets only one console at a time write to a history. The system frees it even if that console is
 * killed.
 */
final class FileTurn implements Turn {
    private static final Logger LOG = LoggerFactory.getLogger(FileTurn.class);

    /** Closing any channel to a file drops all of this process's locks on it, so a second one is never opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final @Nullable Path file;
    private final BooleanSupplier inMemory;
    private @Nullable FileChannel held;
    private boolean closed;

    FileTurn(@Nullable Path history, BooleanSupplier inMemory) {
        this.inMemory = inMemory;
        file = history == null ? null : Path.of(history + ".lock");
    }

    /** It takes the lock if that is free. If the file cannot be locked at all, it records without one. */
    @Override
    public synchronized boolean isHeld() {
        if (closed || file == null || held != null) {
            return !closed;
        }
        if (!HELD_HERE.add(file)) {
            return false;
        }
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            held = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (held.tryLock() != null) {
                return true;
            }
            release();
            return false;
        } catch (IOException noLocksHere) {
            release();
            return true;
        }
    }

    /** A history in memory is this console's alone. */
    @Override
    public Duty duty() {
        return isHeld() || inMemory.getAsBoolean() ? Duty.RECORD : Duty.NONE;
    }

    @Override
    public Optional<List<Alert>> takeOver(PendingWrites pending, Instant now) {
        return Optional.empty();
    }

    @Override
    public List<Event> unstored(List<Event> events, Instant now) {
        return events;
    }

    @Override
    public int trim() {
        return 0;
    }

    @Override
    public List<AlertChange> stepsToStore(List<AlertChange> noted, List<Alert> alerts, Instant now) {
        return noted;
    }

    @Override
    public boolean mayStore(Alert alert) {
        return true;
    }

    @Override
    public void standBy(PendingWrites pending, Instant now) {}

    @Override
    public <T> T transaction(Sql sql, Sql.Work<T> work) throws SQLException {
        return sql.transaction(work);
    }

    @Override
    public void write(Sql sql, PendingWrites pending, Instant now) throws SQLException {
        transaction(sql, pending::insert);
    }

    @Override
    public List<AlertChange> takeStoredSteps() {
        return List.of();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (held != null) {
            release();
        }
    }

    private void release() {
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException e) {
            LOG.warn("The history's lock did not close", e);
        }
        held = null;
        HELD_HERE.remove(requireNonNull(file));
    }
}
