package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.TerminalCommand;
import java.util.List;

/** A source that knows commands by which the user reaches a row from a terminal. */
public interface TerminalCommands {
    /** Empty if it has none for this row. It does no I/O and takes no lock. */
    List<TerminalCommand> terminalCommands(Row row, Origin origin);
}
