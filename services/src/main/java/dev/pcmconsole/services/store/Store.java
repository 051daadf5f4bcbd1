package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import java.util.Optional;

/** A database that is opened, and brought up to its schema, on first use. Any thread may use it. */
public interface Store extends AutoCloseable {
    /** Blocks. A failure may pass, so the next use tries again. */
    <T> T use(Sql.Work<T> work) throws StoreException;

    /** Why the database was set aside or is not in use, if that is so. */
    Optional<Message> problem();

    /** Whether there may be anything to read. No connection is made. */
    boolean exists();

    /** Whether a database in memory stands in for one that cannot be used. */
    boolean inMemory();

    /** How many of the rows that were asked for so far could not be read or stored. */
    int skippedRows();

    @Override
    void close();
}
