package dev.pcmconsole.model.gpu;

import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The past hour of every card, by source. */
public record GpuHistory(Map<String, FrameRing> rings) {
    public static final GpuHistory EMPTY = new GpuHistory(Map.of());

    /** The mean over those of the cards that were measured at each instant. */
    public Series mean(Collection<Gpu> cards, GpuMetric metric) {
        List<Group> groups = cards.stream().collect(Collectors.groupingBy(GpuHistory::sourceOf)).entrySet().stream()
                .map(entry -> new Group(ring(entry.getKey()), entry.getValue()))
                .sorted(Comparator.comparingInt(
                        (Group group) -> -group.ring.frames().size()))
                .toList();
        if (groups.isEmpty()) {
            return Series.EMPTY;
        }
        LongStream.Builder times = LongStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        GpuFrame previous = null;
        // The fullest ring sets the instants, the next ones where it has none, and all join with their nearest frame.
        FrameRing instants = groups.get(0).ring;
        for (Group group : groups.subList(1, groups.size())) {
            instants = instants.fill(group.ring.frames());
        }
        for (GpuFrame frame : instants.frames()) {
            if (previous != null && previous.leavesGapBefore(frame.millis())) {
                times.add(previous.millis() + 1);
                values.add(Double.NaN);
            }
            DoubleSummaryStatistics readings = new DoubleSummaryStatistics();
            groups.forEach(group -> group.read(frame.millis(), metric, readings));
            times.add(frame.millis());
            values.add(readings.getCount() == 0 ? Double.NaN : readings.getAverage());
            previous = frame;
        }
        return new Series(times.build().toArray(), values.build().toArray());
    }

    /**
     * The start of the unbroken run, up to the newest frame, in which a card was held and under the idle threshold, if
     * that run is long enough. Missing data ends a run, so it is never idle.
     *
     * @param heldSince when the scheduler handed the card out, for a card whose exporter names no owner
     */
    public @Nullable Instant idleSince(Gpu card, @Nullable Instant heldSince) {
        List<GpuFrame> frames = ring(sourceOf(card)).frames();
        if (frames.isEmpty()) {
            return null;
        }
        long newest = frames.get(frames.size() - 1).millis();
        long since = newest;
        for (int i = frames.size() - 1; i >= 0; i--) {
            GpuFrame frame = frames.get(i);
            int position = frame.cards().of(card.key());
            boolean held = heldSince == null ? frame.held(position) : frame.millis() >= heldSince.toEpochMilli();
            boolean idle = frame.value(position, GpuMetric.LOAD) < Gpu.IDLE_PERCENT;
            if (!held || !idle || frame.leavesGapBefore(since)) {
                break;
            }
            since = frame.millis();
        }
        return newest - since >= Gpu.IDLE_AFTER.toMillis() ? Instant.ofEpochMilli(since) : null;
    }

    private FrameRing ring(String source) {
        return rings.getOrDefault(source, FrameRing.EMPTY);
    }

    private static String sourceOf(Gpu card) {
        return card.origins().get(0).source();
    }

    /** Cards of one source. Their positions are looked up again only when the frames' index changes. */
    private static final class Group {
        private final FrameRing ring;
        private final List<Gpu> cards;
        private @Nullable CardIndex index;
        private int[] positions = {};

        Group(FrameRing ring, List<Gpu> cards) {
            this.ring = ring;
            this.cards = cards;
        }

        void read(long millis, GpuMetric metric, DoubleConsumer readings) {
            GpuFrame frame = ring.at(millis);
            if (frame == null) {
                return;
            }
            if (frame.cards() != index) {
                index = frame.cards();
                positions = cards.stream()
                        .mapToInt(card -> frame.cards().of(card.key()))
                        .toArray();
            }
            for (int position : positions) {
                double value = frame.value(position, metric);
                if (!Double.isNaN(value)) {
                    readings.accept(value);
                }
            }
        }
    }
}
