package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Changes a job's time limit, queue or QOS. Slurm may take one and refuse another, so the job is read to see which. */
record UpdateJob(Transport transport, Clock clock) implements Capability<TaskActions.Change> {
    @Override
    public Class<TaskActions.Change> type() {
        return TaskActions.Change.class;
    }

    @Override
    public Optional<Message> refusal(Target target) {
        return JobChange.ended(target.as(Task.class));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(Message.of("slurmwrite.waitingTasks"))
                .filter(any -> JobArrays.isWaitingRow(target.as(Task.class)));
    }

    @Override
    public Result send(TaskActions.Change change, Target target) throws SourceException {
        CurrentJob before = read(target);
        Task job = before.sameAs(target.as(Task.class));
        Optional<Message> refusal = JobChange.ended(job).or(() -> harm(change, job));
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        Transport.Receipt receipt = transport.change(job, before.relatives(), change);
        CurrentJob now;
        try {
            now = read(target);
        } catch (SourceException unreadable) {
            now = new CurrentJob(null, List.of());
        }
        return judge(change, target.as(Task.class), now, receipt.remarks())
                .orElseThrow(() -> new UnknownOutcome(Message.of("slurmwrite.notReadBack", receipt.remarks())));
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(TaskActions.Change change, Target target, Instant sent) throws SourceException {
        Task row = target.as(Task.class);
        Optional<Result> first = judge(change, row, read(target), "");
        return first.filter(result -> result.outcome() == Outcome.FAILED).isPresent()
                ? judge(change, row, read(target), "")
                : first;
    }

    private static Optional<Result> judge(TaskActions.Change change, Task row, CurrentJob now, String remarks) {
        Task after = now.task();
        if (after == null) {
            return Optional.empty();
        }
        long wanted = change.details().size();
        if (shown(change, after) == wanted) {
            return Optional.of(ChangeJob.doneBut(
                    now.splitFrom(row).stream()
                            .filter(task -> !CurrentJob.over(task) && shown(change, task) < wanted)
                            .toList(),
                    Message.of("slurmwrite.changed", JobChange.idOf(row))));
        }
        if (shown(change, after) > shown(change, row)) {
            return Optional.of(
                    Result.of(Outcome.PARTLY, Message.of("slurmwrite.partlyChanged", settings(after), remarks)));
        }
        Message refusal = remarks.contains("temporarily unavailable")
                ? Message.of("slurmwrite.tooOften")
                : Message.of("slurmwrite.refused", remarks);
        return Optional.of(Result.of(
                Outcome.FAILED, remarks.isEmpty() ? Message.of("slurmwrite.unchanged", settings(after)) : refusal));
    }

    /** Slurm takes a limit that has already passed, and ends the job for it. */
    private Optional<Message> harm(TaskActions.Change change, Task job) {
        Instant from = job.elapsedFrom();
        Duration elapsed = from == null
                ? Duration.ofSeconds(requireNonNullElse(job.elapsedSeconds(), 0L))
                : Duration.between(from, clock.instant());
        Long minutes = change.minutes();
        return minutes != null && elapsed.toMinutes() >= minutes
                ? Optional.of(Message.of("slurmwrite.limitPassed", elapsed))
                : Optional.empty();
    }

    private CurrentJob read(Target target) throws SourceException {
        return CurrentJob.read(transport, clock, target.as(Task.class), target.origin());
    }

    /** How many of the wanted values the job has. A job that starts keeps one of the queues that it waited in. */
    private static long shown(TaskActions.Change change, Task job) {
        Long minutes = change.minutes();
        String queue = change.queue();
        String qos = change.qos();
        Set<String> queues = queue == null ? Set.of() : Set.copyOf(List.of(queue.split(",", -1)));
        boolean inQueues = job.state() == TaskState.PENDING
                ? queues.equals(Set.copyOf(job.queues()))
                : queues.containsAll(job.queues());
        return Stream.of(
                        minutes != null && Objects.equals(Limit.finite(job.wallSeconds()), minutes * 60),
                        queue != null && inQueues,
                        qos != null && qos.equalsIgnoreCase(job.qos()))
                .filter(Boolean::booleanValue)
                .count();
    }

    private static Message settings(Task job) {
        Long seconds = Limit.finite(job.wallSeconds());
        return Message.of(
                "slurmwrite.settings",
                seconds == null ? "–" : Duration.ofSeconds(seconds),
                requireNonNullElse(job.queue(), "–"),
                requireNonNullElse(job.qos(), "–"));
    }
}
