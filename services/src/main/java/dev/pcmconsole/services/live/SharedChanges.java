package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Asks once a second whether any console has written an acknowledgement, a silence or a note, and reads them if so. It has a
 * job and a connection of its own, so that a slow write of the history does not delay it.
 */
final class SharedChanges implements AutoCloseable {
    /** The job rests for this time, and then waits as long again. */
    private static final Duration HALF_PERIOD = Duration.ofMillis(500);

    private static final long UNREAD = -1;

    private final Watch watch;
    private final StoredNotes notes;
    private final PeriodicJob job;
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean closed;
    private volatile @Nullable History reader;
    private Optional<Message> problemAtOpening = Optional.empty();
    private long seen = UNREAD;

    SharedChanges(Watch watch, StoredNotes notes, Scheduler scheduler, Clock clock) {
        this.watch = watch;
        this.notes = notes;
        job = new PeriodicJob(scheduler, clock, HALF_PERIOD, HALF_PERIOD, this::check, () -> {});
    }

    /** Only the first call counts. */
    void start() {
        if (started.compareAndSet(false, true)) {
            notes.markKept();
            job.poke();
        }
    }

    @Override
    public void close() {
        closed = true;
        job.stop();
        disconnect();
    }

    private void check() {
        try {
            // A damaged file that was set aside would otherwise still be the one that is read.
            if (reader == null || !problemAtOpening.equals(watch.history().problem())) {
                connect();
            }
            History from = reader;
            if (from == null) {
                readIfChanged(watch.history(), watch.history().revision());
                return;
            }
            long revision = from.revision();
            // A reader that could not open the store answers from an empty stand-in.
            Optional<Message> unusable = from.problem();
            if (unusable.isPresent()) {
                failed(unusable.get());
            } else {
                readIfChanged(from, revision);
            }
        } catch (HistoryException e) {
            failed(e.reason());
        } finally {
            if (closed) {
                disconnect();
            }
        }
    }

    private void connect() throws HistoryException {
        if (reader != null) {
            seen = UNREAD;
        }
        disconnect();
        reader = watch.history().secondReader().orElse(null);
        problemAtOpening = watch.history().problem();
    }

    private void readIfChanged(History from, long revision) throws HistoryException {
        if (revision != seen) {
            watch.readHandlings(from);
            notes.read(from);
            seen = revision;
        }
    }

    private void failed(Message reason) {
        seen = UNREAD;
        disconnect();
        notes.failed(reason);
    }

    private void disconnect() {
        History open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }
}
