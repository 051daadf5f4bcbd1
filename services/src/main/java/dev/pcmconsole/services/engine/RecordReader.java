package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fetches the full records behind a row from those of its sources that have such a call. */
public final class RecordReader {
    /** One source's record, or why it could not be had. */
    public record Result(
            String source, List<Fact> facts, @Nullable Message failure) {}

    private final Engine engine;

    public RecordReader(Engine engine) {
        this.engine = engine;
    }

    public boolean hasRecords(RowKind kind, Row row) {
        // A source finds a record by its id alone, which may be another job's by now.
        return !(row instanceof Task task && task.archived())
                && row.origins().stream()
                        .anyMatch(origin -> readerOf(kind, origin).isPresent());
    }

    /** Blocks. */
    public List<Result> read(RowKind kind, Row row) {
        return row.origins().stream()
                .flatMap(origin -> readerOf(kind, origin).map(reader -> read(reader, kind, origin)).stream())
                .toList();
    }

    private Result read(FullRecords reader, RowKind kind, Origin origin) {
        Redactor redactor = engine.redactor();
        try {
            List<Fact> facts = SourceCalls.guarded(redactor, () -> reader.fullRecord(kind, origin)).stream()
                    .map(fact -> new Fact(fact.name(), redactor.text(fact.value())))
                    .toList();
            return new Result(origin.source(), facts, null);
        } catch (SourceException e) {
            return new Result(origin.source(), List.of(), e.reason());
        }
    }

    private Optional<FullRecords> readerOf(RowKind kind, Origin origin) {
        return engine.source(origin.source())
                .flatMap(opened -> opened.capability(FullRecords.class))
                .filter(reader -> reader.hasRecords(kind));
    }
}
