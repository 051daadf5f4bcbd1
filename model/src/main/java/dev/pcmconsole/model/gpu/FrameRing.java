package dev.pcmconsole.model.gpu;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source's frames of the past hour, oldest first. Adding gives a new ring, so readers need no lock. */
public record FrameRing(List<GpuFrame> frames) {
    public static final Duration SPAN = Duration.ofHours(1);
    public static final FrameRing EMPTY = new FrameRing(List.of());

    /** Frames are kept no closer than this, which bounds a ring at about 450 of them at any refresh rate. */
    static final Duration SPACING = Duration.ofSeconds(8);

    public FrameRing add(Instant time, Duration period, List<Gpu> readings) {
        long now = time.toEpochMilli();
        List<GpuFrame> next = new ArrayList<>(frames);
        // Frames from the future are left when the clock is set back.
        next.removeIf(frame -> frame.millis() >= now || frame.millis() < now - SPAN.toMillis());
        int size = next.size();
        GpuFrame previous = size == 0 ? null : next.get(size - 1);
        if (size >= 2 && next.get(size - 1).millis() - next.get(size - 2).millis() < SPACING.toMillis()) {
            next.remove(size - 1);
        }
        next.add(GpuFrame.of(time, period.compareTo(SPACING) < 0 ? SPACING : period, readings, previous));
        return new FrameRing(List.copyOf(next));
    }

    /** Takes those of the server's own past frames that fall where this ring has none. */
    public FrameRing fill(List<GpuFrame> past) {
        List<GpuFrame> next = new ArrayList<>(frames);
        past.stream().filter(frame -> at(frame.millis()) == null).forEach(next::add);
        next.sort(Comparator.comparingLong(GpuFrame::millis));
        return new FrameRing(List.copyOf(next));
    }

    /** Since when samples are missing before {@code now}, or null if the ring is up to date. */
    public @Nullable Instant missingSince(Instant now) {
        Instant oldest = now.minus(SPAN);
        if (frames.isEmpty()) {
            return oldest;
        }
        GpuFrame last = frames.get(frames.size() - 1);
        return last.leavesGapBefore(now.toEpochMilli())
                ? Instant.ofEpochMilli(Math.max(last.millis(), oldest.toEpochMilli()))
                : null;
    }

    /** The frame nearest to an instant, or null if none lies within one period of it. */
    @Nullable
    GpuFrame at(long millis) {
        int low = 0;
        int high = frames.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (frames.get(middle).millis() < millis) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return frames.subList(Math.max(0, low - 1), Math.min(frames.size(), low + 1)).stream()
                .filter(frame -> frame.covers(millis))
                .min(Comparator.comparingLong(frame -> Math.abs(frame.millis() - millis)))
                .orElse(null);
    }
}
