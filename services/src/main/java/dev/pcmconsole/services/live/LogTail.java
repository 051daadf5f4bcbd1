package dev.pcmconsole.services.live;

import dev.pcmconsole.model.log.AnsiLines;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.services.action.LogReader;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One open log, read a piece at a time in the background. One thread reads it at a time. */
final class LogTail implements Records.Tail {

    static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    private final LogReader reader;
    private final Logs.Choice choice;
    private final Texts texts;
    private AnsiLines lines;
    private volatile Logs.@Nullable Feed feed;
    private volatile boolean closed;

    LogTail(LogReader reader, Logs.Choice choice, Texts texts) {
        this.reader = reader;
        this.choice = choice;
        this.texts = texts;
        lines = reader.newLines();
    }

    @Override
    public Records.LogPiece read() {
        try {
            Logs.Feed open = feed == null ? reader.open(choice) : feed;
            feed = open;
            if (closed) {
                open.close();
                return new Records.LogPiece(List.of(), null, AFTER_FAILURE, null);
            }
            Logs.Chunk chunk = reader.next(open);
            List<LogLine> whole = new ArrayList<>();
            if (chunk.skipped() || chunk.restarted()) {
                lines.open().ifPresent(whole::add);
                lines = reader.newLines();
                whole.add(LogLine.gap(chunk.restarted() ? texts.get("logs.restarted") : texts.get("logs.skipped")));
            }
            whole.addAll(lines.add(chunk.text()));
            return new Records.LogPiece(
                    whole, lines.open().orElse(null), chunk.more() ? Duration.ZERO : open.rest(), null);
        } catch (SourceException e) {
            return new Records.LogPiece(List.of(), lines.open().orElse(null), AFTER_FAILURE, e.reason());
        }
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(feed).ifPresent(Logs.Feed::close);
    }
}
