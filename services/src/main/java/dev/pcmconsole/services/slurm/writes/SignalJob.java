package dev.pcmconsole.services.slurm.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;

/** Sends a signal to a running job. Nothing in a job's record shows one, so only Slurm's answer tells the outcome. */
record SignalJob(Transport transport, Clock clock) implements Capability<TaskActions.Signal> {
    @Override
    public Class<TaskActions.Signal> type() {
        return TaskActions.Signal.class;
    }

    /** Over REST a signal is the same request as a cancel. */
    @Override
    public Optional<Message> refusal(Target target) {
        Task row = target.as(Task.class);
        return notRunning(row).or(() -> transport.cancelRefusal(row.user()));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("slurmwrite.signalMayEnd"));
    }

    @Override
    public Result send(TaskActions.Signal signal, Target target) throws SourceException {
        Task row = target.as(Task.class);
        Task job = CurrentJob.read(transport, clock, row, target.origin()).sameAs(row);
        Optional<Message> refusal = notRunning(job);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        Transport.Receipt receipt = transport.signal(job, signal);
        if (receipt.failure() != null) {
            throw receipt.failure();
        }
        if (!receipt.remarks().isEmpty()) {
            throw new UnknownOutcome(Message.of("action.noAnswer", receipt.remarks()));
        }
        return Result.done(Message.of("slurmwrite.signalled", "SIG" + signal.name(), JobChange.idOf(job)));
    }

    @Override
    public Optional<Result> check(TaskActions.Signal signal, Target target, Instant sent) {
        return Optional.empty();
    }

    private static Optional<Message> notRunning(Task job) {
        return JobChange.ended(job)
                .or(() -> Optional.of(Message.of("slurmwrite.notRunning"))
                        .filter(any -> job.state() != TaskState.RUNNING));
    }
}
