package dev.pcmconsole.services.slurm.logs;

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

    /** The bytes from that offset on, or the last of them if they are more than a window holds. Empty if the file is shorter. */
    Window from(long place) throws SourceException;

    /** Copies the whole file. A failure of {@code out}, such as a full disk, may come as an {@link IOException}. */
    void copyTo(Writer out) throws SourceException, IOException;

    /** The least time between two readings. */
    Duration rest();

    /** Ends a reading that is under way. */
    default void abort() {}
}
