package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.RecentCards;
import dev.pcmconsole.services.source.ServingPast;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open connection to a Prometheus. */
final class PrometheusSource implements Source, GpuPast, ServingPast {
    private static final int TARGETS_NAMED = 3;
    private static final Duration PAST_WARNINGS_KEPT = Duration.ofMinutes(10);

    /** Those of the last range that was read, which the source repeats for a while. */
    private record PastWarnings(List<Message> messages, Instant until) {}

    private final String name;
    private final QueryApi api;
    private final Duration rateWindow;
    private final ExporterDetection detection;
    private final Clock clock;
    private final Redactor redactor;
    private final RecentCards recentCards = new RecentCards();
    private final Map<ScrapeTargets.Target, Instant> lastHadCards = new HashMap<>();
    private volatile PastWarnings pastWarnings = new PastWarnings(List.of(), Instant.EPOCH);
    private boolean versionAsked;
    private @Nullable String version;

    PrometheusSource(String name, QueryApi api, Duration rateWindow, Clock clock, Redactor redactor) {
        this.redactor = redactor;
        this.name = name;
        this.api = api;
        this.rateWindow = rateWindow;
        this.clock = clock;
        detection = new ExporterDetection(api, clock);
    }

    @Override
    public Report read() throws SourceException {
        Round round = Round.read(name, api, detection, clock);
        Instant now = clock.instant();
        List<Message> notes = new ArrayList<>(round.replyNotes.infos());
        PastWarnings warned = pastWarnings;
        if (now.isBefore(warned.until())) {
            notes.addAll(warned.messages());
        }
        round.scraped.forEach(target -> lastHadCards.put(target, now));
        lastHadCards.values().removeIf(at -> at.plus(RecentCards.KEPT).isBefore(now));
        List<String> down = round.targets.down(round.families, lastHadCards.keySet());
        if (!down.isEmpty()) {
            notes.add(targetsDown(down));
        } else if (round.cards.isEmpty()) {
            notes.add(Message.of("prometheus.noCards"));
        }
        List<Message> problems = new ArrayList<>(round.replyNotes.problems());
        List<PodMetrics> pods = List.of();
        try {
            pods = ServingReader.now(api, rateWindow, round.metrics, round.targets, problems);
        } catch (SourceException e) {
            problems.add(Message.of("prometheus.serving.failed", e.reason()));
        }
        if (!pods.isEmpty() && pods.stream().allMatch(pod -> pod.requests() == null && pod.tokens() == null)) {
            notes.add(Message.of("prometheus.serving.noRates", rateWindow));
        }
        return Report.at(now)
                .version(version())
                .gpus(recentCards.complete(List.copyOf(round.cards.values()), now, round::listsNodeOf))
                .workers(List.copyOf(round.workers.values()))
                .podMetrics(pods)
                .problems(problems.stream().distinct().toList())
                .notes(notes)
                .build();
    }

