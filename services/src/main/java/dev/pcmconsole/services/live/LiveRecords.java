package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.TerminalCommand;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.action.LogReader;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.backend.Records.Log;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.RecordReader;
import dev.pcmconsole.services.source.Priorities;
import dev.pcmconsole.services.source.Scripts;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.TerminalCommands;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Full records and logs, from the running sources of a row. They are of the present, so a past moment has none. */
record LiveRecords(Engine engine, BooleanSupplier inPresent) implements Records {
    @Override
    public boolean hasRecords(RowKind kind, Row row) {
        return inPresent.getAsBoolean() && new RecordReader(engine).hasRecords(kind, row);
    }

    @Override
    public List<RecordReader.Result> records(RowKind kind, Row row) {
        return new RecordReader(engine).read(kind, row);
    }

    @Override
    public boolean hasScripts(Task task) {
        return inPresent.getAsBoolean()
                && task.origins().stream().anyMatch(origin -> scriptsOf(origin).isPresent());
    }

    @Override
    public Optional<String> script(Task task) throws SourceException {
        for (Origin origin : task.origins()) {
            Optional<Scripts> source = scriptsOf(origin);
            if (source.isPresent()) {
                return SourceCalls.guarded(engine.redactor(), () -> source.get().script(task, origin))
                        .map(engine.redactor()::script);
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean hasPriorityParts(Task task) {
        return inPresent.getAsBoolean() && prioritiesOf(task).isPresent();
    }

    @Override
    public List<PriorityParts> priorityParts(Task task) throws SourceException {
        Optional<Priorities> source = prioritiesOf(task);
        return source.isEmpty()
                ? List.of()
                : SourceCalls.guarded(
                        engine.redactor(),
                        () -> source.get().priorityParts(task.origins().get(0)));
    }

    @Override
    public List<TerminalCommand> terminalCommands(Row row) {
        return row.origins().stream()
                .flatMap(origin ->
                        engine
                                .source(origin.source())
                                .flatMap(source -> source.capability(TerminalCommands.class))
                                .stream()
                                .flatMap(source -> source.terminalCommands(row, origin).stream()))
                .distinct()
                .toList();
    }

    @Override
    public boolean hasLogs(Row row) {
        // A pod's log goes with the pod, and a later workload may have the same name.
        boolean deleted = row instanceof Task task && task.archived() && task.podReport() != null;
        return inPresent.getAsBoolean()
                && !deleted
                && !LogReader.offers(engine, row).isEmpty();
    }

    @Override
    public LogList logs(Row row) {
        List<Message> failures = new ArrayList<>();
        for (LogReader reader : LogReader.offers(engine, row)) {
            try {
                return new LogList(
                        reader.choices().stream()
                                .map(choice -> new Log(row, reader.source(), choice))
                                .toList(),
                        List.of());
            } catch (SourceException e) {
                failures.add(e.reason());
            }
        }
        return new LogList(List.of(), failures);
    }

    @Override
    public Tail tail(Log log, Texts texts) {
        return readerOf(log)
                .<Tail>map(reader -> new LogTail(reader, log.choice(), texts))
                .orElseGet(() -> () -> new LogPiece(List.of(), null, LogTail.AFTER_FAILURE, gone(log)));
    }

    @Override
    public void save(Log log, Path file) throws SourceException {
        readerOf(log).orElseThrow(() -> SourceException.error(gone(log))).save(log.choice(), file);
    }

    /** A scheduler is a task's first source. */
    private Optional<Priorities> prioritiesOf(Task task) {
        return task.origins().stream()
                .findFirst()
                .flatMap(origin -> engine.source(origin.source()))
                .flatMap(source -> source.capability(Priorities.class))
                .filter(Priorities::hasPriorityParts);
    }

    private Optional<Scripts> scriptsOf(Origin origin) {
        return engine.source(origin.source())
                .flatMap(source -> source.capability(Scripts.class))
                .filter(Scripts::hasScripts);
    }

    private Optional<LogReader> readerOf(Log log) {
        return LogReader.offers(engine, log.row()).stream()
                .filter(reader -> reader.source().equals(log.source()))
                .findFirst();
    }

    private static Message gone(Log log) {
        return Message.of("action.connectionChanged", log.source());
    }
}
