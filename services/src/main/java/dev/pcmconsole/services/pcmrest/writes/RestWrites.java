package dev.pcmconsole.services.pcmrest.writes;

import dev.pcmconsole.model.ai.InferenceActions;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.ClusterRecords;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** All the writes that a coordinator takes over REST. */
public final class RestWrites {
    private final RecentValues<String, SubmitAi> submitted = new RecentValues<>();
    private final List<Capability<?>> capabilities;

    public RestWrites(Coordinator coordinator, SubmitFormat format) {
        Submissions submissions = new Submissions(coordinator);
        ClusterRecords records = new ClusterRecords(coordinator.api());
        capabilities = List.of(
                new SubmitHpcTask(coordinator, format, submissions),
                new SubmitAiTask(coordinator, submissions, submitted),
                new CancelJob(coordinator),
                new DeleteTask(coordinator),
                new AddCluster(coordinator, records, new RecentValues<>()),
                new EditCluster(coordinator, records),
                new RemoveCluster(coordinator, records),
                new UploadAlgorithm(coordinator),
                new SwitchInstance<>(
                        coordinator,
                        InferenceActions.Start.class,
                        Route.START_INSTANCE,
                        Set.of(ServingHealth.READY, ServingHealth.STARTING)),
                new SwitchInstance<>(
                        coordinator, InferenceActions.Stop.class, Route.STOP_INSTANCE, Set.of(ServingHealth.STOPPED)));
    }

    public List<Capability<?>> capabilities() {
        return capabilities;
    }

    /** What this console last submitted under that name. The coordinator does not give a task's options back. */
    public Optional<SubmitAi> submitted(String taskName) {
        return submitted.get(taskName);
    }
}
