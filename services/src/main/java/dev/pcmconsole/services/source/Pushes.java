package dev.pcmconsole.services.source;

/** A source whose server tells it of changes. It is still polled as well, so that the age of its data is known. */
public interface Pushes {
    /**
     * Asks it to watch from its first round on. A source that is never asked only lists. No I/O.
     *
     * @param changed to be run, with no lock held, whenever {@link Source#read} would give something new; it returns at once
     */
    void watch(Runnable changed);
}
