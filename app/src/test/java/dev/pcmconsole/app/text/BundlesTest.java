package dev.pcmconsole.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds the code, the English bundles and the Chinese ones against each other. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BundlesTest {
    private static final Path FOLDER = Path.of("../resources/src/main/resources/dev/pcmconsole/resources/text");
    private static final String SINGULAR = ".one";

    private final Map<String, String> english = new TreeMap<>();
    private final Map<String, String> chinese = new TreeMap<>();
    private final List<String> misplaced = new ArrayList<>();
    private Set<String> used;

    @BeforeAll
    void read() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                String text = Files.readString(file);
                Properties bundle = new Properties();
                bundle.load(new StringReader(text));
                for (String key : MainSources.matches("(?m)^([\\w.-]+)=", text).toList()) {
                    String earlier = (name.contains("_zh.") ? chinese : english).put(key, bundle.getProperty(key));
                    if (earlier != null || !name.matches(UsedKeys.bundleOf(key) + "(_zh)?\\.properties")) {
                        misplaced.add(name + ": " + key);
                    }
                }
            }
        }
        used = new UsedKeys(new MainSources(), english.keySet()).all();
    }

    @Test
    void eachKeyStandsOnceInTheBundleThatItNames() {
        assertThat(misplaced).isEmpty();
    }

    @Test
    void noKeyIsMissing() {
        assertThat(used.stream().filter(key -> !english.containsKey(key))).isEmpty();
    }

    @Test
    void noKeyIsUnused() {
        assertThat(english.keySet().stream().filter(key -> !used.contains(key) && !used.contains(plural(key))))
                .isEmpty();
    }

    /** A singular too: without its own, Chinese would show the English one. */
    @Test
    void chineseHasTheSameKeys() {
        assertThat(english.keySet().stream().filter(key -> !chinese.containsKey(key)))
                .isEmpty();
        assertThat(chinese.keySet().stream().filter(key -> !english.containsKey(key)))
                .isEmpty();
    }

    @Test
    void chineseHasTheSamePlaceholders() {
        assertThat(chinese.keySet().stream()
                        .filter(english::containsKey)
                        .filter(key -> !placeholders(key, chinese).equals(placeholders(key, english))))
                .isEmpty();
    }

    @Test
    void aSingularHasAPluralWithItsCount() {
        assertThat(english.keySet().stream()
                        .filter(key -> key.endsWith(SINGULAR))
                        .filter(key -> !english.getOrDefault(plural(key), "").contains("{0}")))
                .isEmpty();
    }

    private static String plural(String key) {
        return key.endsWith(SINGULAR) ? key.substring(0, key.length() - SINGULAR.length()) : key;
    }

    /** A singular may write its count as a word. */
    private static Set<String> placeholders(String key, Map<String, String> texts) {
        return MainSources.matches("(\\{\\d}|\\$\\{[A-Z-]+})", texts.get(key))
                .filter(place -> !(key.endsWith(SINGULAR) && place.equals("{0}")))
                .collect(Collectors.toSet());
    }
}
