package dev.pcmconsole.services.slurm.writes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.SubmitHpcBuilder;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.slurm.rows.JobComment;
import dev.pcmconsole.services.slurm.rows.RecordList;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import java.lang.ref.WeakReference;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Collectors;

/** Submits a batch job. Its comment gets a random id, by which the job is found if the answer to the submit is lost. */
final class SubmitJob implements Capability<SubmitHpc> {
    /** Slurm's default MinJobAge: after it, the job may have run and been forgotten. */
    private static final Duration REMEMBERED = Duration.ofMinutes(5);

    private static final int MOST_MARKS = 100;
    /** Slurm keeps the tasks per node in 16 bits, and would wrap a larger number around. */
    private static final long MOST_CORES = 65_533;

    /** With these, sbatch does not answer at once with the id of a job on this cluster. */
    private static final String GIVES_NO_JOB_ID = "wait|tes?t?(-o.*)?|clusters?";

    private final Transport transport;
    private final Clock clock;
    private final Deque<Mark> marks = new ConcurrentLinkedDeque<>();

    /** The comment that went with one order. It does not keep the order, and so its script, in memory. */
    private record Mark(WeakReference<SubmitHpc> order, String comment) {}

    SubmitJob(Transport transport, Clock clock) {
        this.transport = transport;
        this.clock = clock;
    }

    @Override
    public Class<SubmitHpc> type() {
        return SubmitHpc.class;
    }

    @Override
    public Result send(SubmitHpc order, Target target) throws SourceException {
        // slurmrestd accepts such a script, and the job then fails on its node.
        if (!order.script().startsWith("#!")) {
            throw SourceException.error(Message.of("slurmwrite.noInterpreter"));
        }
        if (requireNonNullElse(order.coresPerNode(), 0L) > MOST_CORES) {
            throw SourceException.error(Message.of("slurmwrite.tooManyCores", MOST_CORES));
        }
        Map<String, String> own = BatchOptions.of(order.script());
        for (String option : own.keySet()) {
            if (option.matches(GIVES_NO_JOB_ID)) {
                throw SourceException.error(Message.of("slurmwrite.badOption", "--" + option));
            }
        }
        Transport.Submitted job = transport.submit(
                SubmitHpcBuilder.builder(order)
                        .script(order.script().replace("\r\n", "\n"))
                        .build(),
                (own.getOrDefault("comment", "") + " " + mark(order)).strip());
        return submitted(job.jobId(), job.remarks(), target);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Two equal orders are two jobs.
    public Optional<Result> check(SubmitHpc order, Target target, Instant sent) throws SourceException {
        Set<String> comments = marks.stream()
                .filter(mark -> mark.order().get() == order)
                .map(Mark::comment)
                .collect(Collectors.toSet());
        if (comments.isEmpty()) {
            return Optional.empty();
        }
        Duration age = Duration.between(sent, clock.instant());
        RecordList<JobComment> jobs = JobComment.list();
        transport.readAll(jobs);
        Optional<JobComment> found = jobs.rows().stream()
                .filter(job -> comments.stream().anyMatch(job.comment()::contains))
                .findFirst();
        if (found.isPresent()) {
            return Optional.of(submitted(found.get().id(), "", target));
        }
        if (jobs.problem().isPresent() || age.compareTo(REMEMBERED) >= 0) {
            return Optional.empty();
        }
        return Optional.of(
                age.compareTo(transport.submitInTransit()) < 0
                        ? Result.of(Outcome.UNKNOWN, Message.of("slurmwrite.notListedYet", transport.submitInTransit()))
                        : Result.of(Outcome.FAILED, Message.of("slurmwrite.notListed")));
    }

    private String mark(SubmitHpc order) {
        String comment = "pcm-console:" + UUID.randomUUID();
        marks.add(new Mark(new WeakReference<>(order), comment));
        if (marks.size() > MOST_MARKS) {
            marks.poll();
        }
        return comment;
    }

    private static Result submitted(String id, String remarks, Target target) {
        ParticipantRef place = target.participant();
        String where = place == null || place.name().contains("\"") ? "" : " participant:\"" + place.name() + "\"";
        return Result.done(
                        remarks.isEmpty()
                                ? Message.of("slurmwrite.submitted", id)
                                : Message.of("slurmwrite.submittedWith", id, remarks))
                .linkedTo(Link.toRows(RowKind.TASKS, "id:" + id + where));
    }
}
