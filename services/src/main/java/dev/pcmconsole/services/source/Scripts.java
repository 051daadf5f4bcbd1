package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.Task;
import java.util.Optional;

/** A source that can give a task's batch script. */
public interface Scripts {
    /** No I/O. */
    boolean hasScripts();

    /** Nothing if the task has none, or the server no longer has it. */
    Optional<String> script(Task task, Origin origin) throws SourceException;
}
