package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.rows.CurrentJob;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Cancels, holds or releases the job of one row. It reads the job before, since ids are reused, and after, since
 * Slurm's answer misleads both ways: 22.05 reports errors for array changes that it has made, and later releases put
 * a refusal among the warnings.
 *
 * @param firstParts the id of each listed part of a heterogeneous job, with the id of its first part
 */
record ChangeJob<A extends Action>(
        Class<A> type, JobChange change, Transport transport, Clock clock, Supplier<Map<String, String>> firstParts)
        implements Capability<A> {
    private static final int MOST_NAMED = 10;

    @Override
    public Optional<Message> refusal(Target target) {
        Task row = target.as(Task.class);
        return change.refusal(row)
                .or(() -> change == JobChange.CANCEL ? transport.cancelRefusal(row.user()) : Optional.empty());
    }

    @Override
    public Optional<Message> warning(Target target) {
        Task row = target.as(Task.class);
        if (row.arrayId() != null) {
            return Optional.of(
                    JobArrays.isWhole(row)
                            ? Message.of("slurmwrite.wholeArray")
                            : JobArrays.isWaitingRow(row)
                                    ? Message.of("slurmwrite.waitingTasks")
                                    : Message.of("slurmwrite.oneTask"));
        }
        String id = target.origin().ref();
        return Optional.ofNullable(firstParts.get().get(id)).map(leader -> partWarning(leader.equals(id)));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Task row = target.as(Task.class);
        CurrentJob before = read(target);
        if (change == JobChange.CANCEL && before.task() != null && change.shows(before.task())) {
            // As when the first part of a heterogeneous job went earlier in the same batch.
            return done(row, before, Message.of("slurmwrite.endedBefore"));
        }
        Task job = before.sameAs(row);
        boolean whole = JobArrays.isWhole(row);
        Optional<Message> refusal = change.refusal(job);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        Transport.Receipt receipt = switch (change) {
            case CANCEL -> whole ? transport.cancelArray(job) : transport.cancel(job, before.relatives());
            case HOLD, RELEASE -> transport.setHeld(job, before.relatives(), change == JobChange.HOLD);
        };
        return judge(receipt, target);
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        CurrentJob now = read(target);
        if (now.task() != null && !change.shows(now.task())) {
            now = read(target);
        }
        Task job = now.task();
        if (job == null) {
            return Optional.empty();
        }
        Task row = target.as(Task.class);
        return Optional.of(
                change.shows(job) ? done(row, now, change.done(row)) : Result.of(Outcome.FAILED, unchanged(job)));
    }

    /** Decides by the job itself. Slurm's answer decides only if the job cannot be read. */
    private Result judge(Transport.Receipt receipt, Target target) throws SourceException {
        Task row = target.as(Task.class);
        CurrentJob now;
        try {
            now = read(target);
        } catch (SourceException unreadable) {
            now = new CurrentJob(null, List.of());
        }
        Task after = now.task();
        SourceException failure = receipt.failure();
        // The answer for an array does not tell which of its tasks were reached.
        boolean plainSuccess = failure == null && receipt.remarks().isEmpty() && row.arrayId() == null;
        if (after == null ? plainSuccess : change.shows(after)) {
            return done(row, now, change.done(row));
        }
        if (failure != null && (after != null || row.arrayId() == null)) {
            throw failure;
        }
        if (after == null) {
            throw new UnknownOutcome(Message.of("action.noAnswer", receipt.remarks()));
        }
        throw SourceException.error(
                receipt.remarks().isEmpty() ? unchanged(after) : Message.of("slurmwrite.refused", receipt.remarks()));
    }

    private Result done(Task row, CurrentJob now, Message words) {
        return doneBut(
                now.splitFrom(row).stream()
                        .filter(task -> !CurrentJob.over(task) && !change.shows(task))
                        .toList(),
                words);
    }

    /** It is only partly done if tasks that the operator chose as waiting have started meanwhile, and go on. */
    static Result doneBut(List<Task> left, Message words) {
        if (left.isEmpty()) {
            return Result.done(words);
        }
        String ids = left.stream().limit(MOST_NAMED).map(Task::arrayId).collect(Collectors.joining(", "));
        return Result.of(
                Outcome.PARTLY,
                Message.of("slurmwrite.startedMeanwhile", left.size(), left.size() > MOST_NAMED ? ids + ", …" : ids));
    }

    private Message partWarning(boolean first) {
        if (change == JobChange.CANCEL) {
            return first ? Message.of("slurmwrite.het.cancelAll") : Message.of("slurmwrite.het.cancelPart");
        }
        return first && transport.holdsAllParts()
                ? Message.of("slurmwrite.het.holdAll")
                : Message.of("slurmwrite.het.holdPart");
    }

    private CurrentJob read(Target target) throws SourceException {
        return CurrentJob.read(transport, clock, target.as(Task.class), target.origin());
    }

    private static Message unchanged(Task job) {
        return Message.of("slurmwrite.unchanged", requireNonNullElse(job.rawState(), "?"));
    }
}
