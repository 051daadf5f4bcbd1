package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.serving.InferenceServer;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.PodMetricsBuilder;
import dev.pcmconsole.model.serving.ServingHistory;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.services.prometheus.ServerSeries.Metric;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the inference servers' series, now or over a time. The server takes the rate of each series by itself,
 * because a sum of counters jumps when a pod restarts.
 */
final class ServingReader {
    private static final int MOST_SCRAPES = 20_000;
    private static final int MOST_SPELLINGS = 16;
    private static final int MOST_POINTS = 120;
    private static final int SERIES_OF_A_POD = 40;
    private static final Pattern MARKS = Pattern.compile(ServerSeries.namePattern());
    private static final Map<ServerSeries, Pattern> MARKS_OF = ServerSeries.ALL.stream()
            .collect(Collectors.toMap(family -> family, family -> Pattern.compile(family.marks())));

    /** A server, with the start of its names as they are stored. */
    private record Spelling(ServerSeries family, String prefix) {}

    private record Mark(Spelling spelling, Metric metric) {}

    private record Scrape(String prefix, PodLabels labels) {}

    private final QueryApi api;
    private final Duration window;
    private final @Nullable TimeGrid grid;
    private final ReplyNotes replyNotes = new ReplyNotes();
    private final Map<String, List<Mark>> marks = new HashMap<>();
    private final Map<Scrape, Map<Integer, PodDraft>> drafts = new LinkedHashMap<>();

    /** Without a grid it reads the present. */
    private ServingReader(QueryApi api, Duration window, @Nullable TimeGrid grid) {
        this.api = api;
        this.window = window;
        this.grid = grid;
    }

    /** {@code names} are those that the server lists, or null if it lists none. */
    static List<PodMetrics> now(
            QueryApi api, Duration window, @Nullable Set<String> names, ScrapeTargets targets, List<Message> problems)
            throws SourceException {
        if (names != null && names.stream().noneMatch(MARKS.asMatchPredicate())) {
            return List.of();
        }
        ServingReader reader = new ServingReader(api, window, null);
        reader.read(MARKS.pattern(), "");
        problems.addAll(reader.replyNotes.problems());
        // A store that is fed by another server repeats the last sample of a failed scrape for some minutes.
        return reader.at(0)
                .map(pod -> targets.isDown(ScrapeTargets.Target.of(pod.labels())) ? pod.ratesOnly() : pod)
                .toList();
    }

    static ServingHistory past(QueryApi api, Duration window, ServingMetrics job, Instant from, Instant to)
            throws SourceException {
        TimeGrid grid = TimeGrid.of(from, to, (long) SERIES_OF_A_POD * job.measuredPods(), MOST_POINTS);
        // A window shorter than the step would miss what happened between two points.
        ServingReader reader = new ServingReader(api, Collections.max(List.of(window, grid.step())), grid);
        Map<String, PodMetrics> byAddress = new HashMap<>();
        for (InferenceServer server : InferenceServer.values()) {
            List<PodMetrics> pods = job.pods().stream()
                    .filter(pod -> pod.server() == server)
                    .sorted(Comparator.comparing(pod -> !pod.current()))
                    .toList();
            if (!pods.isEmpty()) {
                pods.forEach(pod -> byAddress.putIfAbsent(new PodLabels(server, pod.labels()).host(), pod));
                reader.read(
                        ServerSeries.ALL.stream()
                                .filter(family -> family.server() == server)
                                .map(ServerSeries::marks)
                                .collect(Collectors.joining("|")),
                        new PodLabels(server, pods.get(0).labels()).matchers(pods, job.selector()));
            }
        }
        List<ServingHistory.Point> points = new ArrayList<>();
        for (int point = 0; point < grid.points(); point++) {
            List<PodMetrics> pods =
                    reader.at(point).map(pod -> named(pod, byAddress)).toList();
            points.add(
                    new ServingHistory.Point(grid.time(point), ServingMetrics.of(job.source(), job.selector(), pods)));
        }
        return new ServingHistory(points, reader.replyNotes.problems());
    }

