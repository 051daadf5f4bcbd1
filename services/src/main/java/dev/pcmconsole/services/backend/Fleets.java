package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Pulse;
import java.util.concurrent.CompletableFuture;

/** The federation as it is known now, and word of each change. */
public interface Fleets {
    /** Begins to read the sources. It returns at once, and a second call does nothing. */
    void start();

    /** Whether the sources are being read. */
    boolean started();

    /** The newest fleet, with its alerts. */
    Fleet latest();

    /** The listener runs on a background thread whenever {@link #latest} has changed, and should return quickly. */
    void subscribe(Runnable listener);

    /** The fleet once every source has answered or failed. For a command, which reads once, its alerts are complete. */
    CompletableFuture<Fleet> firstRound();

    /** How recent a fleet's data is now, against the pace at which its sources should answer. */
    Pulse pulse(Fleet fleet);

    /** Asks every source again, ahead of its usual time. It returns at once. */
    void refresh();
}
