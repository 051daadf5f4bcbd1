package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Scripts;
import dev.pcmconsole.services.source.ServingPast;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.source.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The reads that no round makes, because the window asks for them only when they are wanted. Each is tried on one row. */
final class OnDemandReads {
    private static final Duration PAST = Duration.ofMinutes(10);

    private final SourceOpener.Opened opened;
    private final Report report;
    private final Map<String, SourceCalls.Call<?>> reads = new LinkedHashMap<>();

    private OnDemandReads(SourceOpener.Opened opened, Report report) {
        this.opened = opened;
        this.report = report;
    }

    /** By what each reads. */
    static Map<String, SourceCalls.Call<?>> of(SourceOpener.Opened opened, Report report) {
        OnDemandReads found = new OnDemandReads(opened, report);
        found.records();
        found.logs();
        found.previews();
        found.past();
        found.accounting();
        return found.reads;
    }

    private void records() {
        opened.capability(FullRecords.class)
                .ifPresent(source -> new EnumMap<>(Map.<RowKind, List<? extends Row>>of(
                                RowKind.PARTICIPANTS, report.participants(),
                                RowKind.TENANTS, report.tenants(),
                                RowKind.QUEUES, report.queues(),
                                RowKind.NODES, report.nodes(),
                                RowKind.TASKS, startedFirst().toList(),
                                RowKind.SERVING, report.serving(),
                                RowKind.GPUS, report.gpus(),
                                RowKind.WORKERS, report.workers()))
                        .forEach((kind, rows) -> add(
                                "full record of " + Names.of(kind),
                                rows.stream().filter(any -> source.hasRecords(kind)),
                                row -> () -> source.fullRecord(kind, origin(row)))));
        opened.capability(Scripts.class)
                .filter(Scripts::hasScripts)
                .ifPresent(source -> add("script", startedFirst(), task -> () -> source.script(task, origin(task))));
    }

    private void logs() {
        opened.capability(Logs.class)
                .ifPresent(source -> add(
                        "log",
                        Stream.<Row>concat(startedFirst(), report.serving().stream())
                                .filter(row -> source.hasLogs(row, origin(row))),
                        row -> () -> {
                            try (Logs.Feed feed = source.openLog(
                                    row,
                                    origin(row),
                                    source.logChoices(row, origin(row)).get(0))) {
                                return feed.next();
                            }
                        }));
    }

    private void previews() {
        opened.capability(Writes.class).flatMap(Writes::previews).ifPresent(source -> {
            add("preview of a drain", report.nodes().stream(), row -> () -> source.drain(target(row)));
            add("preview of a deletion", report.serving().stream(), row -> () -> source.planDeletion(target(row)));
            add("preview of a roll-back", report.serving().stream(), row -> () -> source.rollBacks(target(row)));
            add("pods of a job", report.serving().stream(), row -> () -> source.pods(target(row)));
        });
    }

    private void past() {
        Instant to = report.time();
        Instant from = to.minus(PAST);
        opened.capability(GpuPast.class)
                .ifPresent(source -> add(
                        "past of GPUs",
                        report.gpus().stream(),
                        card -> () -> source.past(from, to, Set.of(GpuMetric.values()), Set.of(card.key()), 10)));
        opened.capability(ServingPast.class)
                .ifPresent(source -> add(
                        "past of a serving job",
                        report.podMetrics().stream().filter(PodMetrics::current),
                        pod -> () -> source.servingPast(
                                ServingMetrics.of(opened.connection().name(), Map.of(), List.of(pod)), from, to)));
    }

    private void accounting() {
        Span period = new Span(report.time().minus(Duration.ofHours(1)), report.time());
        opened.capability(Accounting.class)
                .ifPresent(source -> reads.put("accounting", () -> {
                    Optional<Accounting.Ledger> found = source.ledger();
                    if (found.isPresent()) {
                        Accounting.Ledger ledger = found.get();
                        List<Task> runs = new ArrayList<>(ledger.runningAt(period.to()));
                        ledger.ended(period, Accounting.Purpose.LIST, null)
                                .next()
                                .ifPresent(page -> runs.addAll(0, page.tasks()));
                        if (!runs.isEmpty()) {
                            ledger.runs(runs.get(0).id());
                        }
                        ledger.mayHideJobs();
                    }
                    return found;
                }));
    }

    private <T> void add(String name, Stream<T> candidates, Function<T, SourceCalls.Call<?>> read) {
        candidates.findFirst().map(read).ifPresent(call -> reads.put(name, call));
    }

    private Stream<Task> startedFirst() {
        return report.tasks().stream().sorted(Comparator.comparing(task -> task.state() != TaskState.RUNNING));
    }

    private static Origin origin(Row row) {
        return row.origins().get(0);
    }

    private static Target target(Row row) {
        return new Target(row.label(), row.participant(), origin(row), row);
    }
}
