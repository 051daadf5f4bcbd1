package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.engine.RecordReader;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the sources hold about a row beyond the fleet: its full record and its logs. Secrets in both are masked. */
public interface Records {
    /** One log of a row, such as a container's or standard error, and the source that has it. */
    record Log(Row row, String source, Logs.Choice choice) {}

    /** The logs of the first source that could list them, or else why each could not. */
    record LogList(List<Log> logs, List<Message> failures) {}

    /**
     * What one reading of a log brought.
     *
     * @param whole the lines that are complete
     * @param open the last line, if it has no end yet
     * @param rest how long to wait before the next reading
     * @param failure the next reading goes on where the last good one ended
     */
    record LogPiece(
            List<LogLine> whole,
            @Nullable LogLine open,
            Duration rest,
            @Nullable Message failure) {}

    /** An open log. One thread reads it at a time, and any may close it. Both block. */
    interface Tail extends AutoCloseable {
        LogPiece read();

        @Override
        default void close() {}
    }

    boolean hasRecords(RowKind kind, Row row);

    /** One result for each source of the row that has full records. Blocks. */
    List<RecordReader.Result> records(RowKind kind, Row row);

    boolean hasScripts(Task task);

    /** Nothing if the task has no script, or no source has it any more. Blocks. */
    Optional<String> script(Task task) throws SourceException;

    /** Only a running source can tell them. */
    default boolean hasPriorityParts(Task task) {
        return false;
    }

    /** One for each queue that the task waits in; none if its scheduler does not rank it by parts. Blocks. */
    default List<PriorityParts> priorityParts(Task task) throws SourceException {
        return List.of();
    }

    /** The commands by which the user reaches the row from a terminal, from all its sources. */
    List<TerminalCommand> terminalCommands(Row row);

    boolean hasLogs(Row row);

    /** Blocks. */
    LogList logs(Row row);

    /** The log is opened by the first reading. A line that marks a gap in it is worded with {@code texts}. */
    Tail tail(Log log, Texts texts);

    /** Saves the whole log as plain text. A failure leaves no file. Blocks. */
    void save(Log log, Path file) throws SourceException;
}
