package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.export.CsvExport;
import dev.pcmconsole.app.kit.export.JsonExport;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.merge.PastTasks;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.model.query.Quantities;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.UsageSchema;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.HistoryException;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "${bundle:cli.help.get}", footer = "${bundle:cli.help.get.examples}")
final class GetCommand implements Callable<Integer> {
    private static final int MOST_EVENTS = 200_000;

    enum Format {
        TABLE,
        JSON,
        CSV
    }

    private final Context context;
    private final Terminal terminal;

    @Parameters(paramLabel = "KIND", descriptionKey = "cli.help.kind", completionCandidates = GetKind.Words.class)
    @Nullable
    GetKind kind;

    @Option(names = "--since", paramLabel = "24h", descriptionKey = "cli.help.since")
    @Nullable
    String since;

    @Option(names = "--by", paramLabel = "both|tenant|user|participant", descriptionKey = "cli.help.by")
    @Nullable
    Breakdown by;

    @Option(names = "--filter", paramLabel = "QUERY", descriptionKey = "cli.help.filter")
    List<String> filters = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json|csv",
            descriptionKey = "cli.help.output")
    Format format = Format.TABLE;

    GetCommand(Context context) {
        this.context = context;
        terminal = context.terminal;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        RowKind rows = requireNonNull(kind).rows();
        if (kind.usage()) {
            return usage();
        }
        if (by != null) {
            throw CommandException.usage(Message.of("cli.get.byUnused"));
        }
        if (rows == null) {
            return events();
        }
        if (rows == RowKind.TASKS && since != null) {
            return tasksSince(since);
        }
        if (since != null) {
            throw CommandException.usage(Message.of("cli.get.sinceUnused"));
        }
        return get(Schema.of(rows, terminal.texts()::get));
    }

    private int tasksSince(String typed) throws CommandException, IOException, InterruptedException {
        Schema<Task> schema = WorkSchemas.tasks(terminal.texts()::get);
        Predicate<Task> filter = filter(schema);
        period(typed, context.host.clock());
        return context.run(Appetite.once(RowKind.TASKS), backend -> {
            Fleet fleet = Context.oneRound(backend);
            Span period = period(typed, backend.clock());
            Archive.Retrieved<List<Task>> past = backend.archive().tasks(period, fleet, Archive.Follower.none());
            List<Task> live = typed.contains(Moments.UNTIL) ? PastTasks.during(period, fleet.tasks()) : fleet.tasks();
            print(
                    schema,
                    PastTasks.with(live, past.content()).stream().filter(filter).toList(),
                    fleet,
                    backend.demo());
            return report(past, fleet, format != Format.JSON);
        });
    }

    private int usage() throws CommandException, IOException, InterruptedException {
        Breakdown breakdown = requireNonNullElse(by, Breakdown.BOTH);
        Schema<UsageRow> schema = UsageSchema.of(breakdown);
        Predicate<UsageRow> filter = filter(schema);
        String typed = requireNonNullElse(since, "30d");
        period(typed, context.host.clock());
        return context.run(Appetite.once(RowKind.TASKS), backend -> {
            Fleet fleet = Context.oneRound(backend);
            Archive.Retrieved<UsageReport> hours =
                    backend.archive().usage(period(typed, backend.clock()), fleet, Archive.Follower.none());
            print(
                    schema,
                    hours.content().by(breakdown, Scope.ALL).stream()
                            .filter(filter)
                            .toList(),
                    fleet,
                    backend.demo());
            return report(hours, fleet, true);
        });
    }

    private static Span period(String typed, Clock clock) throws CommandException {
        Optional<Span> period = Moments.period(typed, clock);
        Optional<Message> refusal = Archive.refusal(period);
        if (refusal.isPresent()) {
            throw CommandException.usage(Message.of("cli.badValue", "--since", refusal.get()));
        }
        return period.orElseThrow();
    }

    /** A list with a part missing must not pass for a whole one, though every source is ok. */
    private int report(Archive.Retrieved<?> past, Fleet fleet, boolean withSources) {
        List<SourceStatus> sources = fleet.sourcesOf(RowKind.TASKS);
        if (withSources) {
            terminal.report(sources);
        }
        past.problems().forEach(terminal::notice);
        past.notes().forEach(terminal::notice);
        return past.problems().isEmpty() ? ExitStatus.of(sources) : ExitStatus.SOURCE_NOT_OK;
    }

    /** It asks no server, and so has no sources to report on. */
    private int events() throws CommandException, IOException, InterruptedException {
        Schema<Event> schema = WatchSchemas.events(terminal.texts()::get);
        Predicate<Event> filter = filter(schema);
        String length = requireNonNullElse(since, "24h");
        double seconds = Quantities.seconds(length)
                .orElseThrow(() -> CommandException.usage(
                        Message.of("cli.badValue", "--since", Message.of("config.notDuration", length, "8h"))));
        Instant now = context.clock().instant();
        Span period = new Span(now.minusSeconds((long) Math.min(seconds, (double) now.getEpochSecond())), now);
        return context.run(Appetite.SUMMARY, backend -> {
            Past history = backend.past();
            try {
                List<Event> events = history.events(period.from(), Scope.ALL, true, MOST_EVENTS);
                Optional<Message> problem = history.problem();
                if (problem.isPresent()) {
                    throw CommandException.failure(problem.get());
                }
                print(schema, events.stream().filter(filter).toList(), Fleet.empty(now), backend.demo());
                if (events.size() == MOST_EVENTS) {
                    terminal.notice(Message.of("history.newestOnly", MOST_EVENTS));
                }
                terminal.notice(Message.of(
                        "history.covers", Math.floor(period.percentCovered(history.observed(period.from())))));
                history.skipped().ifPresent(terminal::notice);
                return ExitStatus.OK;
            } catch (HistoryException e) {
                throw CommandException.failure(e.reason());
            }
        });
    }

    private <R extends Row> int get(Schema<R> schema) throws CommandException, IOException, InterruptedException {
        Predicate<R> filter = filter(schema);
        return context.run(Appetite.once(schema.kind()), backend -> {
            Fleet fleet = Context.oneRound(backend);
            print(schema, schema.rows().apply(fleet).stream().filter(filter).toList(), fleet, backend.demo());
            List<SourceStatus> sources = fleet.sourcesOf(schema.kind());
            if (format != Format.JSON) {
                terminal.report(sources);
            }
            if (schema.kind() == RowKind.SERVING && !sources.isEmpty()) {
                // The list is whole without these, but their failure explains its unknown figures.
                terminal.report(fleet.sources().stream()
                        .filter(source -> source.role() == SourceRole.METRICS
                                && !source.messages().isEmpty())
                        .toList());
            }
            if (schema.kind() == RowKind.ALERTS) {
                backend.alerts().problems().forEach(terminal::notice);
            }
            if (sources.isEmpty()) {
                terminal.notice(Message.of("cli.get.noSource", Names.of(schema.kind()), typesFeeding(schema.kind())));
            }
            return sources.stream().anyMatch(source -> SourceNotes.unread(schema.kind(), source))
                    ? ExitStatus.SOURCE_NOT_OK
                    : ExitStatus.of(sources);
        });
    }

    private <R extends Row> void print(Schema<R> schema, List<R> rows, Fleet fleet, boolean demo) throws IOException {
        switch (format) {
            case JSON -> new JsonExport(terminal.texts(), demo).write(schema, rows, fleet, terminal.out());
            case CSV -> {
                if (demo) {
                    terminal.notice(Message.of("cli.demoData"));
                }
                CsvExport.write(withStaleness(schema, Freshness.of(fleet)), rows, terminal.out());
            }
            case TABLE -> {
                if (demo) {
                    terminal.line(Message.of("cli.demoData"));
                }
                new RowTable<>(schema, terminal).print(rows, Freshness.of(fleet));
            }
        }
    }

    private <R extends Row> Predicate<R> filter(Schema<R> schema) throws CommandException {
        try {
            return Filter.parse(String.join(" ", filters), schema, context.clock());
        } catch (FilterException e) {
            throw CommandException.usage(Message.of("cli.badValue", "--filter", e.reason()));
        }
    }

    private static <R extends Row> List<Field<R>> withStaleness(Schema<R> schema, Freshness freshness) {
        List<Field<R>> fields = new ArrayList<>(schema.fields());
        fields.add(new Field.Flag<>("stale", freshness::isStale));
        return fields;
    }

    private String typesFeeding(RowKind kind) {
        return context.backends.types().stream()
                .filter(type -> kind == RowKind.ALERTS || type.feeds().contains(kind))
                .map(Connections.Type::name)
                .collect(Collectors.joining(", "));
    }
}
