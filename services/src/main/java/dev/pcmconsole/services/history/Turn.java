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

/** Of the consoles on one history, one at a time records. The system frees its lock however that one ends. */
final class Turn implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Turn.class);

    /** Closing any channel to a file drops all of this process's locks on it, so a second one is never opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final @Nullable Path file;
    private @Nullable FileChannel held;
    private boolean closed;

    Turn(@Nullable Path history) {
        file = history == null ? null : Path.of(history + ".lock");
    }

    /** Where no lock can be had at all, nobody else can have it either. */
    synchronized boolean isOurs() {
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
