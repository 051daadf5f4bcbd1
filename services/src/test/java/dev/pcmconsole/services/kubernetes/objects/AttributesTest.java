package dev.pcmconsole.services.kubernetes.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.services.http.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class AttributesTest {
    private static final Map<String, Double> SUFFIXES = Map.ofEntries(
            Map.entry("n", 1e-9),
            Map.entry("u", 1e-6),
            Map.entry("m", 1e-3),
            Map.entry("", 1.0),
            Map.entry("k", 1e3),
            Map.entry("M", 1e6),
            Map.entry("G", 1e9),
            Map.entry("T", 1e12),
            Map.entry("P", 1e15),
            Map.entry("E", 1e18),
            Map.entry("Ki", 0x1p10),
            Map.entry("Mi", 0x1p20),
            Map.entry("Gi", 0x1p30),
            Map.entry("Ti", 0x1p40),
            Map.entry("Pi", 0x1p50),
            Map.entry("Ei", 0x1p60),
            Map.entry("e3", 1e3),
            Map.entry("E-2", 1e-2));

    @Property(seed = "51", tries = 100)
    void eachSuffixScalesItsNumber(@ForAll @IntRange(min = 1) int digits, @ForAll @IntRange(max = 4) int decimals) {
        BigDecimal number = BigDecimal.valueOf(digits, decimals);
        SUFFIXES.forEach(
                (suffix, scale) -> assertThat(Attributes.quantity(new TextNode(number.toPlainString() + suffix)))
                        .isCloseTo(number.doubleValue() * scale, withinPercentage(1e-10)));
    }

    @Property(seed = "52", tries = 2000)
    void anyTextIsAFiniteAmountOrIsRefused(
            @ForAll @Chars({'0', '9', '.', 'e', 'E', '-', 'm', 'G', 'i'}) @StringLength(max = 6) String text) {
        try {
            assertThat(Attributes.quantity(new TextNode(text))).isFinite();
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessage("“" + text + "”");
        }
    }

    @Property(seed = "53", tries = 200)
    void thousandthsOfACpuAddUpExactly(
            @ForAll @Size(max = 12) List<@IntRange(max = 64_000) Integer> millis,
            @ForAll @IntRange(max = 500) int replicas) {
        ObjectNode pod = Json.MAPPER.createObjectNode();
        millis.forEach(each -> pod.withArray("containers")
                .addObject()
                .withObject("/resources/limits")
                .put("cpu", each + "m"));

        assertThat(Amounts.limits(pod).times(replicas).cpus())
                .isEqualTo(millis.stream().mapToLong(each -> each).sum() * replicas / 1000.0);
    }

    @Property(seed = "54", tries = 300)
    void aTimeIsReadAsTheJdkWritesIt(
            @ForAll @LongRange(max = 253_402_300_799L) long seconds, @ForAll @IntRange(max = 999_999) int micros) {
        for (Instant time : List.of(Instant.ofEpochSecond(seconds), Instant.ofEpochSecond(seconds, micros * 1000L))) {
            assertThat(Attributes.time(new TextNode(time.toString()))).isEqualTo(time);
        }
    }
}
