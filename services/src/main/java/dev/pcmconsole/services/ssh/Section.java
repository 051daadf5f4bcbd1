package dev.pcmconsole.services.ssh;

import java.io.EOFException;
import java.io.IOException;
import okio.Buffer;
import okio.BufferedSource;
import okio.ByteString;
import okio.Source;
import okio.Timeout;

/** The bytes of a stream up to the next mark. A stream that ends before the mark is an {@link EOFException}. */
final class Section implements Source {
    private final BufferedSource stream;
    private final ByteString mark;

    /** How many buffered bytes are known to come before the mark. */
    private long clear;

    private boolean atMark;
    private boolean ended;

    Section(BufferedSource stream, String mark) {
        this.stream = stream;
        this.mark = ByteString.encodeUtf8("\n" + mark + "\n");
    }

    @Override
    public long read(Buffer sink, long byteCount) throws IOException {
        while (clear == 0 && !atMark) {
            stream.timeout().throwIfReached();
            Buffer buffered = stream.getBuffer();
            stream.require(mark.size());
            long at = buffered.indexOf(mark);
            atMark = at >= 0;
            // The buffer may end in the first part of the mark.
            clear = atMark ? at : buffered.size() - mark.size() + 1;
        }
        if (clear > 0) {
            long count = stream.getBuffer().read(sink, Math.min(clear, byteCount));
            clear -= count;
            return count;
        }
        if (!ended) {
            ended = true;
            stream.skip(mark.size());
        }
        return -1;
    }

    /** Reads to the mark, and keeps only the first bytes. */
    Buffer first(long most) throws IOException {
        Buffer kept = new Buffer();
        Buffer piece = new Buffer();
        while (read(piece, Long.MAX_VALUE) >= 0) {
            kept.write(piece, Math.min(piece.size(), most - kept.size()));
            piece.clear();
        }
        return kept;
    }

    @Override
    public Timeout timeout() {
        return stream.timeout();
    }

    /** The stream goes on to serve the next request. */
    @Override
    public void close() {}
}
