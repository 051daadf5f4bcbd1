package dev.pcmconsole.services.slurm.ledger;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.services.slurm.rows.AccountedRuns;
import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a cluster's accounting. */
public final class SlurmLedger implements Accounting.Ledger {
    private static final Pattern JOB_ID = Pattern.compile("[1-9]\\d{0,8}(_\\d{1,9})?");

    private final String source;
    private final AccountedJobs jobs;
    private final Lock turn;
    private final boolean recordsGpus;
    private final Skipped skipped = new Skipped("jobs");
    private final Set<String> owners = new HashSet<>();
    private final Measuring measuring = new Measuring(this::readAgain);

    private SlurmLedger(String source, AccountedJobs jobs, Lock turn, boolean recordsGpus) {
        this.source = source;
        this.jobs = jobs;
        this.turn = turn;
        this.recordsGpus = recordsGpus;
    }

    /** All readings of a source share {@code turn}, so that the server builds one list at a time. */
    public static Optional<Accounting.Ledger> open(String source, AccountedJobs jobs, Lock turn)
            throws SourceException {
        try {
            return Optional.of(new SlurmLedger(source, jobs, turn, jobs.recordsGpus()));
        } catch (AccountingFailure failure) {
            if (failure.kind() == AccountingFailure.Kind.ABSENT) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    @Override
    public boolean recordsGpus() {
        return recordsGpus;
    }

    @Override
    public Accounting.Walk ended(Span period, Accounting.Purpose purpose, @Nullable String node) {
        boolean everyRun = purpose == Accounting.Purpose.USAGE;
        List<String> states = everyRun
                ? Stream.concat(AccountedJobs.OUTCOMES.stream(), AccountedJobs.CONTINUED.stream())
                        .toList()
                : AccountedJobs.OUTCOMES;
        Accounting.Walk windows = new Windows(
                period,
                window -> read(new AccountedJobs.Selection(window, states, node, false), skipped).stream()
                        .filter(run -> everyRun || run.state().finished())
                        .toList());
        return purpose == Accounting.Purpose.OUTCOMES ? windows : measuring.of(windows);
    }

    @Override
    public List<Task> runningAt(Instant time) throws SourceException {
        Span moment = new Span(time.minusSeconds(1), time);
        return read(new AccountedJobs.Selection(moment, AccountedJobs.HOLDING, null, false), skipped).stream()
                .filter(run -> run.started() != null
                        && (run.ended() == null || run.ended().isAfter(time)))
                .toList();
    }

    @Override
    public List<TaskRun> runs(String id) throws SourceException {
        if (!JOB_ID.matcher(id).matches()) {
            return List.of();
        }
        boolean arrayTask = id.contains("_");
        List<TaskRun> runs = read(sink -> jobs.read(id, arrayTask, sink), skipped);
        // The steps of a whole array have no bound.
        if (!arrayTask && runs.stream().map(run -> run.task().id()).distinct().count() == 1) {
            runs = read(sink -> jobs.read(id, true, sink), new Skipped("jobs"));
        }
        return runs.stream()
                .sorted(Comparator.comparing(run -> requireNonNull(run.task().submitted())))
                .toList();
    }

    @Override
    public boolean mayHideJobs() throws SourceException {
        return jobs.mayHideJobs(owners);
    }

    @Override
    public List<Message> notes() {
        return measuring.note().stream().toList();
    }

    @Override
    public Optional<Message> problem() {
        return skipped.problem();
    }

    /** Its malformed records were counted when they were first read. */
    private List<Task> readAgain(Span window) throws SourceException {
        return read(new AccountedJobs.Selection(window, AccountedJobs.OUTCOMES, null, true), new Skipped("jobs"));
    }

    private List<Task> read(AccountedJobs.Selection selection, Skipped malformed) throws SourceException {
        return read(sink -> jobs.read(selection, sink), malformed).stream()
                .map(TaskRun::task)
                .toList();
    }

    private interface Call {
        void fill(AccountedRuns sink) throws SourceException;
    }

    private List<TaskRun> read(Call call, Skipped malformed) throws SourceException {
        AccountedRuns sink = new AccountedRuns(source, recordsGpus, malformed);
        turn.lock();
        try {
            call.fill(sink);
        } finally {
            turn.unlock();
        }
        List<TaskRun> runs = sink.runs();
        runs.forEach(run -> owners.add(String.valueOf(run.task().user())));
        return runs;
    }
}
