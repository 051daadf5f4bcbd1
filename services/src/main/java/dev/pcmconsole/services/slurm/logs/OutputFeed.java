package dev.pcmconsole.services.slurm.logs;

import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import okio.ByteString;

/** Follows an output file. It reads the last bytes that it gave once more, to notice a file that was cut or replaced. */
final class OutputFeed implements Logs.Feed {
    private static final int OVERLAP_BYTES = 256;

    private final OutputFile file;
    private ByteString overlap = ByteString.EMPTY;
    private long given;

    OutputFeed(OutputFile file) {
        this.file = file;
    }

    @Override
    public Logs.Chunk next() throws SourceException {
        long place = given - overlap.size();
        OutputFile.Window window = file.from(place);
        boolean restarted = window.start() <= place && !window.bytes().startsWith(overlap);
        if (restarted) {
            place = 0;
            overlap = ByteString.EMPTY;
            window = file.from(0);
        }
        boolean skipped = window.start() > place;
        ByteString bytes = window.bytes();
        int end = wholeCharacters(bytes);
        int start = skipped ? bytes.indexOf(ByteString.encodeUtf8("\n")) + 1 : overlap.size();
        given = window.start() + end;
        overlap = ByteString.of(
                bytes.substring(Math.max(0, end - OVERLAP_BYTES), end).toByteArray());
        return new Logs.Chunk(bytes.substring(Math.min(start, end), end).utf8(), skipped, restarted, false);
    }

    @Override
    public Duration rest() {
        return file.rest();
    }

    @Override
    public void close() {
        file.abort();
    }

    /** The length without a last UTF-8 character that is only half written. */
    static int wholeCharacters(ByteString bytes) {
        for (int have = 1; have <= Math.min(3, bytes.size()); have++) {
            int ones = Integer.numberOfLeadingZeros(~(bytes.getByte(bytes.size() - have) << 24));
            if (ones != 1) {
                return ones > have ? bytes.size() - have : bytes.size();
            }
        }
        return bytes.size();
    }
}
