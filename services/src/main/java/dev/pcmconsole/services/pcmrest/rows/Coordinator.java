package dev.pcmconsole.services.pcmrest.rows;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The parts of one open connection, which its readings, writes and checks share. */
public record Coordinator(
        RestApi api,
        ClusterDirectory directory,
        TaskList taskList,
        TaskDetails details,
        Instances instances,
        Catalog catalog) {
    /** A handler that outlasts the server's time limit works on, so a write may take effect a little late. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    /** Decides what became of an unanswered write, from whether its effect can be seen. Empty if it is too soon to say. */
    public Optional<Result> verdict(boolean seen, Instant sent, Message done) {
        return seen ? Optional.of(Result.done(done)) : notSeen(sent);
    }

    public Optional<Result> notSeen(Instant sent) {
        return api.passed(GRACE, sent)
                ? Optional.of(Result.of(Outcome.FAILED, Message.of("rest.check.noEffect")))
                : Optional.empty();
    }

    public Link linkToTask(String taskId) {
        return Link.toRow(RowKind.TASKS, TaskRows.key(directory.source(), taskId));
    }

    /** The target's task as the server has it now. It is looked up by the coordinator's name for it, which a merged row may not show. */
    public Optional<ListedTask> listedNow(Target target) throws SourceException {
        String id = target.origin().ref();
        return taskList.fresh(
                id,
                taskList.task(id)
                        .map(ListedTask::name)
                        .orElse(target.as(Task.class).name()));
    }

    /** Why a cluster's action is refused for a participant that is no cluster, and is known only from a queue. */
    public Optional<Message> unlessCluster(Target target) {
        return directory.cluster(target.origin().ref()).isPresent()
                ? Optional.empty()
                : Optional.of(Message.of("rest.cluster.notOne"));
    }
}
