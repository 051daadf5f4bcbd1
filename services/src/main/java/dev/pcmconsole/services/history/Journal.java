package dev.pcmconsole.services.history;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.codec.MessageJson;
import dev.pcmconsole.services.codec.MomentWriter;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What the history's journal holds: which times, and where the changes are. Every call does I/O. */
public final class Journal {
    private static final long ENOUGH_FREE_BYTES = 16L << 20;

    private final Database database;
    private final MessageJson.Check check;
    /** For each segment in which reading has met damage, the first chunk that is lost. */
    private final Map<Long, Integer> damaged = new ConcurrentHashMap<>();

    Journal(Database database, MessageJson.Check check) {
        this.database = database;
        this.check = check;
    }

    /** Where the journal ends. Its time also moves on while nothing changes, and the rest only with a new moment. */
    public record End(Instant time, long chunk, long bytes) {
        public boolean hasSameMomentAs(End other) {
            return chunk == other.chunk && bytes == other.bytes;
        }
    }

    public Optional<End> end() throws HistoryException {
        return database.use(JournalTable::end);
    }

    public JournalReader reader() {
        return new JournalReader(this, database, check);
    }

    /** It has no marks, and its notes tell only of the journal itself. */
    public JournalExtent extent() throws HistoryException {
        List<JournalTable.Head> all = database.use(JournalTable::all);
        List<JournalTable.Head> good = all.stream().filter(this::isReadable).toList();
        List<Message> notes = new ArrayList<>();
        for (int i = good.size() - 1; i > 0 && notes.isEmpty(); i--) {
            Instant before = good.get(i - 1).span().to();
            if (good.get(i).span().from().isBefore(before)) {
                notes.add(Message.of(
                        "replay.clockWentBack", before, good.get(i).span().from()));
            }
        }
        if (all.stream().anyMatch(chunk -> chunk.format() != MomentWriter.VERSION)) {
            notes.add(Message.of("replay.otherFormat"));
        }
        if (all.stream().anyMatch(this::isDamaged)) {
            notes.add(Message.of("replay.partlyDamaged"));
        }
        return new JournalExtent(
                Span.joined(good.stream().map(this::readableSpan).toList()),
                Span.joined(good.stream()
                        .filter(JournalTable.Head::failing)
                        .map(JournalTable.Head::span)
                        .toList()),
                List.of(),
                notes);
    }

    /** The first time after this one, or the last before it, at which a row or a source came, went or changed its state. */
    public Optional<Instant> change(Instant from, boolean forward) throws HistoryException {
        for (JournalTable.Head chunk : database.use(sql -> JournalTable.withChanges(sql, from, forward))) {
            if (!isReadable(chunk)) {
                continue;
            }
            try {
                Stream<Instant> times = JournalChunk.samplesOf(
                                database.use(sql -> JournalTable.samples(sql, chunk.segment(), chunk.part())))
                        .stream()
                        .filter(entry -> entry.changed)
                        .map(entry -> entry.time);
                Optional<Instant> found = forward
                        ? times.filter(from::isBefore).findFirst()
                        : times.filter(from::isAfter).max(Comparator.naturalOrder());
                if (found.isPresent()) {
                    return found;
                }
            } catch (IOException e) {
                markDamaged(chunk.segment(), chunk.part());
            }
        }
        return Optional.empty();
    }

    /**
     * After a write has failed on a full disk, gives up the oldest segment, whose pages later writes then reuse. With
     * enough free pages already, more would not help, and the journal stays. So does the newest segment, since the moments
     * that wait to be written are of no use without it.
     */
    void giveWay(HistoryException failure) {
        try {
            if (failure.reason().equals(Message.of("history.diskFull"))) {
                database.use(
                        sql -> sql.number("PRAGMA freelist_count") * sql.number("PRAGMA page_size") < ENOUGH_FREE_BYTES
                                && sql.number("SELECT count(DISTINCT segment) FROM journal") > 1
                                && JournalTable.dropOldest(sql, JournalTable.END_OF_TIME));
            }
        } catch (HistoryException stillFull) {
            // The first failure is reported, and the next write tries again.
        }
    }

    JournalTable.Head chunkAt(Instant time) throws HistoryException {
        Optional<JournalTable.Head> chunk = holding(time).filter(this::isReadable);
        if (chunk.isEmpty()) {
            throw unrecorded(time);
        }
        return chunk.get();
    }

    void markDamaged(long segment, int part) {
        damaged.merge(segment, part, Math::min);
    }

    HistoryException unrecorded(Instant time) throws HistoryException {
        Message unusable = database.store().problem().orElse(null);
        JournalExtent extent = extent();
        if (extent.recorded().isEmpty() && unusable != null) {
            return new HistoryException(unusable, null);
        }
        Message cause = holding(time)
                .map(chunk ->
                        isDamaged(chunk) ? Message.of("replay.damagedAt", time) : Message.of("replay.otherFormat"))
                .orElse(Message.of("replay.nothingAt", time));
        Instant before = extent.atOrBefore(time).orElse(null);
        Instant after = extent.atOrAfter(time).orElse(null);
        return HistoryException.unrecorded(
                before != null && after != null
                        ? Message.of("replay.nearestTwo", cause, before, after)
                        : before != null || after != null
                                ? Message.of("replay.nearest", cause, requireNonNullElse(before, after))
                                : Message.of("replay.noJournal", cause));
    }

    private Optional<JournalTable.Head> holding(Instant time) throws HistoryException {
        return database.use(sql -> JournalTable.at(sql, time));
    }

    /** A chunk's last instant is the first of the next one, and so is lost with that. */
    private Span readableSpan(JournalTable.Head chunk) {
        Span span = chunk.span();
        return damaged.getOrDefault(chunk.segment(), -1) == chunk.part() + 1
                        && !span.length().isZero()
                ? new Span(span.from(), span.to().minusMillis(1))
                : span;
    }

    private boolean isReadable(JournalTable.Head chunk) {
        return chunk.format() == MomentWriter.VERSION && !isDamaged(chunk);
    }

    private boolean isDamaged(JournalTable.Head chunk) {
        return chunk.part() >= damaged.getOrDefault(chunk.segment(), Integer.MAX_VALUE);
    }
}
