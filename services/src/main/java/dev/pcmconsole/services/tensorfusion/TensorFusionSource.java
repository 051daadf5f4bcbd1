package dev.pcmconsole.services.tensorfusion;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open connection to one or many hypervisors. A node that fails keeps its last cards and workers, marked as old. */
class TensorFusionSource implements Source {
    private static final int NODES_AT_ONCE = 4;
    private static final int MOST_PROBLEMS = 10;

    private record Outcome(
            String node,
            Hypervisor.@Nullable Snapshot snapshot,
            @Nullable SourceException failure) {}

    private interface Step {
        void run(ReportDraft draft) throws SourceException;
    }

    private final String name;
    private final HypervisorFinder finder;
    private final @Nullable Greptime greptime;
    private final Clock clock;
    private final Map<String, Hypervisor> hypervisors = new ConcurrentHashMap<>();
    private volatile Report last;

    TensorFusionSource(String name, HypervisorFinder finder, @Nullable Greptime greptime, Clock clock) {
        this.name = name;
        this.finder = finder;
        this.greptime = greptime;
        this.clock = clock;
        last = Report.at(Instant.EPOCH).build();
    }

    @Override
    public Report read() throws SourceException {
        List<Outcome> outcomes = readAll(finder.hypervisors());
        if (!outcomes.isEmpty() && outcomes.stream().allMatch(outcome -> outcome.failure() != null)) {
            throw requireNonNull(outcomes.get(0).failure());
        }
        ReportDraft draft = new ReportDraft(name);
        outcomes.forEach(outcome -> add(outcome, draft));
        if (outcomes.isEmpty()) {
            draft.notes().add(Message.of("tensorfusion.noPods"));
        }
        attempt(finder::enrich, "Kubernetes", draft);
        if (greptime != null) {
            attempt(greptime::enrich, "GreptimeDB", draft);
        }
        Instant now = clock.instant();
        last = Report.at(now)
                .gpus(draft.cards().values().stream()
                        .map(card -> card.measuredAt() == null && card.build().measured()
                                ? card.measuredAt(now).build()
                                : card.build())
                        .toList())
                .workers(draft.workers())
                .problems(draft.problems().stream().limit(MOST_PROBLEMS).toList())
                .notes(List.copyOf(draft.notes()))
                .build();
        return last;
    }

    @Override
    public boolean secretChanged() {
        return finder.secretChanged();
    }

    @Override
    public void expireCaches() {
        hypervisors.values().forEach(Hypervisor::expire);
    }

    @Override
    public List<Probe> probes() {
        return List.of(new Probe(Message.of("tensorfusion.probe"), Message.of("tensorfusion.probe.advice"), () -> {
            Report report = read();
            if (!report.problems().isEmpty()) {
                throw SourceException.error(report.problems().get(0));
            }
            return report.notes().stream()
                    .findFirst()
                    .orElse(Message.of(
                            "tensorfusion.probe.found",
                            report.gpus().size(),
                            report.workers().size()));
        }));
    }

    @Override
    public void close() {
        if (greptime != null) {
            greptime.close();
        }
    }

    private List<Outcome> readAll(Map<String, HypervisorFinder.Route> routes) {
        hypervisors.keySet().retainAll(routes.keySet());
        return BoundedExecutor.map(
                "hypervisor", NODES_AT_ONCE, routes.entrySet(), node -> read(node.getKey(), node.getValue()));
    }

    private Outcome read(String node, HypervisorFinder.Route route) {
        try {
            return new Outcome(
                    node,
                    hypervisors
                            .computeIfAbsent(node, absent -> new Hypervisor(name, node))
                            .read(route),
                    null);
        } catch (SourceException e) {
            return new Outcome(node, null, e);
        }
    }

    private void add(Outcome outcome, ReportDraft draft) {
        Hypervisor.Snapshot snapshot = outcome.snapshot();
        if (snapshot == null) {
            draft.problems()
                    .add(Message.of(
                            "tensorfusion.partFailed",
                            outcome.node(),
                            requireNonNull(outcome.failure()).reason()));
            carry(outcome.node(), draft);
            return;
        }
        snapshot.devices().addTo(draft, outcome.node(), snapshot.workers());
        draft.workers().addAll(snapshot.workers());
        draft.problems().addAll(snapshot.problems());
        if (snapshot.tooOld()) {
            draft.notes().add(Message.of("tensorfusion.firstGeneration"));
        }
        if (snapshot.workers().stream().anyMatch(worker -> worker.usage() == Worker.Usage.CANNOT_TELL)) {
            draft.notes().add(Message.of("tensorfusion.noWorkerMetrics"));
        }
    }

    /**
     * Keeps the last cards and workers of a node that failed. The cards lose their figures, so that charts show a gap.
     */
    private void carry(String node, ReportDraft draft) {
        last.gpus().stream()
                .filter(card -> node.equals(card.node()))
                .forEach(card -> draft.cards()
                        .put(
                                card.key(),
                                GpuBuilder.builder(card)
                                        .utilizationPercent(null)
                                        .memoryUsedBytes(null)
                                        .temperatureC(null)
                                        .powerWatts(null)
                                        .provenance(Map.of())
                                        .origins(List.of(card.origins().get(0).carried()))));
        last.workers().stream()
                .filter(worker -> node.equals(worker.node()))
                .forEach(worker -> draft.workers()
                        .add(WorkerBuilder.builder(worker)
                                .origins(List.of(worker.origins().get(0).carried()))
                                .build()));
    }

    private static void attempt(Step step, String part, ReportDraft draft) {
        try {
            step.run(draft);
        } catch (SourceException e) {
            draft.problems().add(Message.of("tensorfusion.partFailed", part, e.reason()));
        }
    }

    /** With GreptimeDB, the cards have a past. */
    static final class WithPast extends TensorFusionSource implements GpuPast {
        private final Greptime database;

        WithPast(String name, HypervisorFinder finder, Greptime database, Clock clock) {
            super(name, finder, database, clock);
            this.database = database;
        }

        @Override
        public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics) throws SourceException {
            return database.past(
                    from, to, super.last.gpus().stream().map(Gpu::key).collect(Collectors.toSet()), Integer.MAX_VALUE);
        }

        @Override
        public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics, Set<String> cards, int mostPoints)
                throws SourceException {
            return database.past(from, to, cards, mostPoints);
        }
    }
}
