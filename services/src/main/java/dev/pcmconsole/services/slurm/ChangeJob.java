package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * Cancels, holds or releases the job of one row. It reads the job before, since ids are reused, and after, since
 * Slurm's answer misleads both ways: 22.05 reports errors for array changes that it has made, and later releases put
 * a refusal among the warnings.
 */
record ChangeJob<A extends Action>(Class<A> type, JobChange change, SlurmApi api, Sender sender, Clock clock)
        implements Capability<A> {
    @Override
    public Optional<Message> refusal(Target target) {
        return change.refusal(target.as(Task.class));
    }

    @Override
    public Optional<Message> warning(Target target) {
        return Optional.of(target.as(Task.class))
                .filter(task -> task.arrayId() != null)
                .map(task -> JobNow.waitingArray(task)
                        ? Message.of("slurmwrite.waitingTasks")
                        : Message.of("slurmwrite.oneTask"));
    }

    @Override
    public Result send(A action, Target target) throws SourceException {
        Task row = target.as(Task.class);
        JobNow before = read(target);
        Task job = before.task();
        if (job == null) {
            throw SourceException.error(
                    Message.of("slurmwrite.otherJob", target.origin().ref()));
        }
        if (JobNow.waitingArray(row) ? !JobNow.waitingArray(job) : !Objects.equals(row.arrayId(), job.arrayId())) {
            throw SourceException.error(Message.of("slurmwrite.arrayMoved"));
        }
        Optional<Message> refusal = change.refusal(job);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        int version = api.version();
        String address = JobAddress.of(job, before.relatives(), version, change == JobChange.CANCEL);
        Receipt receipt = change == JobChange.CANCEL
                ? sender.delete(version, "job", address)
                : sender.post(
                        version, Json.MAPPER.createObjectNode().put("hold", change == JobChange.HOLD), "job", address);
        return judge(receipt, job, target);
    }

    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        return Optional.ofNullable(read(target).task())
                .map(job -> change.shows(job)
                        ? Result.done(change.done(target.as(Task.class)))
                        : Result.of(Outcome.FAILED, unchanged(job)));
    }

    private Result judge(Receipt receipt, Task job, Target target) throws SourceException {
        Answer answer = receipt.answer();
        Task after;
        try {
            after = read(target).task();
        } catch (SourceException unreadable) {
            after = null;
        }
        if (after == null ? answer.succeeded() && receipt.remarks().isEmpty() : change.shows(after)) {
            return Result.done(change.done(job));
        }
        if (after == null && (answer.succeeded() || job.arrayId() != null)) {
            throw new UnknownOutcome(Message.of("action.noAnswer", receipt.words()));
        }
        if (after != null && answer.succeeded()) {
            throw SourceException.error(
                    receipt.remarks().isEmpty() ? unchanged(after) : Message.of("slurmwrite.refused", receipt.words()));
        }
        throw sender.explain(receipt);
    }

    private JobNow read(Target target) throws SourceException {
        return JobNow.read(api, clock, target.as(Task.class), target.origin());
    }

    private static Message unchanged(Task job) {
        return Message.of("slurmwrite.unchanged", requireNonNullElse(job.rawState(), "?"));
    }
}
