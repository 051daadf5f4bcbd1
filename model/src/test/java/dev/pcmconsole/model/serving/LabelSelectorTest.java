package dev.pcmconsole.model.serving;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelSelectorTest {
    private static final Map<String, String> LABELS = Map.of("tier", "web", "example.org/zone", "a");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tier=web | true",
                "tier == Web | false",
                "tier!=web | false",
                "team!=x | true",
                "tier | true",
                "!tier | false",
                "!team,tier | true",
                "example.org/zone in (b, a), tier=web | true",
                "tier notin (web) | false",
                "team notin (x) | true",
                "team in (x) | false",
                "tier=web,team= | false"
            })
    void matchesAsKubernetesDoes(String selector, boolean fits) {
        assertThat(LabelSelector.parse(selector).orElseThrow().test(LABELS)).isEqualTo(fits);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=web", "tier in web", "tier=web,", "tier in (a", "a b"})
    void refusesWhatIsNoSelector(String selector) {
        assertThat(LabelSelector.parse(selector)).isEmpty();
    }

    @Property(seed = "91", tries = 200)
    void aTermAndItsNegationSplitAnyLabels(
            @ForAll @Size(max = 3)
                    Map<@Chars({'a', 'b'}) @StringLength(1) String, @Chars({'x', 'y', 'z'}) @StringLength(1) String>
                            labels) {
        Map<String, Boolean> expected = Map.of(
                "a|!a", labels.containsKey("a"),
                "a=x|a != x", "x".equals(labels.get("a")),
                "b in (x, y)|b notin (x,y)",
                        labels.containsKey("b") && !labels.get("b").equals("z"));
        expected.forEach((pair, matches) -> {
            String[] terms = pair.split("\\|", -1);
            assertThat(Stream.of(terms[0], terms[1], terms[0] + "," + terms[1])
                            .map(text -> LabelSelector.parse(text).orElseThrow().test(labels)))
                    .containsExactly(matches, !matches, false);
        });
    }
}
