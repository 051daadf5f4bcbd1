package dev.pcmconsole.services.source;

import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.RollBack;
import java.util.List;

/** A source that can tell, before a write to a cluster, what it would reach. It answers for the back end's {@code Plans}. */
public interface Previews extends DeletionPlans {
    DrainByEviction drain(Target target) throws SourceException;

    List<RollBack> rollBacks(Target target) throws SourceException;

    List<WorkloadActions.Pod> pods(Target target) throws SourceException;

    WorkloadActions.RestartPod podRestart(Target target, String pod) throws SourceException;
}
