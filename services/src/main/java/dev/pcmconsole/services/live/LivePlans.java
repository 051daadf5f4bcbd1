package dev.pcmconsole.services.live;

import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;

/** Plans from the running sources. */
record LivePlans(Engine engine, LiveActions actions) implements Plans {
    @Override
    public ServingActions.Delete deletion(Offer.Ready offer) throws SourceException {
        return SourceCalls.guarded(
                engine.redactor(), () -> actions.previewsOf(offer).planDeletion(offer.target()));
    }

    @Override
    public DrainByEviction drain(Offer.Ready offer) throws SourceException {
        return SourceCalls.guarded(
                engine.redactor(), () -> actions.previewsOf(offer).drain(offer.target()));
    }

    @Override
    public List<RollBack> rollBacks(Offer.Ready offer) throws SourceException {
        return SourceCalls.guarded(
                engine.redactor(), () -> actions.previewsOf(offer).rollBacks(offer.target()));
    }

    @Override
    public List<WorkloadActions.Pod> pods(Offer.Ready offer) throws SourceException {
        return SourceCalls.guarded(
                engine.redactor(), () -> actions.previewsOf(offer).pods(offer.target()));
    }

    @Override
    public WorkloadActions.RestartPod podRestart(Offer.Ready offer, String pod) throws SourceException {
        return SourceCalls.guarded(
                engine.redactor(), () -> actions.previewsOf(offer).podRestart(offer.target(), pod));
    }
}
