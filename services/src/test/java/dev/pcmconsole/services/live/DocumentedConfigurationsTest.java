package dev.pcmconsole.services.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every YAML block of the manual is a configuration, a part of one, or a list of connections. */
class DocumentedConfigurationsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```ya?ml\\n(.*?)^```");
    private static final Pattern PEM = Pattern.compile("\\b(?:ca|cert|key): ([\\w.-]+)");

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> everyExampleParses() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            BLOCK.matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    // Kubernetes manifests are the one other kind of YAML.
                    .filter(text -> !text.contains("apiVersion:"))
                    .forEach(text -> tests.add(DynamicTest.dynamicTest(
                            page + ": " + text.lines().findFirst().orElse(""), () -> parse(text))));
        }
        assertThat(tests).hasSizeGreaterThan(5);
        return tests;
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            return Stream.concat(Stream.of(Path.of("../README.md")), docs)
                    .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
                    .toList();
        }
    }

    private void parse(String example) throws IOException {
        String text = example.stripLeading().startsWith("- ") ? "connections:\n" + example : example;
        for (MatchResult file : PEM.matcher(text).results().toList()) {
            Files.writeString(folder.resolve(file.group(1)), "");
        }
        Files.writeString(Files.createDirectories(folder.resolve(".ssh")).resolve("work"), "");
        try {
            new ConfigParser(SourceTypes.ALL, UserFolders.of("Linux", folder, Map.of()))
                    .parse(
                            text.contains("connections:") ? text : text + "connections: []\n",
                            folder.resolve("config.yaml"));
        } catch (ConfigException e) {
            throw new AssertionError(new Texts(Locale.ENGLISH, Clock.systemUTC()).get(e.reason()), e);
        }
    }
}
