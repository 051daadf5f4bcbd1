package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** Asks an offer's server what a write would reach. Every method only reads, and blocks. */
public interface Plans {
    /** The objects that would go with a serving job. */
    ServingActions.Delete deletion(Offer.Ready offer) throws SourceException;

    /** The pods that would leave a node. */
    DrainByEviction drain(Offer.Ready offer) throws SourceException;

    /** A rollback to each earlier revision, the newest first. Never empty: it fails with the reason instead. */
    List<RollBack> rollBacks(Offer.Ready offer) throws SourceException;

    /** The row's pods that have not ended, those in trouble first. Never empty either. */
    List<WorkloadActions.Pod> pods(Offer.Ready offer) throws SourceException;

    /** The restart of one of those pods. It fails if the pod would not come back. */
    WorkloadActions.RestartPod podRestart(Offer.Ready offer, String pod) throws SourceException;
}
