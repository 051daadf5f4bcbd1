package dev.pcmconsole.services.engine;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.source.GpuPast;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the sources of some cards for more of their past than the engine keeps. */
public final class PastReader {
    private static final int SOURCES_AT_ONCE = 4;
    private static final int MOST_POINTS = 1440;
    private static final int LEAST_POINTS = 28;
    /** Of one metric, over all cards. */
    private static final int MOST_SAMPLES = 600_000;

    /** {@code gaps} says which sources could give only the engine's own hour, and why. */
    public record Past(GpuHistory history, List<Message> gaps) {}

    private record Answer(
            String source, FrameRing ring, @Nullable Message gap) {}

    private final Engine engine;

    public PastReader(Engine engine) {
        this.engine = engine;
    }

    /** Blocks. Once {@code wanted} turns false, no further source is asked. */
    public Past read(
            GpuHistory recent,
            Collection<Gpu> cards,
            Set<GpuMetric> metrics,
            Instant from,
            Instant to,
            BooleanSupplier wanted) {
        Map<String, Set<String>> bySource = new TreeMap<>();
        cards.forEach(card -> metrics.forEach(
                metric -> bySource.computeIfAbsent(card.provenanceOf(metric).source(), unseen -> new TreeSet<>())
                        .add(card.key())));
        int points = Math.max(LEAST_POINTS, Math.min(MOST_POINTS, MOST_SAMPLES / Math.max(1, cards.size())));
        List<Answer> all = BoundedExecutor.map(
                "past",
                SOURCES_AT_ONCE,
                bySource.entrySet(),
                entry -> ask(
                        entry.getKey(),
                        recent,
                        server -> wanted.getAsBoolean()
                                ? server.past(from, to, metrics, entry.getValue(), points)
                                : List.of()));
        return new Past(
                new GpuHistory(all.stream().collect(Collectors.toMap(Answer::source, Answer::ring)), recent.idle()),
                all.stream().map(Answer::gap).filter(Objects::nonNull).toList());
    }

    private interface Question {
        List<GpuFrame> ask(GpuPast server) throws SourceException;
    }

    private Answer ask(String source, GpuHistory recent, Question question) {
        GpuPast server = engine.source(source)
                .flatMap(opened -> opened.capability(GpuPast.class))
                .orElse(null);
        if (server == null) {
            return new Answer(source, recent.ring(source), Message.of("chart.noPast", source));
        }
        try {
            return new Answer(
                    source, new FrameRing(SourceCalls.guarded(engine.redactor(), () -> question.ask(server))), null);
        } catch (SourceException e) {
            return new Answer(source, recent.ring(source), Message.of("chart.pastFailed", source, e.reason()));
        }
    }
}
