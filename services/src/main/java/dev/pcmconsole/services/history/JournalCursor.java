package dev.pcmconsole.services.history;

import dev.pcmconsole.services.codec.MessageJson;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.codec.MomentReader;
import dev.pcmconsole.services.codec.SampleReader;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** A position in one segment of the journal. It moves forward by applying the changes that follow. */
final class JournalCursor {
    /** The chunk with this number cannot be read, and so neither can the rest of its segment. */
    static final class Damage extends Exception {
        private static final long serialVersionUID = 1;
        final int part;

        Damage(int part, Throwable cause) {
            super(cause);
            this.part = part;
        }
    }

    private static final class Unapplied {
        final int part;
        final byte[] bytes;

        Unapplied(int part, byte[] bytes) {
            this.part = part;
            this.bytes = bytes;
        }
    }

    final long segment;
    final SampleReader samples;
    private final Database database;
    private final MomentReader readings;
    private final Deque<Unapplied> nextSamples = new ArrayDeque<>();
    private final Deque<Unapplied> nextReadings = new ArrayDeque<>();
    private int part;
    private int entry;
    private Instant time = Instant.MIN;

    JournalCursor(Database database, long segment, MessageJson.Check check) {
        this.database = database;
        this.segment = segment;
        samples = new SampleReader(segment, check);
        readings = new MomentReader(check);
    }

    boolean canReach(JournalTable.Head chunk, Instant wanted) {
        return segment == chunk.segment() && part <= chunk.part() && !time.isAfter(wanted);
    }

    /** Fetches the changes up to a time. Their samples and their readings can then be applied side by side. */
    void advance(int lastPart, Instant wanted) throws HistoryException, Damage {
        try {
            for (; ; part++, entry = 0) {
                List<JournalChunk.Entry> entries =
                        JournalChunk.samplesOf(database.use(sql -> JournalTable.samples(sql, segment, part)));
                // A chunk only grows, so these are at least as many.
                List<byte[]> changes =
                        JournalChunk.readingsOf(database.use(sql -> JournalTable.readings(sql, segment, part)));
                for (; entry < entries.size() && !entries.get(entry).time.isAfter(wanted); entry++) {
                    nextSamples.add(new Unapplied(part, entries.get(entry).bytes));
                    nextReadings.add(new Unapplied(part, changes.get(entry)));
                    time = entries.get(entry).time;
                }
                if (part == lastPart) {
                    return;
                }
            }
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new Damage(part, e);
        }
    }

    void applySamples() throws Damage {
        applyAll(nextSamples, samples::apply);
    }

    void applyReadings() throws Damage {
        applyAll(nextReadings, readings::apply);
        try {
            readings.build();
        } catch (IOException e) {
            throw new Damage(part, e);
        }
    }

    Moment moment(Map<Long, SampleReader> earlier) throws Damage {
        try {
            return readings.current(samples, earlier);
        } catch (IOException e) {
            throw new Damage(part, e);
        }
    }

    private interface Decoder {
        void apply(byte[] entry) throws IOException;
    }

    private static void applyAll(Deque<Unapplied> entries, Decoder decoder) throws Damage {
        while (!entries.isEmpty()) {
            Unapplied next = entries.remove();
            try {
                decoder.apply(next.bytes);
            } catch (IOException | IndexOutOfBoundsException e) {
                throw new Damage(next.part, e);
            }
        }
    }
}
