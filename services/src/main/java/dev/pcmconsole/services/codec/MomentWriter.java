package dev.pcmconsole.services.codec;

import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Turns successive moments into bytes: the first of a segment whole, and each later one as its changes. */
public final class MomentWriter {
    /** To be raised only by a change that an earlier release would misread. */
    public static final int VERSION = 1;

    /** The GPU samples stand apart, since a moment's charts need those of earlier segments, and none of their readings. */
    public static final class Bytes {
        public final ByteString readings;
        public final byte[] samples;

        Bytes(ByteString readings, byte[] samples) {
            this.readings = readings;
            this.samples = samples;
        }
    }

    private final StoredMoment.Converter converter = new StoredMoment.Converter();
    private final SampleWriter samples = new SampleWriter();
    private @Nullable StoredMoment last;

    /** Each segment of one writer has a higher number than the one before. */
    public void beginSegment(long segment) {
        last = null;
        samples.beginSegment(segment);
    }

    /** Nothing if the moment is the same as the last. */
    public Optional<Bytes> write(Moment moment) {
        StoredMoment before = last;
        StoredMoment stored = converter.store(moment);
        byte[] frames = samples.write(moment.history().rings());
        last = stored;
        return frames.length == 0 && stored.equals(before)
                ? Optional.empty()
                : Optional.of(new Bytes(DiffWriter.write(before, stored), frames));
    }
}
