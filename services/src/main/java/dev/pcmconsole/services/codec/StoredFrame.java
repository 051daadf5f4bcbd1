package dev.pcmconsole.services.codec;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.CardIndex;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON form of a {@link GpuFrame}, which is no record because it packs its values into bits.
 *
 * @param cards null where they are those of the frame before, as they nearly always are
 * @param steps only the metrics that some card has
 * @param held the positions of the cards that somebody holds
 */
record StoredFrame(
        Instant time,
        Duration period,
        @Nullable List<String> cards,
        Map<GpuMetric, short[]> steps,
        List<Integer> held,
        List<Message> warnings) {

    static List<StoredFrame> of(FrameRing ring) {
        List<StoredFrame> stored = new ArrayList<>();
        CardIndex previous = new CardIndex(List.of());
        for (GpuFrame frame : ring.frames()) {
            int count = frame.cards().size();
            Map<GpuMetric, short[]> steps = new EnumMap<>(GpuMetric.class);
            for (GpuMetric metric : GpuMetric.values()) {
                if (IntStream.range(0, count).anyMatch(position -> !Double.isNaN(frame.value(position, metric)))) {
                    steps.put(metric, frame.steps(metric));
                }
            }
            stored.add(new StoredFrame(
                    Instant.ofEpochMilli(frame.millis()),
                    frame.period(),
                    frame.cards().equals(previous) ? null : frame.cards().keys(),
                    steps,
                    IntStream.range(0, count).filter(frame::held).boxed().toList(),
                    frame.warnings()));
            previous = frame.cards();
        }
        return stored;
    }

    static FrameRing toRing(List<StoredFrame> stored) {
        List<GpuFrame> frames = new ArrayList<>();
        CardIndex cards = new CardIndex(List.of());
        for (StoredFrame each : stored) {
            cards = each.cards == null ? cards : new CardIndex(each.cards);
            GpuFrame.Builder frame = new GpuFrame.Builder(each.time, each.period, cards);
            each.steps.forEach(frame::setSteps);
            each.held.forEach(frame::hold);
            frame.warn(each.warnings);
            frames.add(frame.build());
        }
        return new FrameRing(List.copyOf(frames));
    }
}
