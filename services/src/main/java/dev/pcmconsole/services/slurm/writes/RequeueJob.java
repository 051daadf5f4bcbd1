package dev.pcmconsole.services.slurm.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.rows.JobRun;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** Lets a running or finished batch job wait to run again. */
record RequeueJob(Transport transport, Clock clock) implements Capability<TaskActions.Requeue> {
    @Override
    public Class<TaskActions.Requeue> type() {
        return TaskActions.Requeue.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return transport.refusal(Transport.Feature.REQUEUE).or(() -> refusal(target.as(Task.class)));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("slurmwrite.requeueRestarts"));
    }

    @Override
    public Result send(TaskActions.Requeue action, Target target) throws SourceException {
        Task row = target.as(Task.class);
        Task job = CurrentJob.read(transport, clock, row, target.origin()).sameAs(row);
        Optional<Message> refusal = refusal(job);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        Transport.Receipt receipt = transport.requeue(job);
        if (receipt.failure() == null && receipt.remarks().isEmpty()) {
            return done(row);
        }
        // For a task of an array, Slurm may put a refusal among the remarks of a success.
        Optional<Result> seen;
        try {
            seen = check(action, target, clock.instant());
        } catch (SourceException unreadable) {
            seen = Optional.empty();
        }
        if (seen.isPresent() && seen.get().outcome() == Outcome.DONE) {
            return seen.get();
        }
        if (receipt.failure() != null) {
            throw receipt.failure();
        }
        throw seen.isPresent()
                ? SourceException.error(Message.of("slurmwrite.refused", receipt.remarks()))
                : new UnknownOutcome(Message.of("action.noAnswer", receipt.remarks()));
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(TaskActions.Requeue action, Target target, Instant sent) throws SourceException {
        Optional<Result> first = look(target.as(Task.class));
        return first.filter(result -> result.outcome() == Outcome.FAILED).isPresent()
                ? look(target.as(Task.class))
                : first;
    }

    private Optional<Result> look(Task row) throws SourceException {
        return JobRun.read(transport, row.id()).flatMap(run -> {
            if (!Objects.equals(run.submitted(), row.submitted())) {
                return run.restarts() > 0 ? Optional.of(done(row)) : Optional.empty();
            }
            return run.leaving()
                    ? Optional.empty()
                    : Optional.of(Result.of(Outcome.FAILED, Message.of("slurmwrite.notRequeued")));
        });
    }

    private static Optional<Message> refusal(Task job) {
        if (job.gone()) {
            return Optional.of(Message.of("slurm.jobGone", job.id()));
        }
        return Optional.of(Message.of("slurmwrite.alreadyWaits")).filter(any -> job.state() == TaskState.PENDING);
    }

    private static Result done(Task row) {
        return Result.done(Message.of("slurmwrite.requeued", JobChange.idOf(row)));
    }
}
