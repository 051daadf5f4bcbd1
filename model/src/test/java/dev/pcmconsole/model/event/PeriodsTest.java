package dev.pcmconsole.model.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.gpu.Series;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodsTest {
    @ParameterizedTest
    @CsvSource({
        "8h, 2026-03-10T04:00:00Z",
        "19:30, 2026-03-10T11:30:00Z",
        "21:00, 2026-03-09T13:00:00Z",
        "2026-03-01, 2026-02-28T16:00:00Z",
        "2026/3/1 8：05, 2026-03-01T00:05:00Z",
        "2026-03-01 08:05:09, 2026-03-01T00:05:09Z",
        "2026-03-01T08:05:09.5-02:00, 2026-03-01T10:05:09.5Z",
        "2026-03-01 08:05:09z, 2026-03-01T08:05:09Z",
        "+999999999-03-01T08:05:09Z,",
        "25:00,",
        "2026-02-30,",
        "8,",
        "T,",
        "'',"
    })
    void momentsAreReadInTheLocalZone(String typed, Instant meant) {
        assertThat(Moments.parse(typed, Clock.fixed(Sketch.NOW, ZoneOffset.ofHours(8)))
                        .orElse(null))
                .isEqualTo(meant);
    }

    @Test
    void whatWasNotObservedIsAGap() {
        Span hundred = new Span(Sketch.ago(100), Sketch.NOW);
        List<Span> seen = List.of(
                new Span(Sketch.ago(200), Sketch.ago(90)),
                new Span(Sketch.ago(50), Sketch.ago(20)),
                new Span(Sketch.ago(40), Sketch.ago(30)));

        assertThat(hundred.without(seen))
                .containsExactly(new Span(Sketch.ago(90), Sketch.ago(50)), new Span(Sketch.ago(20), Sketch.NOW));
        assertThat(hundred.percentCovered(seen)).isEqualTo(40);
    }

    @Test
    void recordedLoadComesBeforeTheLiveAndTheDowntimeStaysAGap() {
        Series joined = PastLoad.join(
                new Series(new long[] {0, 60_000, 120_000, 990_000}, new double[] {1, 2, 3, 4}),
                Instant.ofEpochMilli(1),
                new Series(new long[] {900_000}, new double[] {9}));

        assertThat(IntStream.range(0, joined.size()).mapToDouble(joined::value).toArray())
                .containsExactly(2, 3, Double.NaN, 9);
    }
}
