package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Cancels, holds or releases the job of one row. It reads the job before, since ids are reused, and after, since
 * Slurm's answer misleads both ways: 22.05 reports errors for array changes that it has made, and later releases put
 * a refusal among the warnings.
 *
 * @param leaders the id of each listed part of a heterogeneous job, with the id of its first part
 */
record ChangeJob<A extends Action>(
        Class<A> type,
        JobChange change,
        SlurmApi api,
        Sender sender,
        Clock clock,
        Supplier<Map<String, String>> leaders)
        implements Capability<A> {
    private static final int MOST_NAMED = 10;

    @Override
    public Optional<Message> refusal(Target target) {
        Task row = target.as(Task.class);
        return change.refusal(row)
                .or(() -> change == JobChange.CANCEL ? api.cancelGuard().refusal(row.user()) : Optional.empty());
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
        return Optional.ofNullable(leaders.get().get(id)).map(leader -> partWarning(leader.equals(id)));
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
        if (change == JobChange.CANCEL && change.shows(job)) {
            // As when the first part of a heterogeneous job went earlier in the same batch.
            return done(row, before, Message.of("slurmwrite.endedBefore"));
        }
        boolean whole = JobArrays.isWhole(row);
        if (JobArrays.isWaitingRow(row)
                ? !JobArrays.isWaitingRow(job)
                : !whole && !Objects.equals(row.arrayId(), job.arrayId())) {
            throw SourceException.error(Message.of("slurmwrite.arrayMoved"));
        }
        Optional<Message> refusal = change.refusal(job);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        int version = api.version();
        JobAddress address = whole
                ? new JobAddress(JobArrays.number(row), false)
                : JobAddress.of(job, before.relatives(), version, change == JobChange.CANCEL);
        ObjectNode hold = Json.MAPPER.createObjectNode().put("hold", change == JobChange.HOLD);
        Receipt receipt = change == JobChange.CANCEL
                ? sender.cancel(version, address, job.user())
                : sender.post(version, hold, "job", address.id());
        return judge(receipt, target);
    }

    /** A controller that wakes up serves the late write and our read side by side, so "unchanged" takes two reads. */
    @Override
    public Optional<Result> check(A action, Target target, Instant sent) throws SourceException {
        JobNow now = read(target);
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

    private Result judge(Receipt receipt, Target target) throws SourceException {
        if (receipt.unanswered()) {
            throw sender.explain(receipt);
        }
        Task row = target.as(Task.class);
        Answer answer = receipt.answer();
        JobNow now;
        try {
            now = read(target);
        } catch (SourceException unreadable) {
            now = new JobNow(null, List.of());
        }
        Task after = now.task();
        // The answer for an array does not tell which of its tasks were reached.
        boolean plainSuccess = answer.succeeded() && receipt.remarks().isEmpty() && row.arrayId() == null;
        if (after == null ? plainSuccess : change.shows(after)) {
            return done(row, now, change.done(row));
        }
        if (after == null && (answer.succeeded() || row.arrayId() != null)) {
            throw new UnknownOutcome(Message.of("action.noAnswer", receipt.words()));
        }
        if (after != null && answer.succeeded()) {
            throw SourceException.error(
                    receipt.remarks().isEmpty() ? unchanged(after) : Message.of("slurmwrite.refused", receipt.words()));
        }
        throw sender.explain(receipt);
    }

    /** It is only partly done if tasks that the operator chose as waiting have started meanwhile, and go on. */
    private Result done(Task row, JobNow now, Message words) {
        List<Task> left = now.splitFrom(row).stream()
                .filter(task -> !JobNow.over(task) && !change.shows(task))
                .toList();
        if (left.isEmpty()) {
            return Result.done(words);
        }
        String ids = left.stream().limit(MOST_NAMED).map(Task::arrayId).collect(Collectors.joining(", "));
        return Result.of(
                Outcome.PARTLY,
                Message.of("slurmwrite.startedMeanwhile", left.size(), left.size() > MOST_NAMED ? ids + ", …" : ids));
    }

    /** 22.05 holds and releases all parts with the first. Later releases change one part at a time. */
    private Message partWarning(boolean first) {
        if (change == JobChange.CANCEL) {
            return first ? Message.of("slurmwrite.het.cancelAll") : Message.of("slurmwrite.het.cancelPart");
        }
        return first && api.versionInUse() == 38
                ? Message.of("slurmwrite.het.holdAll")
                : Message.of("slurmwrite.het.holdPart");
    }

    private JobNow read(Target target) throws SourceException {
        return JobNow.read(api, clock, target.as(Task.class), target.origin());
    }

    private static Message unchanged(Task job) {
        return Message.of("slurmwrite.unchanged", requireNonNullElse(job.rawState(), "?"));
    }
}
