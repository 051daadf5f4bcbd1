package dev.pcmconsole.services.slurm;

import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import okio.ByteString;

/** A job's output file, however it is reached. */
interface OutputFile {
    /** The most that one reading holds. */
    int WINDOW_BYTES = 4 << 20;

    /** The bytes from {@code start} to the end of the file. */
    record Window(long start, ByteString bytes) {
        long end() {
            return start + bytes.size();
        }
    }

    /** What stands from that place on, or as much of its end as a window holds. Empty if the file is shorter. */
    Window from(long place) throws SourceException;

    /** The reader's own failures, such as a full disk, come out as they are. */
    void copyTo(Writer out) throws SourceException, IOException;

    /** The least time between two readings. */
    Duration rest();

    /** Ends a reading that is under way. */
    default void abort() {}
}
