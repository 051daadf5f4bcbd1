package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The parts of one open connection, which its readings, writes and checks share. */
record Coordinator(
        RestApi api,
        Directory directory,
        TaskWindow window,
        TaskDetails details,
        Instances instances,
        Catalog catalog) {
    /** A handler that outlasts the server's time limit works on, so a write may take effect a little late. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    /** Settles an unknown outcome by whether its effect can be seen. */
    Optional<Result> verdict(boolean seen, Instant sent, Message done) {
        return seen ? Optional.of(Result.done(done)) : notSeen(sent);
    }

    Optional<Result> notSeen(Instant sent) {
        return api.passed(GRACE, sent)
                ? Optional.of(Result.of(Outcome.FAILED, Message.of("rest.check.noEffect")))
                : Optional.empty();
    }

    Link linkToTask(String taskId) {
        return Link.toRow(RowKind.TASKS, TaskRows.key(directory.source(), taskId));
    }

    /** The target's task as the server has it now. A merged row may bear another source's name for it. */
    Optional<Listed> listedNow(Target target) throws SourceException {
        String id = target.origin().ref();
        return window.fresh(
                id,
                window.task(id).map(Listed::name).orElse(target.as(Task.class).name()));
    }

    /** A refusal for a participant that only a queue names. */
    Optional<Message> unlessCluster(Target target) {
        return directory.cluster(target.origin().ref()).isPresent()
                ? Optional.empty()
                : Optional.of(Message.of("rest.cluster.notOne"));
    }
}
