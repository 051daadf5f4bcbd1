package dev.pcmconsole.services.action;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.log.AnsiLines;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reaches a row's logs through the most trusted source that has them. All but {@link #offers} block. */
public final class LogReader {
    private final Logs logs;
    private final Supplier<Row> row;
    private final Origin origin;
    private final Redactor redactor;

    private LogReader(Logs logs, Supplier<Row> row, Origin origin, Redactor redactor) {
        this.logs = logs;
        this.row = row;
        this.origin = origin;
        this.redactor = redactor;
    }

    /** One for each source of the row that has logs, the most trusted first. */
    public static List<LogReader> offers(Engine engine, Row row) {
        return row.origins().stream()
                .flatMap(origin -> engine
                        .source(origin.source())
                        .flatMap(source -> source.capability(Logs.class))
                        .filter(logs -> logs.hasLogs(row, origin))
                        .map(logs -> new LogReader(logs, () -> engine.unmasked(row, origin), origin, engine.redactor()))
                        .stream())
                .toList();
    }

    /** The name of the connection that has the logs. */
    public String source() {
        return origin.source();
    }

    public List<Logs.Choice> choices() throws SourceException {
        return SourceCalls.guarded(redactor, () -> logs.logChoices(row.get(), origin));
    }

    public Logs.Feed open(Logs.Choice choice) throws SourceException {
        return SourceCalls.guarded(redactor, () -> logs.openLog(row.get(), origin, choice));
    }

    public Logs.Chunk next(Logs.Feed feed) throws SourceException {
        return SourceCalls.guarded(redactor, feed::next);
    }

    public AnsiLines newLines() {
        return new AnsiLines(redactor::logLine);
    }

    /** Saves the whole log as plain text, masked as it is on screen. A failure leaves no file. */
    public void save(Logs.Choice choice, Path file) throws SourceException {
        SourceCalls.guarded(redactor, () -> {
            try {
                AtomicFiles.write(file, out -> copy(choice, out));
                return file;
            } catch (IOException e) {
                throw e.getCause() instanceof SourceException cause
                        ? cause
                        : SourceException.error(TextFiles.explain(file, e));
            }
        });
    }

    private void copy(Logs.Choice choice, Writer out) throws IOException {
        MaskedLines masked = new MaskedLines(newLines(), out);
        try {
            logs.copyLog(row.get(), origin, choice, masked);
        } catch (SourceException e) {
            // A source cannot tell a full disk from a failure of its own connection.
            throw masked.failure == null ? new IOException(e) : masked.failure;
        }
        out.write(masked.lines.open().map(LogLine::text).orElse(""));
    }

    /** Passes on whole lines, as they are on screen, and remembers why it could not. */
    private static final class MaskedLines extends Writer {
        private final AnsiLines lines;
        private final Writer out;
        private @Nullable IOException failure;

        MaskedLines(AnsiLines lines, Writer out) {
            this.lines = lines;
            this.out = out;
        }

        @Override
        public void write(char[] text, int from, int length) throws IOException {
            try {
                for (LogLine line : lines.add(new String(text, from, length))) {
                    out.append(line.text()).append('\n');
                }
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
