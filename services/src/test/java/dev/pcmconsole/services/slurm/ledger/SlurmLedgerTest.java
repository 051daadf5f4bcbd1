package dev.pcmconsole.services.slurm.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The windows in which a period is read, on a slurmdbd that is a list of end times. */
class SlurmLedgerTest {
    private static final long NOW = 1_800_000_000;

    private static final class Database implements AccountedJobs {
        final long[] ends;
        final List<Integer> repliesWithSteps = new ArrayList<>();
        long widest = Long.MAX_VALUE;
        SourceException failure;
        int calls;

        Database(LongStream ends) {
            this.ends = ends.toArray();
        }

        @Override
        public boolean recordsGpus() {
            return true;
        }

        @Override
        public void read(Selection selection, RecordSink sink) throws SourceException {
            calls++;
            Span window = selection.window();
            if (failure != null) {
                throw failure;
            }
            if (window.length().toSeconds() > widest) {
                throw new AccountingFailure(AccountingFailure.Kind.TOO_WIDE);
            }
            int count = 0;
            for (int i = 0; i < ends.length; i++) {
                if (ends[i] >= window.from().getEpochSecond()
                        && ends[i] <= window.to().getEpochSecond()) {
                    count++;
                    ObjectNode job =
                            Json.MAPPER.createObjectNode().put("job_id", i + 1).put("nodes", "n1");
                    job.putObject("state").put("current", "COMPLETED");
                    job.putObject("time").put("submission", 5).put("start", 6).put("end", ends[i]);
                    if (selection.withSteps()) {
                        job.putArray("steps").addObject();
                    }
                    sink.take(job);
                }
            }
            if (selection.withSteps()) {
                repliesWithSteps.add(count);
            }
        }

        @Override
        public void read(String id, boolean withSteps, RecordSink sink) throws SourceException {
            read(new Selection(new Span(Instant.EPOCH, Instant.ofEpochSecond(NOW)), OUTCOMES, null, withSteps), sink);
        }

        @Override
        public boolean mayHideJobs(Set<String> owners) {
            return false;
        }

        Accounting.Ledger ledger() throws SourceException {
            return SlurmLedger.open("site", this, new ReentrantLock()).orElseThrow();
        }
    }

    private static List<Task> all(Accounting.Ledger ledger, long seconds) throws SourceException {
        Span period = new Span(Instant.ofEpochSecond(NOW - seconds), Instant.ofEpochSecond(NOW));
        Accounting.Walk walk = ledger.ended(period, Accounting.Purpose.LIST, null);
        List<Task> tasks = new ArrayList<>();
        for (Optional<Accounting.Page> page = walk.next(); page.isPresent(); page = walk.next()) {
            tasks.addAll(page.get().tasks());
        }
        return tasks;
    }

    @Property(tries = 40, seed = "16")
    void everyJobOfThePeriodComesOnceNewestFirstWhateverWindowTheSiteAllows(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 200_000) int seconds,
            @ForAll @IntRange(min = 600, max = 90_000) int widest)
            throws SourceException {
        // Multiples of the first window fall on the borders.
        Database database = new Database(LongStream.concat(
                new Random(seed).longs(60, NOW - seconds - 50, NOW + 50),
                LongStream.of(NOW, NOW - seconds, NOW - seconds - 1, NOW - 899, NOW - 900, NOW - 901, NOW - 4500)));
        database.widest = widest;

        List<Task> tasks = all(database.ledger(), seconds);

        assertThat(tasks.stream().map(task -> task.ended().getEpochSecond()))
                .containsExactlyElementsOf(LongStream.of(database.ends)
                        .filter(end -> end >= NOW - seconds && end <= NOW)
                        .boxed()
                        .sorted(Comparator.reverseOrder())
                        .toList());
        assertThat(tasks).allMatch(task -> task.measured() != null);
    }

    @Test
    void stepsAreAskedForInSmallRepliesAndOnlyForTheNewestJobs() throws SourceException {
        Database database =
                new Database(LongStream.range(0, Measuring.MOST_RUNS + 3000).map(age -> NOW - age));
        Accounting.Ledger ledger = database.ledger();

        List<Task> tasks = all(ledger, 86_400);

        assertThat(tasks).hasSameSizeAs(database.ends);
        assertThat(database.repliesWithSteps).allMatch(jobs -> jobs <= 1001);
        assertThat(tasks.get(Measuring.MOST_RUNS - 1).measured()).isNotNull();
        assertThat(tasks.get(tasks.size() - 1).measured()).isNull();
        assertThat(ledger.notes()).extracting(Message::key).containsExactly("accounting.measuredNewest");
    }

    @Test
    void aSilentServerGetsThreeTriesAStoppedOneGetsOneAndAnOddIdNone() throws SourceException {
        Database database = new Database(LongStream.empty());
        database.failure = SourceException.unreachable(Message.of("source.silent"));
        assertThatThrownBy(() -> all(database.ledger(), 86_400)).isSameAs(database.failure);
        assertThat(database.calls).isEqualTo(3);

        database.failure = new AccountingFailure(AccountingFailure.Kind.STOPPED);
        assertThatThrownBy(() -> all(database.ledger(), 86_400)).isSameAs(database.failure);
        assertThat(database.ledger().runs("1,2")).isEmpty();
        assertThat(database.calls).isEqualTo(4);
    }

    @Test
    void anIdBringsStepsOnlyIfItIsOfOneTask() throws SourceException {
        Database array = new Database(LongStream.of(NOW, NOW));
        assertThat(array.ledger().runs("1")).hasSize(2);
        assertThat(array.repliesWithSteps).isEmpty();
        assertThat(new Database(LongStream.of(NOW)).ledger().runs("1").get(0).steps())
                .hasSize(1);
    }
}
