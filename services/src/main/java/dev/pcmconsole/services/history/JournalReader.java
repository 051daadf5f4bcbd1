package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.codec.MessageJson;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.codec.SampleReader;
import dev.pcmconsole.services.system.BoundedExecutor;
import dev.pcmconsole.services.system.Threads;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads moments from the journal. It keeps its place, so that a later moment nearby costs only the changes between. */
public final class JournalReader {
    private static final Logger LOG = LoggerFactory.getLogger(JournalReader.class);
    private static final int SEGMENTS_AT_ONCE = 2;

    /** {@code allSamples} is false if some GPU samples of the hour before it are damaged, or no longer kept. */
    public record Found(Moment moment, boolean allSamples) {}

    private final Journal journal;
    private final Database database;
    private final MessageJson.Check check;
    private @Nullable JournalCursor cursor;
    private Map<Long, SampleReader> earlier = Map.of();

    JournalReader(Journal journal, Database database, MessageJson.Check check) {
        this.journal = journal;
        this.database = database;
        this.check = check;
    }

    /** What was known at that time. If nothing was, the failure names the nearest recorded times. */
    public synchronized Found read(Instant time) throws HistoryException {
        JournalTable.Head chunk = journal.chunkAt(time);
        JournalCursor at = cursor != null && cursor.canReach(chunk, time)
                ? cursor
                : new JournalCursor(database, chunk.segment(), check);
        cursor = null;
        try {
            at.advance(chunk.part(), time);
            FutureTask<Map<Long, SampleReader>> samples = new FutureTask<>(() -> {
                at.applySamples();
                return samplesOf(at.samples.earlierSegments());
            });
            Threads.named("replay").newThread(samples).start();
            try {
                at.applyReadings();
            } finally {
                earlier = outcomeOf(samples);
            }
            Moment moment = at.moment(earlier);
            cursor = at;
            return new Found(moment, at.samples.isWhole(earlier));
        } catch (JournalCursor.Damage e) {
            LOG.warn("The journal is damaged near {}", time, e.getCause());
            journal.markDamaged(chunk.segment(), e.part);
            throw journal.unrecorded(time);
        }
    }

    private static <T> T outcomeOf(FutureTask<T> work) throws HistoryException, JournalCursor.Damage {
        try {
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new HistoryException(Message.of("history.failed", e.getClass().getSimpleName()), e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof JournalCursor.Damage damage) {
                throw damage;
            }
            if (e.getCause() instanceof HistoryException failure) {
                throw failure;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    /** The GPU samples of earlier segments. */
    private Map<Long, SampleReader> samplesOf(Set<Long> segments) throws HistoryException {
        Map<Long, SampleReader> all = new HashMap<>(earlier);
        all.keySet().retainAll(segments);
        Map<Long, List<byte[]>> missing = new HashMap<>();
        for (long segment : segments) {
            if (!all.containsKey(segment)) {
                all.put(segment, new SampleReader(segment, check));
                missing.put(segment, database.use(sql -> {
                    List<byte[]> chunks = new ArrayList<>();
                    for (int parts = JournalTable.ofSegment(sql, segment).size(); chunks.size() < parts; ) {
                        chunks.add(JournalTable.samples(sql, segment, chunks.size()));
                    }
                    return chunks;
                }));
            }
        }
        BoundedExecutor.forEach(
                "replay",
                SEGMENTS_AT_ONCE,
                List.copyOf(missing.entrySet()),
                one -> decode(requireNonNull(all.get(one.getKey())), one.getValue()));
        return all;
    }

    private static void decode(SampleReader samples, List<byte[]> chunks) {
        try {
            for (byte[] chunk : chunks) {
                for (JournalChunk.Entry entry : JournalChunk.samplesOf(chunk)) {
                    samples.apply(entry.bytes);
                }
            }
        } catch (IOException e) {
            LOG.warn("Some GPU samples in the journal are damaged", e);
        }
    }
}
