package dev.pcmconsole.services.kubernetes.writes;

import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.source.Capability;
import java.time.Clock;
import java.util.List;

/** All that the console can change in a cluster. */
public final class KubernetesWrites {
    private KubernetesWrites() {}

    public static List<Capability<?>> of(ApiServer server, DeletionPlanner planner, Clock clock) {
        return List.of(
                new Scaling(server),
                new Restarting(server, clock),
                new ChangingImage(server),
                new Splitting(server),
                new ShiftingCanary(server),
                new Deleting<>(ServingActions.Delete.class, server, planner),
                new Deleting<>(TaskActions.Delete.class, server, planner),
                new Cordoning<>(Cordon.On.class, server, true),
                new Cordoning<>(Cordon.Off.class, server, false));
    }
}
