package dev.pcmconsole.services.demo.prometheus;

import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.prometheus.Exporter.Metric;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Plays the database of one site's Prometheus for one query, computing the samples that a selector asks for. */
final class SeriesStore {
    static final String UP = "up";

    private static final long KEPT_SECONDS = 15 * 86_400;

    /** A period in which one card keeps the same labels: those of the job that holds it, or none. */
    private record Track(GpuLoad.Use use, Slice slice, Labels labels, BitSet steps) {}

    private final GpuLoad load;
    private final Steps grid;
    private final long now;
    private final Labeller labeller;
    private final List<Node> nodes;
    private final long[] times;
    private final double[] swings;
    private final BitSet scraped = new BitSet();
    /** The steps from before the jobs that the site remembers. */
    private final BitSet old = new BitSet();

    private final List<Track> tracks = new ArrayList<>();

    SeriesStore(GpuLoad load, Steps grid, long now) {
        this.load = load;
        this.grid = grid;
        this.now = now;
        labeller = new Labeller(load, Exporter.of(load.plan()));
        nodes = load.plan().nodes().stream()
                .filter(node -> node.pool().gpus() > 0)
                .toList();
        times = IntStream.range(0, grid.steps()).mapToLong(grid::scraped).toArray();
        swings = Arrays.stream(times).mapToDouble(load::swing).toArray();
        IntStream.range(0, grid.steps()).filter(i -> load.covers(times[i])).forEach(scraped::set);
        IntStream.range(0, grid.steps())
                .filter(i -> times[i] < load.until() - GpuLoad.RETENTION_SECONDS && times[i] > now - KEPT_SECONDS)
                .forEach(old::set);
    }

    List<Series> select(Expression.Selector selector) {
        List<Series> result = new ArrayList<>(InferenceSeries.select(load, grid, selector));
        if (selector.acceptsName(UP)) {
            nodes.stream()
                    .map(labeller::target)
                    .filter(selector::accepts)
                    .forEach(labels -> result.add(new Series(UP, labels, grid.steps(), this::up)));
        }
        List<Metric> metrics = labeller.exporter().metrics().stream()
                .filter(m -> selector.acceptsName(m.name()))
                .toList();
        if (!metrics.isEmpty()) {
            List<Track> chosen = tracks().stream()
                    .filter(track -> selector.accepts(track.labels()))
                    .toList();
            metrics.forEach(metric -> chosen.forEach(track -> result.add(series(metric, track))));
        }
        return result;
    }

    /** The Prometheus of a silent site keeps running, and records that its scrapes fail. */
    private double up(int step) {
        if (scraped.get(step) || old.get(step)) {
            return 1;
        }
        return times[step] > load.until() && times[step] <= now ? 0 : Double.NaN;
    }

    private Series series(Metric metric, Track track) {
        return new Series(
                metric.name(),
                track.labels(),
                grid.steps(),
                i -> track.steps().get(i)
                        ? metric.value()
                                .applyAsDouble(
                                        old.get(i)
                                                ? Sample.old(load, track.use(), track.slice(), times[i])
                                                : Sample.recent(load, track.use(), track.slice(), times[i], swings[i]))
                        : Double.NaN);
    }

    private List<Track> tracks() {
        if (tracks.isEmpty()) {
            for (Node node : nodes) {
                List<Job> jobs =
                        load.jobs().stream().filter(job -> rank(job, node) >= 0).toList();
                IntStream.range(0, node.pool().gpus()).forEach(card -> addCard(node, card, jobs));
            }
        }
        return tracks;
    }

    private void addCard(Node node, int card, List<Job> jobs) {
        List<Slice> slices = Slice.of(load.plan(), node, card);
        BitSet free = (BitSet) scraped.clone();
        for (Job job : jobs) {
            int rank = rank(job, node);
            if ((job.slots().get(rank).cards() >> card & 1) == 1) {
                BitSet held = during(job);
                held.and(free);
                free.andNot(held);
                addTracks(new GpuLoad.Use(node, card, job), slices, rank, held);
            }
        }
        free.or(old);
        addTracks(new GpuLoad.Use(node, card, null), slices, 0, free);
    }

    private void addTracks(GpuLoad.Use use, List<Slice> slices, int rank, BitSet steps) {
        for (int i = 0; i < slices.size() && !steps.isEmpty(); i++) {
            tracks.add(new Track(use, slices.get(i), labeller.card(use, slices.get(i), rank + i), steps));
        }
    }

    private BitSet during(Job job) {
        BitSet steps = new BitSet();
        for (int i = 0; i < times.length; i++) {
            if (times[i] >= job.started() && (job.ended() == 0 || times[i] < job.ended())) {
                steps.set(i);
            }
        }
        return steps;
    }

    /** The node's place among the job's nodes, or -1. */
    private static int rank(Job job, Node node) {
        for (int i = 0; i < job.slots().size(); i++) {
            if (job.slots().get(i).node().position() == node.position()) {
                return i;
            }
        }
        return -1;
    }
}
