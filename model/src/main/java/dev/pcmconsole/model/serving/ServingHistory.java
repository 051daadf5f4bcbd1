package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.Series;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A serving job's figures over a time, oldest first.
 *
 * @param gaps why some or all of it is missing
 */
public record ServingHistory(List<Point> points, List<Message> gaps) {
    public record Point(Instant time, ServingMetrics metrics) {}

    public static ServingHistory missing(Message why) {
        return new ServingHistory(List.of(), List.of(why));
    }

    /** Where the figure was unknown, the series has a gap. */
    public Series series(Function<ServingMetrics, @Nullable Double> figure) {
        return new Series(
                points.stream().mapToLong(point -> point.time().toEpochMilli()).toArray(),
                points.stream()
                        .mapToDouble(point -> Objects.requireNonNullElse(figure.apply(point.metrics()), Double.NaN))
                        .toArray());
    }
}
