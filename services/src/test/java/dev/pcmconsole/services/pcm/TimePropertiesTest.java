package dev.pcmconsole.services.pcm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Limit;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class TimePropertiesTest {
    private static final List<String> FORMS = List.of(
            "yyyy-MM-dd HH:mm:ss",
            "yyyy-MM-dd'T'HH:mm:ssXXX",
            "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "yyyy-MM-dd HH:mm:ss Z 'CST'");

    @Property(seed = "71", tries = 200)
    void everyFormOfATimeGivesTheSameInstant(
            @ForAll @LongRange(min = 200_000_000, max = 4_000_000_000L) long seconds,
            @ForAll @IntRange(min = -48, max = 56) int quarterHours) {
        Instant time = Instant.ofEpochSecond(seconds);
        ZoneOffset zone = ZoneOffset.ofTotalSeconds(quarterHours * 900);
        Stream<String> written = FORMS.stream()
                .map(form -> DateTimeFormatter.ofPattern(form, Locale.ROOT).format(time.atOffset(zone)));
        Stream<String> counted = Stream.of("", "000", "000000", "000000000").map(zeros -> seconds + zeros);

        assertThat(Stream.concat(written, counted))
                .allSatisfy(text -> assertThat(WireTimes.instant(text, zone)).isEqualTo(time));
    }

    @Property(seed = "72", tries = 200)
    void everyFormOfAWallTimeGivesTheSameSeconds(@ForAll @IntRange(min = 1, max = 100_000_000) int seconds) {
        assertThat(List.of(
                        String.valueOf(seconds),
                        "%d:%02d".formatted(seconds / 60, seconds % 60),
                        "%d:%02d:%02d".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60),
                        "%d-%02d:%02d:%02d"
                                .formatted(seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)))
                .allSatisfy(text -> assertThat(WireTimes.wallTime(text)).isEqualTo(new Limit((long) seconds)));
    }

    @Property(seed = "73", tries = 1000)
    void aDamagedTimeIsUnknownOrAfter1970(
            @ForAll @IntRange(max = 25) int at,
            @ForAll @Chars({'0', '9', '-', '+', ':', '.', ' ', 'Z'}) @StringLength(max = 8) String damage) {
        String text = new StringBuilder("2026-03-02T16:00:00+08:00")
                .replace(at, at + damage.length(), damage)
                .toString();

        assertThat(Stream.of(text, damage).map(each -> WireTimes.instant(each, ZoneOffset.UTC)))
                .allMatch(time -> time == null || time.isAfter(Instant.EPOCH));
        assertThat(WireTimes.wallTime(damage)).matches(limit -> limit == null || limit.value() > 0);
    }
}
