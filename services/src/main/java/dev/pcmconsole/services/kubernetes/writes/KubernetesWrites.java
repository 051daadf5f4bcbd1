package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.action.WorkloadActions;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.serving.RollBack;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.rows.LatestRows;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.Previews;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** All that the console can change in a cluster, and the previews that come before some of it. */
public final class KubernetesWrites implements Previews {
    private final Rights rights;
    private final DeletionPlanner deletions;
    private final DrainPlanner drains;
    private final RollingBack rollingBack;
    private final RestartingPod restartingPod;
    private final LatestRows rows;
    private final List<Capability<?>> capabilities;

    /** {@code redactor} hides known secrets in what a preview shows. */
    public KubernetesWrites(ApiServer server, Clock clock, UnaryOperator<String> redactor, LatestRows rows) {
        this.rows = rows;
        rights = new Rights(server, clock);
        deletions = new DeletionPlanner(server);
        drains = new DrainPlanner(server, rights);
        rollingBack = new RollingBack(server, redactor);
        restartingPod = new RestartingPod(server);
        capabilities = Stream.<ClusterWrite<?>>of(
                        new Scaling(server),
                        new Restarting(server, clock),
                        new ChangingImage(server),
                        rollingBack,
                        restartingPod,
                        new Suspending<>(WorkloadActions.Suspend.class, server, rows, clock, true),
                        new Suspending<>(WorkloadActions.Resume.class, server, rows, clock, false),
                        new SwitchingQueue<>(QueueActions.Close.class, server, true),
                        new SwitchingQueue<>(QueueActions.Open.class, server, false),
                        new Splitting(server),
                        new ShiftingCanary(server),
                        new Deleting<>(ServingActions.Delete.class, server, deletions, rows),
                        new Deleting<>(TaskActions.Delete.class, server, deletions, rows),
                        new Cordoning<>(Cordon.On.class, server, true),
                        new Cordoning<>(Cordon.Off.class, server, false),
                        new Draining(server, clock))
                .<Capability<?>>map(write -> new RightsChecked<>(write, rights))
                .toList();
    }

    public List<Capability<?>> capabilities() {
        return capabilities;
    }

    /** {@code changed} runs when a write turns out to be forbidden, or no longer so. */
    public void watchRights(Runnable changed) {
        rights.watch(changed);
    }

    public void expireRights() {
        rights.expire();
    }

    public void close() {
        rights.close();
    }

    @Override
    public ServingActions.Delete planDeletion(Target target) throws SourceException {
        return deletions.plan(target);
    }

    @Override
    public DrainByEviction drain(Target target) throws SourceException {
        return drains.plan(target);
    }

    @Override
    public List<RollBack> rollBacks(Target target) throws SourceException {
        return rollingBack.choices(target);
    }

    @Override
    public List<WorkloadActions.Pod> pods(Target target) throws SourceException {
        List<WorkloadActions.Pod> pods = rows.livePods(target.as(Row.class), target.origin()).stream()
                .map(pod -> new WorkloadActions.Pod(pod.name(), pod.status().text(), pod.node()))
                .toList();
        if (pods.isEmpty()) {
            throw SourceException.error(Message.of("kubeaction.pod.none"));
        }
        return pods;
    }

    @Override
    public WorkloadActions.RestartPod podRestart(Target target, String pod) throws SourceException {
        return restartingPod.plan(target, pod);
    }
}
