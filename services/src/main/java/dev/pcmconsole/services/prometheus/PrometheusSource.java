package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An open connection to a Prometheus. A round is three queries, however many cards there are. */
final class PrometheusSource implements Source, GpuPast {
    private static final int TARGETS_NAMED = 3;

    private final String name;
    private final QueryApi api;
    private final Exporter exporter;
    private final CardLabels labels;
    private final Queries queries;
    private final Clock clock;
    private final CardMemory memory = new CardMemory();
    private boolean versionAsked;
    private @Nullable String version;

    PrometheusSource(String name, QueryApi api, Exporter exporter, Clock clock) {
        this.name = name;
        this.api = api;
        this.exporter = exporter;
        this.labels = new CardLabels(name, exporter);
        this.queries = new Queries(exporter, labels);
        this.clock = clock;
    }

    @Override
    public Report read() throws SourceException {
        Remarks remarks = new Remarks();
        Targets targets = targets(remarks);
        CardCollector cards = list(targets, remarks);
        if (!cards.scraped().isEmpty()) {
            api.now(queries.figures(cards.allHaveUuids()), remarks, cards::measure);
        }
        Instant now = clock.instant();
        List<Gpu> rows = memory.complete(cards.rows(now), now);

        List<Message> notes = new ArrayList<>(remarks.notes());
        List<String> down = targets.down(exporter, memory.recentTargets(cards.scraped(), now));
        if (!down.isEmpty()) {
            notes.add(targetsDown(down));
        } else if (cards.scraped().isEmpty()) {
            notes.add(Message.of("prometheus.noCards", exporter.name()));
        }
        return Report.at(now)
                .version(version())
                .gpus(rows)
                .problems(remarks.problems())
                .notes(notes)
                .build();
    }

    @Override
    public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics) throws SourceException {
        if (to.isBefore(from) || metrics.isEmpty()) {
            return List.of();
        }
        DoubleSummaryStatistics series = new DoubleSummaryStatistics();
        api.now(queries.cardCounts(), new Remarks(), count -> series.accept(count.value(0)));
        return past(Grid.of(from, to, (long) series.getSum()), metrics);
    }

    List<GpuFrame> past(Grid grid, Set<GpuMetric> metrics) throws SourceException {
        Targets targets = new Targets();
        api.range(Queries.TARGET_PODS, grid, targets::add);
        PastCollector past = new PastCollector(exporter, labels, targets, grid);
        for (Exporter.Gauge gauge : exporter.gauges()) {
            if (metrics.stream().anyMatch(metric -> Figure.behind(metric).contains(gauge.figure()))) {
                api.range(queries.past(gauge), grid, samples -> past.add(gauge, samples));
            }
        }
        return past.frames(metrics);
    }

    @Override
    public List<Probe> probes() {
        return List.of(
                new Probe(
                        Message.of("prometheus.probe.api"), Message.of("prometheus.probe.api.advice"), this::checkApi),
                new Probe(
                        Message.of("prometheus.probe.cards"),
                        Message.of("prometheus.probe.cards.advice"),
                        this::checkCards),
                new Probe(
                        Message.of("prometheus.probe.past"),
                        Message.of("prometheus.probe.past.advice"),
                        this::checkPast));
    }

    @Override
    public void close() {
        api.close();
    }

    private Targets targets(Remarks remarks) throws SourceException {
        Targets targets = new Targets();
        api.now(Queries.TARGETS, remarks, targets::add);
        return targets;
    }

    private CardCollector list(Targets targets, Remarks remarks) throws SourceException {
        CardCollector cards = new CardCollector(name, exporter, labels, targets, remarks.skipped());
        api.now(queries.cards(), remarks, cards::list);
        return cards;
    }

    private Message targetsDown(List<String> instances) {
        String named = String.join(", ", instances.subList(0, Math.min(TARGETS_NAMED, instances.size())));
        return Message.of(
                "prometheus.targetsDown",
                instances.size(),
                exporter.name(),
                instances.size() > TARGETS_NAMED ? named + ", …" : named);
    }

    /** Asked once. The cards are worth showing without it. */
    private @Nullable String version() {
        if (!versionAsked) {
            versionAsked = true;
            try {
                version = api.version();
            } catch (SourceException notTold) {
                return null;
            }
        }
        return version;
    }

    private Message checkApi() throws SourceException {
        AtomicInteger targets = new AtomicInteger();
        api.now(Queries.TARGETS, new Remarks(), up -> targets.incrementAndGet());
        return Message.of("prometheus.probe.api.found", targets.get());
    }

    private Message checkCards() throws SourceException {
        Remarks remarks = new Remarks();
        Targets targets = targets(remarks);
        CardCollector cards = list(targets, remarks);
        int count = cards.rows(clock.instant()).size();
        List<String> down = targets.down(exporter, cards.scraped());
        if (!down.isEmpty()) {
            return Message.of("prometheus.probe.cards.someDown", count, targetsDown(down));
        }
        return count == 0
                ? Message.of("prometheus.noCards", exporter.name())
                : Message.of("prometheus.probe.cards.found", count, exporter.name());
    }

    private Message checkPast() throws SourceException {
        Instant now = clock.instant();
        List<GpuFrame> frames = past(now.minus(Duration.ofMinutes(2)), now, Set.of(GpuMetric.LOAD));
        return Message.of(
                "prometheus.probe.past.found",
                frames.isEmpty() ? 0 : frames.get(0).cards().size());
    }
}
