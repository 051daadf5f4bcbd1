package dev.pcmconsole.services.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigStoreTest {
    private static final String FILE = """
            # Ours 😀
            version: 1
            connections:
              # The old one
              - name: a
                type: prometheus
                url: http://a:9090   # moved in May

              - {name: b, type: prometheus, url: "http://b:9090"}  # keep
            tenantAliases: {x: y}
            """;
    private static final Draft NEW =
            Draft.EMPTY.withText("name", "新: #1").withText("type", "prometheus").withText("url", "http://c:9090");

    @TempDir
    Path folder;

    private Path file;
    private ConfigStore store;

    @BeforeEach
    void place() {
        file = folder.resolve("config.yaml");
        store = new ConfigStore(
                file, new ConfigParser(List.of(new PrometheusType()), new UserFolders(folder, folder, folder, folder)));
    }

    @Test
    void addingAndRemovingLeaveEveryOtherByteAndABackup() throws Exception {
        Files.writeString(file, FILE);

        change(null, NEW);
        assertThat(file).hasContent(FILE.replace("# keep\n", "# keep\n  - " + NEW.line() + "\n"));
        assertThat(folder.resolve("config.yaml.bak")).hasContent(FILE);

        change("新: #1", null);
        assertThat(file).hasContent(FILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"# A wall\n%s\n", "{%s}"})
    void aFollowersFileTakesItsFirstConnection(String layout) throws Exception {
        String history = "history: {url: 'postgresql://db/pcm', user: wall, follow: true}";
        Files.writeString(file, layout.formatted(history));

        change(null, NEW);

        assertThat(store.load().drafts()).containsOnlyKeys("新: #1");
        assertThat(file).content().contains(history);
    }

    @Test
    void anEditKeepsTheCommentsAroundIt() throws Exception {
        Files.writeString(file, FILE);

        change("a", store.load().drafts().get("a").withText("refresh", "1m"));

        assertThat(file).hasContent(FILE.replace("# moved in May\n", "# moved in May\n    refresh: 1m\n"));
    }

    @Test
    void anEditRewritesOnlyTheKeysThatItChanges() throws Exception {
        String text = """
                connections:
                - timeout: 5s
                  name: a  # ours
                  type: Prometheus
                  headers:
                  selector:
                    # the east hall
                    zone: 007
                  readOnly: no
                  url: 'http://a'
                - {name: b, type: prometheus, user: 'no', refresh: 1m,
                   url: "http://b"}  # keep
                """;
        Files.writeString(file, text);

        change(
                "a",
                store.load()
                        .drafts()
                        .get("a")
                        .with("timeout", "")
                        .with("readOnly", "")
                        .withText("name", "c"));
        change("b", store.load().drafts().get("b").with("refresh", "").with("readOnly", "true"));

        assertThat(file)
                .hasContent(text.replace("timeout: 5s\n  name: a", "name: c")
                        .replace("  readOnly: no\n", "")
                        .replace(" refresh: 1m,", "")
                        .replace("\"http://b\"", "\"http://b\", readOnly: true"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- &a {name: a, type: prometheus, url: 'http://a', refresh: 1m}\n- {<<: *a, name: b}",
                "- &a {name: a, type: prometheus, url: 'http://a', refresh: 1m}\n- <<: *a\n  name: b\n  headers:",
                "- name: b\r\n  type: prometheus\r\n  refresh: 1m\r\n  url: >\r\n    http://a\r\n",
                "- {name: b, type: prometheus, refresh: 1m, url: 'http://a', headers: , }",
                "- refresh: 1m\n  name: b\n  type: prometheus\n  url: http://a\n  headers:\n"
            })
    void aKeyIsAddedAndRemovedInAnyLayout(String entries) throws Exception {
        Files.writeString(file, "connections:\n" + entries);
        Draft wanted = store.load().drafts().get("b").with("refresh", "").withText("user", "a: #b");

        change("b", wanted);

        assertThat(store.load().drafts()).containsEntry("b", wanted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connections:",
                "connections: []\nversion: 1",
                "connections: ~ # none",
                "{\"version\": 1, \"connections\": [{\"name\": \"a\", \"type\": \"prometheus\", \"url\": \"http://a\"}]}",
                "\uFEFFconnections:\r\n- name: a\r\n  type: prometheus\r\n  url: >\r\n    http://a\r\nversion: 1\r\n"
            })
    void anyLayoutTakesAConnectionAndGivesAllUp(String text) throws Exception {
        Files.writeString(file, text);

        change(null, NEW);
        assertThat(store.load().drafts()).containsEntry("新: #1", NEW);

        for (String name : store.load().drafts().keySet()) {
            change(name, null);
        }
        assertThat(store.load().drafts()).isEmpty();
    }

    @Test
    void aFileThatCannotBeParsedIsNotOpened() throws Exception {
        Files.writeString(file, "connections: [");

        assertThatThrownBy(store::load).isInstanceOf(ConfigException.class);
    }

    @Test
    void aFileThatChangedOnDiskIsNotOverwritten() throws Exception {
        ConfigStore.Change change = store.plan(store.load(), null, NEW);
        Files.writeString(file, FILE);

        assertThatThrownBy(() -> store.write(change)).hasMessageContaining("changedOnDisk");
        assertThat(file).hasContent(FILE);
    }

    @Test
    void aConnectionThatAnotherInheritsFromIsNotRemoved() throws Exception {
        Files.writeString(
                file, "connections:\n  - &a {name: a, type: prometheus, url: \"http://a\"}\n  - {<<: *a, name: b}\n");

        assertThatThrownBy(() -> change("a", null)).isInstanceOf(ConfigException.class);
        change("b", null);
        assertThat(store.load().drafts()).containsOnlyKeys("a");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysALinkAndTheFileKeepsItsRights() throws Exception {
        Path real = Files.writeString(folder.resolve("shared.yaml"), FILE);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(file, real);

        change("b", null);

        assertThat(file).isSymbolicLink();
        assertThat(real).content(UTF_8).doesNotContain("name: b");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    private void change(String name, Draft draft) throws ConfigException {
        store.write(store.plan(store.load(), name, draft));
    }
}
