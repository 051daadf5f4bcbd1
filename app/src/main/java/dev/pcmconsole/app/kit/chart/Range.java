package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.gpu.FrameRing;
import java.time.Duration;

/** How far back the charts reach. */
public enum Range {
    QUARTER(Duration.ofMinutes(15)),
    HOUR(FrameRing.SPAN),
    SIX_HOURS(Duration.ofHours(6)),
    DAY(Duration.ofDays(1)),
    WEEK(Duration.ofDays(7));

    final Duration span;

    Range(Duration span) {
        this.span = span;
    }
}
