package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file lock that lets only one console at a time write to a history. The system frees it even if that console is
 * killed.
 */
final class RecordingLock implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RecordingLock.class);

    /** Closing any channel to a file drops all of this process's locks on it, so a second one is never opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final @Nullable Path file;
    private @Nullable FileChannel held;
    private boolean closed;

    RecordingLock(@Nullable Path history) {
        file = history == null ? null : Path.of(history + ".lock");
    }

    /** Whether this console holds the lock now. If the file cannot be locked at all, it records without one. */
    synchronized boolean tryAcquire() {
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
