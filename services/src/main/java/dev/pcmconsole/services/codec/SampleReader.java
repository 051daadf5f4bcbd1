package dev.pcmconsole.services.codec;

import com.google.protobuf.CodedInputStream;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.GpuFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what {@link SampleWriter} wrote into one segment, an entry at a time. */
public final class SampleReader {
    private record Run(long segment, int first, int length) {}

    private final long segment;
    private final MessageJson.Check check;
    private final Map<String, FrameBytes> decoders = new HashMap<>();
    private final Map<String, List<GpuFrame>> frames = new HashMap<>();
    private final Map<String, List<Run>> rings = new HashMap<>();

    public SampleReader(long segment, MessageJson.Check check) {
        this.segment = segment;
        this.check = check;
    }

    /** After a failure, the frames that were read before it still hold. */
    public void apply(byte[] entry) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(entry);
        while (!in.isAtEnd()) {
            String source = in.readString();
            rings.remove(source);
            if (in.readBool()) {
                FrameBytes decoder = decoders.computeIfAbsent(source, first -> new FrameBytes(check));
                List<GpuFrame> own = frames.computeIfAbsent(source, first -> new ArrayList<>());
                for (int left = in.readUInt32(); left > 0; left--) {
                    own.add(decoder.read(in));
                }
                List<Run> runs = new ArrayList<>();
                for (int length = in.readUInt32(); length > 0; length = in.readUInt32()) {
                    runs.add(new Run(segment - in.readUInt64(), in.readUInt32(), length));
                }
                rings.put(source, runs);
            }
        }
    }

    /** The other segments that hold frames of the present hours. */
    public Set<Long> earlierSegments() {
        return rings.values().stream()
                .flatMap(List::stream)
                .map(Run::segment)
                .filter(other -> other != segment)
                .collect(Collectors.toSet());
    }

    /** Whether those segments gave every frame that the present hours name. */
    public boolean isWhole(Map<Long, SampleReader> earlier) {
        return rings.entrySet().stream()
                .allMatch(ring -> ring.getValue().stream()
                        .allMatch(run -> framesOf(ring.getKey(), run, earlier).size() == run.length));
    }

    Map<String, FrameRing> rings(Map<Long, SampleReader> earlier) {
        return rings.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey,
                        ring -> new FrameRing(ring.getValue().stream()
                                .flatMap(run -> framesOf(ring.getKey(), run, earlier).stream())
                                .toList())));
    }

    private List<GpuFrame> framesOf(String source, Run run, Map<Long, SampleReader> earlier) {
        SampleReader holder = run.segment == segment ? this : earlier.get(run.segment);
        List<GpuFrame> all = holder == null ? List.of() : holder.frames.getOrDefault(source, List.of());
        int from = Math.max(0, Math.min(run.first, all.size()));
        return all.subList(from, from + Math.min(run.length, all.size() - from));
    }
}
