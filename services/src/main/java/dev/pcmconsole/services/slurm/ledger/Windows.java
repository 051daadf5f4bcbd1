package dev.pcmconsole.services.slurm.ledger;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Walks back through a period in windows of end time. slurmdbd has no paging and builds each reply whole, so a window
 * is sized by how full the last one was.
 */
final class Windows implements Accounting.Walk {
    private static final long FIRST_SECONDS = 5 * 60;
    private static final long SHORTEST_SECONDS = 60;

    /** A quiet stretch says nothing of the days before it. */
    private static final long LONGEST_SECONDS = 24 * 3600;

    private static final int JOBS_WANTED = 4000;
    private static final int MOST_GROWTH = 4;

    /** Each costs a whole timeout, and a server that has stopped answers no smaller window either. */
    private static final int MOST_TIMEOUTS = 3;

    private static final Set<String> TOO_MUCH = Set.of(
            "source.silent",
            "source.tooSlow",
            "source.tooLarge",
            "source.tooManyRecords",
            "source.noRoom",
            "ssh.timedOut");

    /** Gives at least the runs that ended in the window. */
    interface Reader {
        List<Task> endedIn(Span window) throws SourceException;
    }

    private final Reader reader;
    private final long first;
    private long last;
    private long length = FIRST_SECONDS;
    private long longest = LONGEST_SECONDS;
    private int timeouts;

    Windows(Span period, Reader reader) {
        this.reader = reader;
        // Slurm takes 0 for no time.
        first = Math.max(2, period.from().getEpochSecond());
        last = period.to().getEpochSecond();
    }

    @Override
    public Optional<Accounting.Page> next() throws SourceException {
        if (last < first) {
            return Optional.empty();
        }
        long from = Math.max(first, last - length + 1);
        List<Task> runs;
        try {
            // One second more, since Slurm reads a window of no length in another way.
            runs = reader.endedIn(new Span(Instant.ofEpochSecond(from - 1), Instant.ofEpochSecond(last)));
        } catch (SourceException failure) {
            narrow(failure, last - from + 1);
            return Optional.of(new Accounting.Page(List.of(), Instant.ofEpochSecond(last)));
        }
        List<Task> inside = runs.stream()
                .filter(run -> run.ended() != null && endOf(run) >= from && endOf(run) <= last)
                .sorted(Comparator.comparingLong(Windows::endOf).reversed())
                .toList();
        last = from - 1;
        long fitting = Math.min(length * MOST_GROWTH, length * JOBS_WANTED / Math.max(1, inside.size()));
        length = Math.min(longest, Math.max(SHORTEST_SECONDS, fitting));
        return Optional.of(new Accounting.Page(inside, Instant.ofEpochSecond(from)));
    }

    static long endOf(Task run) {
        return requireNonNull(run.ended()).getEpochSecond();
    }

    /** Halves the windows from now on, or throws the failure if that cannot help. */
    private void narrow(SourceException failure, long tried) throws SourceException {
        boolean tooWide =
                failure instanceof AccountingFailure refusal && refusal.kind() == AccountingFailure.Kind.TOO_WIDE;
        boolean tooMuch = TOO_MUCH.contains(failure.reason().key()) && ++timeouts < MOST_TIMEOUTS;
        if (tried <= SHORTEST_SECONDS || !(tooWide || tooMuch)) {
            throw failure;
        }
        longest = Math.max(SHORTEST_SECONDS, tried / 2);
        length = longest;
    }
}
