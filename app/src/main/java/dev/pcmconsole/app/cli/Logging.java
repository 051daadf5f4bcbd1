package dev.pcmconsole.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.services.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;

/** Where log lines go. Ours (SLF4J), gRPC's and JavaFX's all end in java.util.logging. */
public final class Logging implements AutoCloseable {
    private static final Logger ROOT = Logger.getLogger("");
    private static final int FILE_BYTES = 1024 * 1024;
    private static final int FILES = 3;

    private final Handler handler;

    private Logging(Handler handler, UnaryOperator<String> redactor) throws IOException {
        this.handler = handler;
        handler.setEncoding(UTF_8.name());
        handler.setFormatter(new RedactedLines(redactor));
        ROOT.addHandler(handler);
    }

    /** From now on the log goes nowhere until it is opened, and what a library prints is only a line of the log. */
    public static void takeOverProcess() {
        LogManager.getLogManager().reset();
        PrintStream stray = new PrintStream(new StrayLines(), false, UTF_8);
        System.setOut(stray);
        System.setErr(stray);
    }

    /** Logs to {@code console-0.log} in a folder, and keeps two older files, until closed. */
    public static Logging toFolder(Path folder, UnaryOperator<String> redactor) throws IOException {
        Files.createDirectories(folder);
        String pattern = folder.toString().replace("%", "%%") + "/console-%g.log";
        return new Logging(new FileHandler(pattern, FILE_BYTES, FILES, true), redactor);
    }

    /** Logs to a stream, which stays open when the log is closed. */
    public static Logging toStream(OutputStream stream, UnaryOperator<String> redactor) throws IOException {
        Handler handler = new StreamHandler(stream, new RedactedLines(redactor)) {
            @Override
            public synchronized void publish(LogRecord entry) {
                super.publish(entry);
                flush();
            }

            @Override
            public synchronized void close() {
                flush();
            }
        };
        return new Logging(handler, redactor);
    }

    @Override
    public void close() {
        ROOT.removeHandler(handler);
        handler.close();
    }

    private static final class RedactedLines extends Formatter {
        private final UnaryOperator<String> redactor;

        RedactedLines(UnaryOperator<String> redactor) {
            this.redactor = redactor;
        }

        @Override
        public String format(LogRecord entry) {
            StringWriter text = new StringWriter().append(formatMessage(entry));
            if (entry.getThrown() != null) {
                entry.getThrown().printStackTrace(new PrintWriter(text.append('\n')));
            }
            // Further lines are indented, so that a server's words cannot pass for an entry.
            String body =
                    redactor.apply(text.toString()).lines().map(Printable::line).collect(Collectors.joining("\n    "));
            return entry.getInstant().truncatedTo(ChronoUnit.MILLIS) + " " + entry.getLevel() + " " + body + "\n";
        }
    }

    private static final class StrayLines extends OutputStream {
        private static final int LONGEST = 64 * 1024;

        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private boolean logging;

        /** A handler that fails complains on standard error, which is this stream: that complaint is dropped. */
        @Override
        public void write(int next) {
            if (logging) {
                return;
            }
            if (next != '\n' && line.size() < LONGEST) {
                line.write(next);
            } else if (next == '\n') {
                logging = true;
                try {
                    ROOT.log(Level.WARNING, line.toString(UTF_8));
                } finally {
                    line.reset();
                    logging = false;
                }
            }
        }
    }
}
