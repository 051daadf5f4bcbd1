package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.gpu.Series;
import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What a chart draws.
 *
 * @param ceiling a top that the axis must reach, such as 100 % or a card's memory; 0 to follow the data alone
 * @param summary a few words beside the title
 */
public record ChartData(Instant from, Instant to, Unit unit, double ceiling, List<Line> lines, String summary) {
    /** The style sheets define this many colours. Any further lines share one faint colour. */
    public static final int COLOURS = 8;

    public record Line(String name, Series series) {}

    /** The greatest value, or negative infinity if there is none. */
    double peak() {
        return lines.stream().mapToDouble(line -> line.series().peak()).max().orElse(Double.NEGATIVE_INFINITY);
    }

    public boolean hasSamples() {
        return !Double.isInfinite(peak());
    }

    Duration span() {
        return Duration.between(from, to);
    }

    /** The instant that lies this share of the way along the time axis. */
    Instant at(double share) {
        return from.plusMillis(Math.round(share * span().toMillis()));
    }
}
