package dev.pcmconsole.model.serving;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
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
}
