package dev.pcmconsole.services.pcm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Limit;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTimesExamplesTest {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-02 16:00:00", "2026-03-02T16:00:00+08:00", "2026-03-02T08:00:00.000Z",
                "2026-03-02 09:00:00 +0100 CET", "1772438400", "1772438400000"
            })
    void readsEachFormOfATime(String text) {
        assertThat(WireTimes.instant(text, SHANGHAI)).isEqualTo("2026-03-02T08:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0001-01-01T00:00:00Z", "1970-01-01 08:00:00", "0000-00-00 00:00:00", "Unknown"})
    void leavesAnUnsetTimeUnknown(String text) {
        assertThat(WireTimes.instant(text, SHANGHAI)).isNull();
    }

    @ParameterizedTest
    @CsvSource({"3600,3600", "720:00:30,2592030", "30:15,1815", "2-01:00:00,176400", "1-12,129600", "1-00:30,88200"})
    void readsEachFormOfAWallTime(String text, long seconds) {
        assertThat(WireTimes.wallTime(text)).isEqualTo(new Limit(seconds));
    }

    @Test
    void tellsNoLimitFromAnUnknownOne() {
        assertThat(Stream.of("unlimit", "UNLIMITED").map(WireTimes::wallTime)).containsOnly(Limit.NONE);
        assertThat(Stream.of("", "00:00:00", "-1", "soon").map(WireTimes::wallTime))
                .containsOnlyNulls();
    }
}
