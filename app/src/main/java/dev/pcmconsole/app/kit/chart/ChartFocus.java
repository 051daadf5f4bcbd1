package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What charts open on for one subject, such as an alert or a finished task. The operator's own choice of figures and
 * range returns afterwards.
 *
 * @param id tells one subject from the next, so that a refresh does not undo what the operator has changed meanwhile
 * @param until null for a subject that lasts, whose charts follow the clock
 * @param counts what is charted in place of any card's figures
 */
public record ChartFocus(
        String id,
        Set<GpuMetric> metrics,
        Instant since,
        @Nullable Instant until,
        @Nullable Counts counts) {
    /** A participant's tasks or nodes by state, of which the past hour is kept. */
    public record Counts(TrendData.Kind kind, ParticipantRef place) {}

    /** What is shown before the start of a subject that lasts, since the moment of change is what tells. */
    private static final Duration LEAD = Duration.ofMinutes(5);

    public ChartFocus(String id, Set<GpuMetric> metrics, Instant since, @Nullable Instant until) {
        this(id, metrics, since, until, null);
    }

    /** The shortest range that shows the start, of an hour at least. Empty if the subject is over, or began too long ago. */
    Optional<Range> range(Instant now) {
        return Stream.of(Range.values())
                .filter(range -> until == null
                        && range != Range.QUARTER
                        && !now.minus(range.span).isAfter(since.minus(LEAD)))
                .findFirst();
    }

    TimeRange window(Instant now) {
        return until == null ? new TimeRange(since.minus(LEAD), now) : new TimeRange(since, until).legible();
    }
}
