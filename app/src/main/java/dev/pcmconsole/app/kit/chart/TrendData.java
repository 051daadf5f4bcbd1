package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.Link;
import java.time.Duration;
import java.util.List;

/**
 * What a {@link TrendCard} draws: a few counts as they are now, and as they were in the past hour.
 *
 * @param parts in the order of the chart's lines
 * @param known how much of the past the chart has, from its first known count to its last
 */
public record TrendData(Kind kind, String title, List<Part> parts, ChartData chart, Duration known) {
    public enum Kind {
        GPUS,
        CORES,
        TASKS,
        NODES
    }

    /** {@code now} is NaN when it is unknown. */
    public record Part(String name, String figure, double now, Link link) {}
}
