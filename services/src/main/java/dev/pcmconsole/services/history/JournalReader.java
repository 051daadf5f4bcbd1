package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNull;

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
import java.util.concurrent.CompletableFuture;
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
            CompletableFuture<Map<Long, SampleReader>> others = samplesOf(at.samples.earlierSegments());
            Moment moment = at.moment(others::join);
            earlier = others.join();
            cursor = at;
            return new Found(moment, at.samples.isWhole(earlier));
        } catch (JournalCursor.Damage e) {
            LOG.warn("The journal is damaged near {}", time, e.getCause());
            journal.markDamaged(chunk.segment(), e.part);
            throw journal.unrecorded(time);
        }
    }

    /** The GPU samples of earlier segments, which are decoded while the caller goes on. */
    private CompletableFuture<Map<Long, SampleReader>> samplesOf(Set<Long> segments) throws HistoryException {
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
        if (missing.isEmpty()) {
            return CompletableFuture.completedFuture(all);
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    BoundedExecutor.forEach(
                            "replay",
                            SEGMENTS_AT_ONCE,
                            List.copyOf(missing.entrySet()),
                            one -> decode(requireNonNull(all.get(one.getKey())), one.getValue()));
                    return all;
                },
                work -> Threads.named("replay").newThread(work).start());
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
