package dev.pcmconsole.services.hostlist;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r7-[09-10]        | r7-09 r7-10
            n[9-11]           | n9 n10 n11
            n[099-100,7],io   | n099 n100 n7 io
            a[1-2]b[05-06]    | a1b05 a1b06 a2b05 a2b06
            n[1-2]-eth        | n1-eth n2-eth
            """)
    void expandsInSlurmsOrder(String list, String names) {
        assertThat(String.join(" ", Hostlist.expand(list, 100))).isEqualTo(names);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "n[5-2]", "n[1-4", "n1]", "n[]", "n[a-b]", "ok,n[[1]]"})
    void aMalformedListGivesNoNames(String list) {
        assertThat(Hostlist.expand(list, 100)).isEmpty();
    }

    @Property(seed = "11", tries = 300)
    void aRangeGivesEachNumberAsWideAsItsLowerBound(
            @ForAll @IntRange(max = 1200) int first,
            @ForAll @IntRange(max = 150) int more,
            @ForAll @IntRange(min = 1, max = 5) int width) {
        String form = "%0" + width + "d";
        String list = "n[" + form.formatted(first) + "-" + (first + more) + "]";

        assertThat(Hostlist.expand(list, 1000))
                .isEqualTo(IntStream.rangeClosed(first, first + more)
                        .mapToObj(n -> "n" + form.formatted(n))
                        .toList());
    }

    @Property(seed = "12", tries = 300)
    void theCapKeepsTheStartOfTheWholeList(
            @ForAll @IntRange(min = 1, max = 9) int racks,
            @ForAll @IntRange(min = 1, max = 9) int slots,
            @ForAll @IntRange(max = 100) int most) {
        String list = "head,r[1-" + racks + "]s[1-" + slots + "],tail";
        List<String> all = Hostlist.expand(list, 1000);

        assertThat(all).hasSize(racks * slots + 2).doesNotHaveDuplicates();
        assertThat(Hostlist.expand(list, most)).isEqualTo(all.subList(0, Math.min(most, all.size())));
    }

    @Property(seed = "13")
    void anyTextGivesBoundedNamesWithoutBrackets(
            @ForAll @Chars({'n', '0', '1', '9', '[', ']', '-', ',', ':'}) @StringLength(max = 24) String text) {
        assertThat(Hostlist.expand(text, 50))
                .hasSizeLessThanOrEqualTo(50)
                .noneMatch(name -> name.isEmpty() || name.contains("[") || name.contains("]"));
    }
}