    @Override
    public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics) throws SourceException {
        return past(from, to, metrics, Set.of(), ResultParser.MOST_POINTS);
    }

    @Override
    public List<GpuFrame> past(Instant from, Instant to, Set<GpuMetric> metrics, Set<String> cards, int mostPoints)
            throws SourceException {
        if (to.isBefore(from) || metrics.isEmpty()) {
            return List.of();
        }
        DoubleSummaryStatistics series = new DoubleSummaryStatistics();
        for (Exporter family : detection.get().families()) {
            Queries queries = new Queries(new CardLabels(name, family));
            if (queries.only(cards).isPresent()) {
                series.accept(cards.size());
            } else {
                api.now(queries.cardCounts(), new ReplyNotes(), count -> series.accept(count.value(0)));
            }
        }
        return past(TimeGrid.of(from, to, (long) series.getSum(), mostPoints), metrics, cards);
    }

    List<GpuFrame> past(TimeGrid grid, Set<GpuMetric> metrics, Set<String> cards) throws SourceException {
        ExporterDetection.Found found = detection.get();
        Set<Figure> figures = metrics.stream()
                .flatMap(metric -> Figure.behind(metric).stream())
                .collect(Collectors.toSet());
        ScrapeTargets targets = new ScrapeTargets();
        ReplyNotes replyNotes = new ReplyNotes();
        api.range(Queries.TARGET_PODS, grid, replyNotes, targets::add);
        PastCollector past = new PastCollector(targets, grid);
        for (Exporter family : found.families()) {
            Queries queries = new Queries(new CardLabels(name, family));
            for (Gauge gauge : family.gauges(figures)) {
                if (found.mayHave(gauge)) {
                    api.range(
                            queries.past(gauge, queries.only(cards).orElse("")),
                            grid,
                            replyNotes,
                            samples -> past.add(queries.labels(), gauge, samples));
                }
            }
        }
        List<Message> warnings = replyNotes.problems().stream()
                .map(problem -> Message.of("prometheus.pastIncomplete", name, problem))
                .map(redactor::message)
                .toList();
        if (!warnings.isEmpty()) {
            pastWarnings = new PastWarnings(warnings, clock.instant().plus(PAST_WARNINGS_KEPT));
        }
        return past.frames(metrics, warnings);
    }

    @Override
    public ServingHistory servingPast(ServingMetrics present, Instant from, Instant to) throws SourceException {
        ServingHistory past = ServingReader.past(api, rateWindow, present, from, to);
        return new ServingHistory(
                past.points(), past.gaps().stream().map(redactor::message).toList());
    }

    @Override
    public void expireCaches() {
        detection.expire();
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
                        this::checkPast),
                new Probe(
                        Message.of("prometheus.probe.serving"),
                        Message.of("prometheus.probe.cards.advice"),
                        this::checkServing));
    }

    @Override
    public void close() {
        api.close();
    }

    private static Message targetsDown(List<String> instances) {
        String named = String.join(", ", instances.subList(0, Math.min(TARGETS_NAMED, instances.size())));
        return Message.of(
                "prometheus.targetsDown", instances.size(), instances.size() > TARGETS_NAMED ? named + ", …" : named);
    }

    /** The server's release. It is asked for once, and a failure is ignored, since the cards do not need it. */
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
        api.now(Queries.TARGETS, new ReplyNotes(), up -> targets.incrementAndGet());
        return Message.of("prometheus.probe.api.found", targets.get());
    }

    private Message checkCards() throws SourceException {
        Round round = Round.read(name, api, detection, clock);
        int count = round.cards.size();
        List<String> down = round.targets.down(round.families, round.scraped);
        if (!down.isEmpty()) {
            return Message.of("prometheus.probe.cards.someDown", count, targetsDown(down));
        }
        String exporters =
                round.cards.values().stream().map(Gpu::exporter).distinct().collect(Collectors.joining(", "));
        return count == 0
                ? Message.of("prometheus.noCards")
                : Message.of("prometheus.probe.cards.found", count, exporters);
    }

    private Message checkServing() throws SourceException {
        List<PodMetrics> pods =
                ServingReader.now(api, rateWindow, detection.get().metrics(), new ScrapeTargets(), new ArrayList<>());
        String servers = pods.stream()
                .map(pod -> pod.server().title())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        long count = pods.stream()
                .filter(PodMetrics::current)
                .map(pod -> pod.namespace() + "/" + pod.pod())
                .distinct()
                .count();
        return count == 0
                ? Message.of("prometheus.probe.serving.none")
                : Message.of("prometheus.probe.serving.found", count, servers);
    }

    private Message checkPast() throws SourceException {
        Instant now = clock.instant();
        List<GpuFrame> frames = past(now.minus(Duration.ofMinutes(2)), now, Set.of(GpuMetric.LOAD));
        return Message.of(
                "prometheus.probe.past.found",
                frames.isEmpty() ? 0 : frames.get(0).cards().size());
    }
}
