package dev.pcmconsole.services.pcmrest.logs;

import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;

/** Follows a log that the server only gives whole, by passing on what is new in each copy. */
public final class WholeTextFeed implements Logs.Feed {
    private static final int MOST_CHARACTERS = 4_000_000;
    private static final int CHARACTERS_A_SECOND = 200_000;
    private static final int LEAST_REST_SECONDS = 3;

    private final SourceCalls.Call<String> whole;
    private int length;
    private int hash = "".hashCode();

    public WholeTextFeed(SourceCalls.Call<String> whole) {
        this.whole = whole;
    }

    @Override
    public Logs.Chunk next() throws SourceException {
        String text = whole.run();
        boolean continues = text.length() >= length && text.substring(0, length).hashCode() == hash;
        int from = continues ? length : 0;
        length = text.length();
        hash = text.hashCode();
        boolean skipped = length - from > MOST_CHARACTERS;
        if (skipped) {
            from = Math.max(length - MOST_CHARACTERS, text.indexOf('\n', length - MOST_CHARACTERS) + 1);
        }
        return new Logs.Chunk(text.substring(from), skipped, !continues, false);
    }

    /** A longer log is fetched less often, since the server sends all of it each time. */
    @Override
    public Duration rest() {
        return Duration.ofSeconds(Math.max(LEAST_REST_SECONDS, length / CHARACTERS_A_SECOND));
    }

    @Override
    public void close() {
        // It holds nothing open between two calls.
    }
}
