package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.OwnerChain;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Deletes one pod so that its controller makes it anew. An eviction would not do: a budget holds back a crashing pod. */
record RestartingPod(ApiServer server) implements ClusterWrite<WorkloadActions.RestartPod> {
    @Override
    public Class<WorkloadActions.RestartPod> type() {
        return WorkloadActions.RestartPod.class;
    }

    @Override
    public boolean fits(Origin origin) {
        return Ref.of(origin).kind() != ApiKind.POD;
    }

    @Override
    public boolean changesTarget() {
        return false;
    }

    @Override
    public List<Right> needs(Target target) {
        return List.of(Right.to("delete", ApiKind.POD, Ref.of(target.origin()).namespace()));
    }

    WorkloadActions.RestartPod plan(Target target, String name) throws SourceException {
        Ref named = Ref.of(target.origin()).beside(ApiKind.POD, name);
        JsonNode pod = server.find(named)
                .orElseThrow(() -> SourceException.error(Message.of("kubernetes.gone", named.label())));
        OwnerChain owners = new OwnerChain(server);
        JsonNode top = owners.topOf(pod);
        if (top.isMissingNode()) {
            throw SourceException.error(Message.of("kubeaction.pod.bare"));
        }
        List<Message> remarks = new ArrayList<>(List.of(Message.of("kubeaction.pod.warning")));
        if (PodLoss.inJob(pod)) {
            if (PodLoss.exhausts(owners.of(pod), 1)) {
                throw SourceException.error(Message.of("kubeaction.pod.lastTry"));
            }
            remarks.add(Message.of("kubeaction.loss.jobRetry"));
        }
        PodLoss.unknownController(pod).ifPresent(remarks::add);
        PodLoss.localData(List.of(pod)).ifPresent(remarks::add);
        PodLoss.gang(top).ifPresent(remarks::add);
        return new WorkloadActions.RestartPod(name, Ref.of(ApiKind.POD, pod).text(), List.copyOf(remarks));
    }

    @Override
    public Result send(WorkloadActions.RestartPod action, Target target) throws SourceException {
        Ref pod = Ref.parse(action.ref());
        server.require(pod);
        Deleting.delete(server, pod);
        return Result.done(Message.of("kubeaction.pod.done", action.pod()));
    }

    @Override
    public Optional<Result> check(WorkloadActions.RestartPod action, Target target, Instant sent)
            throws SourceException {
        return Optional.of(PatchWrite.verdict(!Deleting.stands(server, Ref.parse(action.ref()))));
    }
}
