package dev.pcmconsole.services.codec;

import com.google.protobuf.CodedOutputStream;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuFrame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes how the sources' hours of GPU samples change. Each frame is stored once, as its differences from the one before,
 * and has a number within its segment. An hour is then a few runs of those numbers.
 */
final class SampleWriter {
    private record Place(long segment, int number) {}

    private final Map<String, IdentityHashMap<GpuFrame, Place>> placed = new HashMap<>();
    private final Map<String, GpuFrame> lastStored = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private Map<String, FrameRing> rings = Map.of();
    private long segment;

    /** What follows can be read without what came before, though its hours may name frames of earlier segments. */
    void beginSegment(long next) {
        segment = next;
        rings = Map.of();
        lastStored.clear();
        counts.clear();
    }

    byte[] write(Map<String, FrameRing> now) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        try {
            for (String source : new TreeSet<>(rings.keySet())) {
                if (!now.containsKey(source)) {
                    out.writeStringNoTag(source);
                    out.writeBoolNoTag(false);
                }
            }
            for (Map.Entry<String, FrameRing> ring : new TreeMap<>(now).entrySet()) {
                if (!Objects.equals(rings.get(ring.getKey()), ring.getValue())) {
                    out.writeStringNoTag(ring.getKey());
                    out.writeBoolNoTag(true);
                    ring(out, ring.getKey(), ring.getValue().frames());
                }
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rings = now;
        placed.keySet().retainAll(now.keySet());
        return bytes.toByteArray();
    }

    private void ring(CodedOutputStream out, String source, List<GpuFrame> frames) throws IOException {
        IdentityHashMap<GpuFrame, Place> before = placed.getOrDefault(source, new IdentityHashMap<>());
        IdentityHashMap<GpuFrame, Place> after = new IdentityHashMap<>(frames.size());
        List<GpuFrame> fresh = new ArrayList<>();
        List<Place> places = new ArrayList<>();
        for (GpuFrame frame : frames) {
            Place place = before.get(frame);
            // The cards' figures are taken from the newest frame, so that one must not depend on another segment.
            if (place == null || (places.size() == frames.size() - 1 && place.segment != segment)) {
                place = new Place(segment, counts.merge(source, 1, Integer::sum) - 1);
                fresh.add(frame);
            }
            places.add(place);
            after.put(frame, place);
        }
        placed.put(source, after);
        out.writeUInt32NoTag(fresh.size());
        for (GpuFrame frame : fresh) {
            FrameBytes.write(out, lastStored.put(source, frame), frame);
        }
        for (int i = 0; i < places.size(); ) {
            Place first = places.get(i);
            int length = 1;
            while (i + length < places.size()
                    && places.get(i + length).equals(new Place(first.segment, first.number + length))) {
                length++;
            }
            out.writeUInt32NoTag(length);
            out.writeUInt64NoTag(segment - first.segment);
            out.writeUInt32NoTag(first.number);
            i += length;
        }
        out.writeUInt32NoTag(0);
    }
}
