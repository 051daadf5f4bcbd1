package dev.pcmconsole.services.codec;

import java.io.IOException;
import java.util.Map;

/** Reads the readings that {@link MomentWriter} wrote into one segment, an entry at a time. */
public final class MomentReader {
    private final StoredMoment.Converter converter = new StoredMoment.Converter();
    private final DiffReader<StoredMoment> readings;

    public MomentReader(MessageJson.Check check) {
        readings = new DiffReader<>(StoredMoment.class, check);
    }

    /** After a failure, this reader is of no more use. */
    public void apply(byte[] entry) throws IOException {
        readings.apply(entry);
    }

    /** Does the slow part of {@link #current} ahead of it. */
    public void build() throws IOException {
        readings.current();
    }

    /** {@code samples} has read the same entries, and {@code earlier} the segments that it names. */
    public Moment current(SampleReader samples, Map<Long, SampleReader> earlier) throws IOException {
        return converter.restore(readings.current(), samples.rings(earlier));
    }
}
