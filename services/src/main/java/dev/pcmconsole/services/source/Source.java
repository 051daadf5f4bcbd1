package dev.pcmconsole.services.source;

import dev.pcmconsole.model.fleet.Report;
import java.util.List;

/**
 * An open connection. It may also implement capabilities, such as {@link FullRecords} and {@link GpuPast}, which are
 * called from other threads than {@link #read}.
 */
public interface Source extends AutoCloseable {
    /** One round of reading. It blocks, has no effect on the server, and is never called twice at once. */
    Report read() throws SourceException;

    /** The checks of its own protocol, in order, for a server that is known to accept connections. */
    List<Probe> probes();

    /** After a refusal: whether a secret that it reads itself, beside the connection's token, has changed. */
    default boolean secretChanged() {
        return false;
    }

    /** After sleep: the connections that it keeps open are not to be trusted. No I/O. */
    default void reconnect() {}

    /**
     * The user has asked for a refresh: the next round must also read what is otherwise kept from round to round. It is
     * called on the thread of {@link #read}, just before it. No I/O.
     */
    default void expireCaches() {}

    /** Ends any call in flight. */
    @Override
    void close();
}
