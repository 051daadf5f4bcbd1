package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;

/** A source that can show what a row's programs wrote. */
public interface Logs {
    /**
     * One log of a row: an instance, a container, standard error, the previous run.
     *
     * @param id opaque to all but the source
     */
    record Choice(String id, Message label) {}

    /**
     * What came since the last call.
     *
     * @param text may end in the middle of a line
     * @param skipped text before this was left out, as when only the end of a long log is read
     * @param restarted the log was cut or replaced, and this is its start again
     * @param more the source has more at hand, so the next call should come at once
     */
    record Chunk(String text, boolean skipped, boolean restarted, boolean more) {
        public static final Chunk NOTHING = new Chunk("", false, false, false);
    }

    /** An open log. One thread reads it, and any may close it. */
    interface Feed extends AutoCloseable {
        /** Gives a few megabytes at most, and does not wait for text that is not written yet. */
        Chunk next() throws SourceException;

        /** The least time between two calls that is polite to the server. */
        default Duration rest() {
            return Duration.ofSeconds(1);
        }

        @Override
        void close();
    }

    /** Whether this kind of row has logs here at all. No I/O. */
    boolean hasLogs(Row row, Origin origin);

    /** Never empty: where there is no log to read, it fails with the reason, such as the path of a file. */
    List<Choice> logChoices(Row row, Origin origin) throws SourceException;

    Feed openLog(Row row, Origin origin, Choice choice) throws SourceException;

    /** Copies the whole log from its start, however long it is. */
    void copyLog(Row row, Origin origin, Choice choice, Writer out) throws SourceException, IOException;
}
