package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.PriorityParts;
import java.util.List;

/** A source that can tell what a waiting task's priority is made of. */
public interface Priorities {
    /** No I/O. */
    boolean hasPriorityParts();

    /** One for each queue that the task waits in; none if the scheduler does not rank it by parts. */
    List<PriorityParts> priorityParts(Origin task) throws SourceException;
}
