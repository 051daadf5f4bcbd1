package dev.pcmconsole.services.pcmrest.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.pcmrest.rows.TaskDetails;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Cancels an HPC task's job. The route takes the cluster and the scheduler's job id, so both are read afresh. */
record CancelJob(Coordinator coordinator) implements Capability<TaskActions.Cancel> {
    @Override
    public Class<TaskActions.Cancel> type() {
        return TaskActions.Cancel.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        Task task = target.as(Task.class);
        if (task.state().finished()) {
            return Optional.of(Message.of("rest.cancel.ended"));
        }
        return task.kind() == TaskKind.HPC ? Optional.empty() : Optional.of(Message.of("rest.cancel.onlyHpc"));
    }

    @Override
    public Result send(TaskActions.Cancel action, Target target) throws SourceException {
        // A scheduler reuses the ids of ended jobs, so a cancel could hit another job.
        ListedTask task =
                coordinator.listedNow(target).orElseThrow(() -> SourceException.error(Message.of("rest.gone")));
        if (task.state().finished()) {
            throw SourceException.error(Message.of("rest.cancel.ended"));
        }
        List<TaskDetails.Part> parts = coordinator.details().parts(task.id(), task.name());
        if (parts.size() != 1) {
            throw SourceException.error(Message.of("rest.cancel.notOneCluster", parts.size()));
        }
        String jobId = coordinator.details().jobId(task.id());
        if (jobId.isEmpty()) {
            throw SourceException.error(Message.of("rest.cancel.noJob"));
        }
        coordinator
                .api()
                .write(Route.CANCEL_JOB
                        .query("clusterId", parts.get(0).clusterId())
                        .query("jobId", jobId));
        return Result.done(Message.of("rest.cancel.done", jobId));
    }

    /** The coordinator learns of a job's end some time later, so a task that is still listed as running may be cancelled. */
    @Override
    public Optional<Result> check(TaskActions.Cancel action, Target target, Instant sent) throws SourceException {
        return coordinator
                .listedNow(target)
                .filter(task -> task.state().finished())
                .map(task -> Result.of(
                        task.state() == TaskState.CANCELLED ? Outcome.DONE : Outcome.FAILED,
                        Message.of("rest.cancel.status", task.status())));
    }
}
