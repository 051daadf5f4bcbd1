package dev.pcmconsole.model.gpu;

import dev.pcmconsole.model.Message;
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

/** The past of every card, by source, and the rule by which it shows a card to be idle. */
public record GpuHistory(Map<String, FrameRing> rings, IdleRule idle) {
    public static final GpuHistory EMPTY = new GpuHistory(Map.of());

    public GpuHistory(Map<String, FrameRing> rings) {
        this(rings, IdleRule.DEFAULT);
    }

    /** The mean over those of the cards that were measured at each instant. */
    public Series mean(Collection<Gpu> cards, GpuMetric metric) {
        return mean(cards, metric, false);
    }

    /**
     * With {@code whileHeld}, a card counts only since its present holder took it, or where that is unknown, while it
     * had one.
     */
    public Series mean(Collection<Gpu> cards, GpuMetric metric, boolean whileHeld) {
        List<Group> groups =
                cards.stream()
                        .collect(Collectors.groupingBy(
                                card -> card.provenanceOf(metric).source()))
                        .entrySet()
                        .stream()
                        .map(entry -> new Group(ring(entry.getKey()), entry.getValue(), whileHeld))
                        .sorted(Comparator.comparingInt(
                                (Group group) -> -group.ring.frames().size()))
                        .toList();
        if (groups.isEmpty()) {
            return Series.EMPTY;
        }
        LongStream.Builder times = LongStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        GpuFrame previous = null;
        // Sources sample at different times. The one with the most frames gives the instants, and the others fill
        // its gaps. At each instant, every source contributes its nearest frame.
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
     * that run is long enough. Missing data ends a run, so it is never idle. A card without an owner is held while
     * much of its memory is taken.
     *
     * @param heldSince when the scheduler handed the card out or its process began, for a card whose exporter names no owner
     */
    public @Nullable Instant idleSince(Gpu card, @Nullable Instant heldSince) {
        List<GpuFrame> frames = framesOf(card);
        if (frames.isEmpty()) {
            return null;
        }
        long newest = frames.get(frames.size() - 1).millis();
        long since = newest;
        boolean unnamed = card.owners().isEmpty() && card.occupied();
        for (int i = frames.size() - 1; i >= 0; i--) {
            GpuFrame frame = frames.get(i);
            int position = frame.cards().of(card.key());
            boolean low = frame.value(position, GpuMetric.LOAD) < idle.belowPercent();
            boolean held = unnamed
                    ? card.wastes(frame.value(position, GpuMetric.MEMORY))
                            && (heldSince == null || held(frame, position, heldSince))
                    : held(frame, position, heldSince);
            if (!held || !low || frame.leavesGapBefore(since)) {
                break;
            }
            since = frame.millis();
        }
        return newest - since >= idle.lasting().toMillis() ? Instant.ofEpochMilli(since) : null;
    }

    /**
     * Whether a card's load is known at some time before this instant. If not, a run that starts there may be longer.
     */
    public boolean knowsBefore(Gpu card, Instant instant) {
        return framesOf(card).stream()
                .takeWhile(frame -> frame.millis() < instant.toEpochMilli())
                .anyMatch(frame -> !Double.isNaN(frame.value(frame.cards().of(card.key()), GpuMetric.LOAD)));
    }

    /** What the servers said was wrong with the samples of these cards between two instants. */
    public List<Message> warnings(Collection<Gpu> cards, GpuMetric metric, Instant from, Instant to) {
        return cards.stream()
                .map(card -> card.provenanceOf(metric).source())
                .distinct()
                .flatMap(source -> ring(source).frames().stream())
                .filter(frame -> frame.millis() >= from.toEpochMilli() && frame.millis() <= to.toEpochMilli())
                .flatMap(frame -> frame.warnings().stream())
                .distinct()
                .toList();
    }

    public FrameRing ring(String source) {
        return rings.getOrDefault(source, FrameRing.EMPTY);
    }

    private List<GpuFrame> framesOf(Gpu card) {
        return ring(card.provenanceOf(GpuMetric.LOAD).source()).frames();
    }

    private static boolean held(GpuFrame frame, int position, @Nullable Instant since) {
        return since == null ? frame.held(position) : frame.millis() >= since.toEpochMilli();
    }

    /** Cards of one source. Their positions are looked up again only when the frames' index changes. */
    private static final class Group {
        private final FrameRing ring;
        private final List<Gpu> cards;
        private final boolean whileHeld;
        private @Nullable CardIndex index;
        private int[] positions = {};

        Group(FrameRing ring, List<Gpu> cards, boolean whileHeld) {
            this.ring = ring;
            this.cards = cards;
            this.whileHeld = whileHeld;
        }

        // Frames of the same cards share one index, and comparing its content at every frame would be slow.
        @SuppressWarnings("ReferenceEquality")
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
            for (int i = 0; i < positions.length; i++) {
                double value = frame.value(positions[i], metric);
                if (!Double.isNaN(value)
                        && (!whileHeld || held(frame, positions[i], cards.get(i).heldSince()))) {
                    readings.accept(value);
                }
            }
        }
    }
}
