package dev.pcmconsole.services.history;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Comparison;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.codec.MomentWriter;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.store.Lease;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps each moment that it is given in the history's journal, within the bounds of age and size. */
public final class JournalWriter {
    private static final Logger LOG = LoggerFactory.getLogger(JournalWriter.class);
    private static final Duration KEYFRAME_EVERY = Duration.ofMinutes(30);
    /** A jump applies all changes since the keyframe, so a busy federation gets keyframes sooner. */
    private static final long MOST_CHANGE_BYTES = 8L << 20;
    /** About as many tasks as fill those bytes. */
    private static final int MANY_TASKS = 40_000;

    /** A longer silence, as when a laptop sleeps, is a gap. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    /** A clock that is corrected by less than this counts as standing still. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

    private static final Duration WAIT_FOR_ROOM = Duration.ofMinutes(10);
    private static final long MOST_UNWRITTEN_BYTES = 96L << 20;

    private final History history;
    private final long term;
    private final Set<JournalChunk> unwritten = new LinkedHashSet<>();
    private MomentWriter encoder = new MomentWriter();
    /** Numbers begin at random, so that those of different runs do not meet. */
    private long segment = new SplittableRandom().nextLong(1L << 52);

    private @Nullable JournalChunk open;
    private Instant segmentStart = Instant.EPOCH;
    private long bytesLeft;
    private long fingerprint;
    private int tasks;
    private @Nullable Instant crowdedOut;
    private @Nullable Duration prunedTo;
    private volatile @Nullable Message failure;

    /** In a team, it writes only in the term of the lead in which it is made. */
    public JournalWriter(History history) {
        this.history = history;
        term = termOf(history);
    }

    /** Whether another console has led since it was made. What it still holds is then of no use. */
    public boolean isOutdated() {
        return term != termOf(history);
    }

    private static long termOf(History history) {
        return history.lease().map(Lease::term).orElse(Lease.NONE);
    }

    /** Why the last moment is not on the disk. */
    public Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    /** {@code fleet} is the moment's. An unchanged moment only extends the recorded time. */
    public synchronized void write(Moment moment, Fleet fleet, Instant now, Operations.Retention wanted) {
        Operations.Retention retention = history.database.bounded(wanted);
        if (crowdedOut != null && Duration.between(crowdedOut, now).abs().compareTo(WAIT_FOR_ROOM) < 0) {
            return;
        }
        Message before = failure;
        try {
            if (retention.replay().isZero()) {
                startOver();
            } else {
                add(moment, fleet, now.truncatedTo(ChronoUnit.MILLIS));
            }
            failure = store(now, retention) ? null : Message.of("replay.noRoom");
        } catch (HistoryException e) {
            failure = Message.of("replay.unwritten", e.reason());
            history.journal().giveWay(e);
            if (unwritten.stream().mapToLong(JournalChunk::size).sum() > MOST_UNWRITTEN_BYTES) {
                startOver();
            }
        } catch (RuntimeException | Error e) {
            // The encoder may have taken in a moment that no chunk has.
            startOver();
            throw e;
        }
        if (before != null && failure == null) {
            LOG.info("The journal is written again");
        }
    }

    private void add(Moment moment, Fleet fleet, Instant now) {
        JournalChunk chunk = open;
        if (chunk != null && now.isBefore(chunk.finish.minus(CLOCK_SLACK))) {
            LOG.warn(
                    "The clock went back from {} to {}. Replay shows the later recording of that time",
                    chunk.finish,
                    now);
            chunk = null;
        } else if (chunk != null && now.isAfter(chunk.finish.plus(LONGEST_PAUSE))) {
            chunk = null;
        }
        Instant time = chunk == null || now.isAfter(chunk.finish) ? now : chunk.finish;
        if (chunk != null) {
            chunk.finish = time;
            unwritten.add(chunk);
        }
        // As a change, so many new tasks would use up the segment, and be written again in the keyframe after it.
        boolean muchLarger = fleet.tasks().size() - tasks > Math.max(tasks, MANY_TASKS);
        tasks = fleet.tasks().size();
        boolean keyframe =
                chunk == null || muchLarger || bytesLeft <= 0 || !time.isBefore(segmentStart.plus(KEYFRAME_EVERY));
        if (keyframe) {
            encoder.beginSegment(++segment);
            segmentStart = time;
            prunedTo = null;
        }
        MomentWriter.Bytes bytes = encoder.write(moment).orElse(null);
        if (bytes == null) {
            return;
        }
        long states = Comparison.fingerprint(fleet);
        boolean changed = chunk == null || states != fingerprint;
        boolean failing = fleet.sources().stream()
                .map(SourceStatus::state)
                .anyMatch(state -> !state.answering() && state != SourceState.LOADING);
        if (chunk == null || keyframe || chunk.isFull() || chunk.failing != failing) {
            Optional.ofNullable(chunk).ifPresent(JournalChunk::complete);
            chunk = new JournalChunk(segment, chunk == null || keyframe ? 0 : chunk.part + 1, time, failing);
        }
        chunk.add(time, changed, bytes);
        bytesLeft = keyframe ? Math.max(MOST_CHANGE_BYTES, bytes.readings.size()) : bytesLeft - bytes.readings.size();
        fingerprint = states;
        open = chunk;
        unwritten.add(chunk);
    }

    /** Returns false if the rest of the history leaves no room even for the newest segment. */
    private boolean store(Instant now, Operations.Retention retention) throws HistoryException {
        if (unwritten.isEmpty() && retention.replay().equals(prunedTo)) {
            return true;
        }
        // Compressing a keyframe is slow, and must not keep the views from the database.
        unwritten.forEach(JournalChunk::pack);
        boolean kept = history.database.use(sql -> history.database.asLeader(sql, term, inside -> {
            if (!retention.replay().equals(prunedTo)) {
                JournalTable.dropBefore(
                        inside, retention.replay().isZero() ? JournalTable.END_OF_TIME : now.minus(retention.replay()));
            }
            if (unwritten.isEmpty()) {
                return true;
            }
            // A file never shrinks, so the room is made first.
            long packed = unwritten.stream()
                    .mapToLong(chunk -> (long) chunk.packedSamples().length + chunk.packedReadings().length)
                    .sum();
            boolean fits = history.database.makeRoom(inside, retention.bytes() - packed, now);
            if (fits) {
                JournalTable.write(inside, unwritten);
            }
            boolean whole = fits && JournalTable.hasKeyframe(inside, segment);
            if (!whole) {
                JournalTable.drop(inside, segment);
            }
            return whole;
        }));
        prunedTo = retention.replay();
        unwritten.clear();
        crowdedOut = kept ? null : now;
        if (!kept) {
            startOver();
        }
        return kept;
    }

    private void startOver() {
        encoder = new MomentWriter();
        open = null;
        unwritten.clear();
    }
}
