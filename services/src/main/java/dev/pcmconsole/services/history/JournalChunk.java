package dev.pcmconsole.services.history;

import dev.pcmconsole.services.codec.MomentWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import okio.Buffer;
import okio.DeflaterSink;
import okio.Sink;
import org.jspecify.annotations.Nullable;

/**
 * Some successive moments, which make one row of the journal. The newest chunk is written again as it grows, since a row
 * for each moment would neither compress nor fill SQLite's pages.
 */
final class JournalChunk {
    private static final int FULL_BYTES = 192 * 1024;

    /** With the samples stand a moment's time, and whether a row changed its state in it. */
    static final class Entry {
        final Instant time;
        final boolean changed;
        final byte[] bytes;

        private Entry(Instant time, boolean changed, byte[] bytes) {
            this.time = time;
            this.changed = changed;
            this.bytes = bytes;
        }
    }

    final long segment;
    final int part;
    final Instant start;
    final boolean failing;
    Instant finish;
    boolean changed;
    private final Buffer samples = new Buffer();
    private final Buffer readings = new Buffer();
    private int level = Deflater.BEST_SPEED;
    private long size;
    private boolean complete;
    private byte @Nullable [] packedSamples;
    private byte @Nullable [] packedReadings;

    /** {@code failing} says that some source is failing all through it. */
    JournalChunk(long segment, int part, Instant start, boolean failing) {
        this.segment = segment;
        this.part = part;
        this.start = start;
        this.failing = failing;
        finish = start;
    }

    void add(Instant time, boolean withChange, MomentWriter.Bytes moment) {
        changed |= withChange;
        samples.writeLong(time.toEpochMilli())
                .writeByte(withChange ? 1 : 0)
                .writeInt(moment.samples.length)
                .write(moment.samples);
        readings.writeInt(moment.readings.size()).write(moment.readings);
        size = samples.size() + readings.size();
        packedSamples = null;
        packedReadings = null;
    }

    /** It gets no further moment, so it is compressed one last time, and well. */
    void complete() {
        if (complete) {
            return;
        }
        complete = true;
        // For the keyframe of a large federation, the best level would take seconds.
        level = size() > 4 * FULL_BYTES ? Deflater.DEFAULT_COMPRESSION : Deflater.BEST_COMPRESSION;
        packedSamples = null;
        packedReadings = null;
    }

    long size() {
        return size;
    }

    boolean isFull() {
        return size() >= FULL_BYTES;
    }

    /** A full chunk then lets go of its plain bytes, which for a million tasks are some 180 MB. */
    void pack() {
        if (isFull()) {
            complete();
        }
        packedSamples();
        packedReadings();
        if (complete) {
            samples.clear();
            readings.clear();
        }
    }

    byte[] packedSamples() {
        if (packedSamples == null) {
            packedSamples = pack(samples, Deflater.FILTERED);
        }
        return packedSamples;
    }

    byte[] packedReadings() {
        if (packedReadings == null) {
            packedReadings = pack(readings, Deflater.DEFAULT_STRATEGY);
        }
        return packedReadings;
    }

    /** The compressed form ends with a checksum, so this fails for damaged bytes. */
    static List<Entry> samplesOf(byte[] packed) throws IOException {
        Buffer in = unpack(packed);
        List<Entry> entries = new ArrayList<>();
        while (!in.exhausted()) {
            entries.add(
                    new Entry(Instant.ofEpochMilli(in.readLong()), in.readByte() != 0, in.readByteArray(in.readInt())));
        }
        return entries;
    }

    static List<byte[]> readingsOf(byte[] packed) throws IOException {
        Buffer in = unpack(packed);
        List<byte[]> entries = new ArrayList<>();
        while (!in.exhausted()) {
            entries.add(in.readByteArray(in.readInt()));
        }
        return entries;
    }

    private byte[] pack(Buffer plain, int strategy) {
        Deflater deflater = new Deflater(level);
        deflater.setStrategy(strategy);
        Buffer packed = new Buffer();
        try (DeflaterSink sink = new DeflaterSink((Sink) packed, deflater)) {
            sink.write(plain.copy(), plain.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.readByteArray();
    }

    private static Buffer unpack(byte[] packed) throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return new Buffer().readFrom(in);
        }
    }
}
