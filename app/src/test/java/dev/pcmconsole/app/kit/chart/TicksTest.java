package dev.pcmconsole.app.kit.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.query.Unit;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class TicksTest {
    private static final double GIB = 1 << 30;

    @Test
    void valuesAreRoundInTheirOwnUnitAndReachTheTop() {
        assertThat(Ticks.values(100, Unit.PERCENT, 4)).containsExactly(0, 25, 50, 75, 100);
        assertThat(Ticks.values(100, Unit.PERCENT, 3)).containsExactly(0, 50, 100);
        assertThat(Ticks.values(331, Unit.WATTS, 4)).containsExactly(0, 100, 200, 300, 400);
        assertThat(Ticks.values(79.6 * GIB, Unit.BYTES, 2)).containsExactly(0, 40 * GIB, 80 * GIB);
        assertThat(Ticks.values(3.2 * GIB, Unit.BYTES_PER_SECOND, 4)).endsWith(4 * GIB);
        assertThat(Ticks.values(Double.NEGATIVE_INFINITY, Unit.WATTS, 0)).containsExactly(0, 1);
    }

    @Test
    void timesAreRoundInAZoneWithAnOddOffset() {
        assertThat(local("2026-03-10T00:10:00Z", Duration.ofHours(3), "Asia/Kathmandu", 3))
                .containsExactly("2026-03-10T06:00", "2026-03-10T07:00", "2026-03-10T08:00");
    }

    @Test
    void daysStartAtMidnightOnBothSidesOfAChangeOfTheClocks() {
        assertThat(local("2026-03-26T12:00:00Z", Duration.ofDays(7), "Europe/Berlin", 8))
                .hasSize(7)
                .allMatch(time -> time.endsWith("T00:00"));
        assertThat(local("2026-03-26T12:00:00Z", Duration.ofDays(7), "Europe/Berlin", 2))
                .hasSizeBetween(1, 2);
    }

    private static List<String> local(String from, Duration span, String zone, int most) {
        Instant start = Instant.parse(from);
        return Ticks.times(start, start.plus(span), ZoneId.of(zone), most).stream()
                .map(tick -> LocalDateTime.ofInstant(tick, ZoneId.of(zone)).toString())
                .toList();
    }
}
