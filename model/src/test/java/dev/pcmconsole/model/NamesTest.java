package dev.pcmconsole.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void sortsNumbersByValueAndLettersInAnyCase() {
        assertThat(Stream.of("node10", "Node2", "gpu", "node", "node02b").sorted(Names::compare))
                .containsExactly("gpu", "node", "Node2", "node02b", "node10");
    }

    @Property(seed = "41")
    void numbersOfAnyLengthSortByValue(@ForAll @LongRange long a, @ForAll @LongRange long b) {
        assertThat(Integer.signum(Names.compare("n" + a + "x", "N00" + b + "x")))
                .isEqualTo(Long.compare(a, b));
    }

    @Property(seed = "42", tries = 3000)
    void theOrderIsConsistentAsSortingDemands(
            @ForAll("names") String a, @ForAll("names") String b, @ForAll("names") String c) {
        assertThat(Integer.signum(Names.compare(a, b))).isEqualTo(-Integer.signum(Names.compare(b, a)));
        if (Names.compare(a, b) <= 0 && Names.compare(b, c) <= 0) {
            assertThat(Names.compare(a, c)).isNotPositive();
        }
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings().withChars("0019aA-_云").ofMaxLength(4);
    }

    @Test
    void suggestsOnlyWhatIsNear() {
        List<String> keys = List.of("refresh", "readOnly", "timeout");

        assertThat(Names.closest("refesh", keys)).hasValue("refresh");
        assertThat(Names.closest("READ_ONLY", keys)).hasValue("readOnly");
        assertThat(Names.closest("password", keys)).isEmpty();
    }
}