    /** One server of a pod may be scraped by the pod's name, and another by its address. */
    private static PodMetrics named(PodMetrics pod, Map<String, PodMetrics> byAddress) {
        PodMetrics known = pod.namespace() == null ? byAddress.get(pod.pod()) : null;
        return known == null
                ? pod
                : PodMetricsBuilder.builder(pod).pod(known.pod()).build();
    }

    /** The first query gives the gauges, and tells which servers there are and how their names are spelt. */
    private void read(String names, String matchers) throws SourceException {
        Set<Spelling> spellings = new LinkedHashSet<>();
        ask(selector("__name__=~\"" + names + "\"", matchers), series -> {
            for (Mark mark :
                    marks.computeIfAbsent(series.labels().getOrDefault("__name__", ""), ServingReader::marks)) {
                spellings.add(mark.spelling());
                add(mark.spelling(), series, (draft, value) -> draft.see(mark.metric(), series.labels(), value));
            }
        });
        for (Spelling spelling : spellings.stream().limit(MOST_SPELLINGS).toList()) {
            for (Metric metric : spelling.family().metrics()) {
                if (!metric.isGauge()) {
                    readRate(spelling, metric, matchers);
                }
            }
        }
    }

    private void readRate(Spelling spelling, Metric metric, String matchers) throws SourceException {
        InferenceServer server = spelling.family().server();
        Set<String> pods = new HashSet<>();
        if (metric.isGeneric()) {
            drafts.keySet().stream()
                    .filter(scrape -> scrape.prefix().equals(spelling.prefix()))
                    .forEach(scrape -> pods.add(scrape.labels().pod()));
        }
        String name = (metric.isGeneric() ? "" : spelling.prefix()) + metric.name();
        ask(
                "rate(%s%s[%ss])"
                        .formatted(name, selector(metric.matchers(), matchers), Math.max(1, window.toSeconds())),
                series -> {
                    if (!metric.isGeneric()
                            || pods.contains(
                                    PodLabels.of(server, series.labels()).pod())) {
                        add(spelling, series, (draft, rate) -> draft.addRate(metric, series.labels(), rate));
                    }
                });
    }

    private void ask(String query, Consumer<Samples> each) throws SourceException {
        if (grid == null) {
            api.now(query, replyNotes, each);
        } else {
            api.range(query, grid, replyNotes, each);
        }
    }

    private void add(Spelling spelling, Samples series, BiConsumer<PodDraft, Double> into) {
        Scrape scrape =
                new Scrape(spelling.prefix(), PodLabels.of(spelling.family().server(), series.labels()));
        if (drafts.size() >= MOST_SCRAPES && !drafts.containsKey(scrape)) {
            replyNotes.warnings().add(Message.of("prometheus.serving.tooMany", MOST_SCRAPES));
            return;
        }
        Map<Integer, PodDraft> points = drafts.computeIfAbsent(scrape, unseen -> new HashMap<>());
        for (int i = 0; i < series.size(); i++) {
            int point = grid == null ? 0 : grid.pointAt(series.seconds(i));
            double value = series.value(i);
            if (point >= 0 && Double.isFinite(value) && value >= 0) {
                into.accept(points.computeIfAbsent(point, unseen -> new PodDraft()), value);
            }
        }
    }

    private Stream<PodMetrics> at(int point) {
        return drafts.entrySet().stream()
                .flatMap(scrape -> Stream.ofNullable(scrape.getValue().get(point))
                        .map(draft -> draft.finish(scrape.getKey()
                                .labels()
                                .identity(scrape.getKey().prefix()))));
    }

    private static List<Mark> marks(String name) {
        return MARKS_OF.entrySet().stream()
                .filter(family -> family.getValue().matcher(name).matches())
                .flatMap(family -> family.getKey().metrics().stream()
                        .filter(metric -> metric.marksServer() && name.endsWith(metric.name()))
                        .map(metric -> new Mark(
                                new Spelling(
                                        family.getKey(),
                                        name.substring(
                                                0, name.length() - metric.name().length())),
                                metric)))
                .toList();
    }

    private static String selector(String some, String more) {
        String all = some.isEmpty() || more.isEmpty() ? some + more : some + "," + more;
        return all.isEmpty() ? "" : "{" + all + "}";
    }
}
