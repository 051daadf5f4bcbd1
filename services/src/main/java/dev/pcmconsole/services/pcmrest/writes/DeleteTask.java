package dev.pcmconsole.services.pcmrest.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Optional;

/** Deletes the coordinator's record of a task, which does not stop an HPC or AI job. */
record DeleteTask(Coordinator coordinator) implements Capability<TaskActions.Delete> {
    @Override
    public Class<TaskActions.Delete> type() {
        return TaskActions.Delete.class;
    }

    @Override
    public Optional<Message> warning(Target target) {
        return target.as(Task.class).state().finished()
                ? Optional.empty()
                : Optional.of(Message.of("rest.delete.mayRunOn"));
    }

    @Override
    public Result send(TaskActions.Delete action, Target target) throws SourceException {
        coordinator.api().write(Route.DELETE_TASK.with(target.origin().ref()));
        coordinator.taskList().forget(target.origin().ref());
        return Result.done(Message.of("rest.delete.done"));
    }

    @Override
    public Optional<Result> check(TaskActions.Delete action, Target target, Instant sent) throws SourceException {
        boolean gone = coordinator
                .listedNow(target)
                .filter(task -> !task.status().matches("(?i)Deleted|WaitDelete"))
                .isEmpty();
        if (gone) {
            coordinator.taskList().forget(target.origin().ref());
        }
        return coordinator.verdict(gone, sent, Message.of("rest.delete.done"));
    }
}
