package dev.pcmconsole.services.engine;

import java.time.Duration;

/** Runs work later, on a thread where it may block. Tests put one here that they step by hand. */
public interface Scheduler {
    /** Returns what cancels the work, if it has not begun. */
    Runnable after(Duration delay, Runnable work);
}
