package dev.pcmconsole.services.source;

import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.serving.ServingActions;

/** A source that can tell, before anything is deleted, which objects would go with a serving job. */
public interface DeletionPlans {
    /** It only reads, and blocks. */
    ServingActions.Delete planDeletion(Target target) throws SourceException;
}
