package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.alert.Handlings;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import java.util.concurrent.atomic.AtomicLong;

/** The handlings as they were last read. A read waits for no other, and a slow one never replaces one that began later. */
final class StoredHandlings {
    private final AtomicLong reads = new AtomicLong();
    private long newestRead;
    private Handlings newest = Handlings.NONE;

    synchronized Handlings get() {
        return newest;
    }

    void read(History history) throws HistoryException {
        long number = reads.incrementAndGet();
        Handlings found = history.handled();
        synchronized (this) {
            if (number > newestRead) {
                newestRead = number;
                newest = found;
            }
        }
    }
}
