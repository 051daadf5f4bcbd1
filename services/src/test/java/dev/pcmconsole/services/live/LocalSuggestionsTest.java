package dev.pcmconsole.services.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.text.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalSuggestionsTest {
    private static final Texts TEXTS = new Texts(Locale.ENGLISH, Clock.systemUTC());

    @TempDir
    Path home;

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void aBareMachineOffersNothing() throws Exception {
        assertThat(find("[]")).isEqualTo(Suggestions.NONE);
    }

    @Test
    void everyContextOfEveryFileIsOfferedAndWhatIsBrokenIsNamed() throws Exception {
        Path own = write(".kube/config", whole("default", "https://ops:hunter2@one.example"));
        Path other = write("other", whole("default", "https://two.example:6443"));
        Path amazon = write("amazon", whole("arn:aws:eks:eu:1:cluster/prod", "https://three.example"));
        Path split = write(
                "split",
                "contexts: [{name: lost, context: {cluster: gone}}, {name: 'a: #b', context: {cluster: default}}]");
        Path broken = write("broken", "token: hunter2\ncontexts: [");
        kubeconfig(broken, other, home.resolve("missing"), home, amazon, split, other);

        Suggestions found = find("[]");

        assertThat(found.items())
                .extracting(
                        item -> item.draft().text("name"),
                        item -> item.draft().text("context"),
                        item -> item.draft().text("kubeconfig"))
                .containsExactly(
                        tuple("default", "default", other.toString()),
                        tuple("prod", "arn:aws:eks:eu:1:cluster/prod", amazon.toString()),
                        tuple("a: #b", "a: #b", ""),
                        tuple("default", "default", own.toString()));
        assertThat(found.problems())
                .map(TEXTS::get)
                .satisfiesExactly(
                        line -> assertThat(line).startsWith(broken + " is not valid YAML"),
                        line -> assertThat(line).startsWith(home + " is left out"),
                        line -> assertThat(line).contains("lost", split.toString(), "gone"));
        assertThat(found.toString()).contains("https://one.example").doesNotContain("hunter2");
        for (Suggestions.Item item : found.items()) {
            assertThat(new ConfigStore(home.resolve("config.yaml"), parser())
                            .parse(item.draft())
                            .name())
                    .isEqualTo(item.draft().text("name"));
        }
    }

    @Test
    void aContextInUseIsMarkedAndItsNamesakeOnAnotherServerIsNot() throws Exception {
        kubeconfig(
                write("one", whole("default", "https://one.example")),
                write("two", whole("default", "https://two.example")));

        assertThat(find("[{name: default, type: kubernetes}]").items())
                .extracting(item -> item.draft().text("name"), Suggestions.Item::configuredAs)
                .containsExactly(tuple("default-2", "default"), tuple("default-2", null));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void programsAreFoundButNeverRun() throws Exception {
        Path program = write("bin/nvidia-smi", "#!/bin/sh\n: >'" + home.resolve("ran") + "'\n");
        write(".kube/config", """
                contexts: [{name: c, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {server: 'https://one.example'}}]
                users: [{name: u, user: {exec: {command: '%s'}}}]
                """.formatted(program));
        environment.put("PATH", "/nowhere::" + program.getParent());
        assertThat(find("[]").items()).extracting(Suggestions.Item::title).containsExactly("c");

        assertThat(program.toFile().setExecutable(true)).isTrue();

        assertThat(
                        find("[{name: far, type: nvidia-smi, command: [ssh, box, nvidia-smi]}, {name: desk, type: nvidia-smi}]")
                                .items())
                .extracting(Suggestions.Item::title, Suggestions.Item::configuredAs)
                .containsExactly(tuple("c", null), tuple("nvidia-smi", "desk"));
        assertThat(home.resolve("ran")).doesNotExist();
    }

    private Suggestions find(String connections) throws Exception {
        environment.put("HOME", home.toString());
        return LocalSuggestions.find(
                environment,
                parser().parse("connections: " + connections, home.resolve("config.yaml"))
                        .connections());
    }

    private ConfigParser parser() {
        return new ConfigParser(SourceTypes.ALL, new UserFolders(home, home, home, home));
    }

    private void kubeconfig(Path... files) {
        environment.put(
                "KUBECONFIG", Stream.of(files).map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }

    private static String whole(String name, String server) {
        return """
                current-context: '%s'
                contexts: [{name: '%<s', context: {cluster: '%<s'}}]
                clusters: [{name: '%<s', cluster: {server: '%s'}}]
                """.formatted(name, server);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return Files.writeString(home.resolve(name), text);
    }
}
