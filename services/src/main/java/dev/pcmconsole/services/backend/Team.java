package dev.pcmconsole.services.backend;

import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.history.HistoryCopy;
import dev.pcmconsole.services.history.HistoryException;
import java.nio.file.Path;

/** The database that a team shares. */
public interface Team {
    /** Tries to use it, and tells who records. Blocks. */
    Checkup check();

    /** The file in which this configuration kept its history before it named a database. */
    Path ownHistoryFile();

    /** Copies what a history's file has and the database lacks, all or nothing. Blocks. */
    HistoryCopy.Result copyIn(Path file) throws HistoryException;
}
