package dev.pcmconsole.model.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "40Gi, BYTES, 42949672960",
        "1.5 GB, BYTES, 1.5e9",
        "2KiB, BYTES, 2048",
        "2k, COUNT, 2000",
        "80%, PERCENT, 80",
        "85°C, CELSIUS, 85",
        "1kW, WATTS, 1000",
        "90, SECONDS, 90",
        "500ms, SECONDS, 0.5",
        "1W, SECONDS, 604800"
    })
    void readsANumberInItsUnit(String text, Unit unit, double value) {
        assertThat(Quantities.parse(text, unit)).hasValue(value);
    }

    @ParameterizedTest
    @CsvSource({
        "'', COUNT",
        "NaN, COUNT",
        "1e9, COUNT",
        "80%, BYTES",
        "2h, COUNT",
        "1Gi, SECONDS",
        "1h30, SECONDS",
        "-1h, SECONDS"
    })
    void refusesWhatDoesNotFitTheUnit(String text, Unit unit) {
        assertThat(Quantities.parse(text, unit)).isEmpty();
    }

    @Property(seed = "31")
    void thePartsOfALengthOfTimeAddUp(
            @ForAll @IntRange(max = 999) int days,
            @ForAll @IntRange(max = 99) int minutes,
            @ForAll @IntRange(max = 99) int seconds) {
        double total = (double)
                Duration.ofDays(days).plusMinutes(minutes).plusSeconds(seconds).toSeconds();

        assertThat(Quantities.seconds(days + "d" + minutes + "m" + seconds + "s"))
                .hasValue(total);
        assertThat(Quantities.seconds(days + " D " + minutes + " min " + seconds + " s"))
                .hasValue(total);
    }

    @Property(seed = "32")
    void binaryPrefixesArePowersOf1024(
            @ForAll @IntRange(max = 100_000) int count, @ForAll @IntRange(min = 1, max = 4) int power) {
        assertThat(Quantities.parse(count + " KMGT".substring(power, power + 1) + "i", Unit.BYTES))
                .hasValue((double) ((long) count << (10 * power)));
    }
}
