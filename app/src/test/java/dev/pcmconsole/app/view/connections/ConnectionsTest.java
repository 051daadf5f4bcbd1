package dev.pcmconsole.app.view.connections;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsTest {
    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private DemoFederation servers;
    private Connection slurm;
    private String token;

    @BeforeEach
    void serve() throws Exception {
        servers = DemoFederation.start(DemoSize.SMALL, Clock.systemUTC());
        Path file = elsewhere.resolve("demo.yaml");
        servers.writeConfig(file);
        slurm = new ConfigParser(SourceTypes.ALL, new UserFolders(elsewhere, elsewhere, elsewhere, elsewhere))
                .read(file).connections().stream()
                        .filter(connection -> connection.name().equals("ridgeway-campus"))
                        .findFirst()
                        .orElseThrow();
        token = Files.readString(((SecretRef.InFile) slurm.token()).path()).strip();
    }

    @AfterEach
    void stop() {
        servers.close();
    }

    @Test
    void aConnectionIsTestedAddedEditedAndRemovedWithoutARestart() throws Exception {
        try (TestConsole console = TestConsole.on(folder, "version: 1\nconnections: []\n")) {
            console.show(ViewId.CONNECTIONS);
            console.awaitText("No connection yet");
            console.click("Add connection…");
            fillIn(console, "head:6820");
            console.awaitText("http://head:6820");
            console.awaitText("This system has no keyring");
            console.picture("connection-form");
            console.fill("connections.key.url", slurm.address());
            console.click("Add a header");
            console.click("Add a header");
            fillRows(console, "connections.key.headers", "Upgrade", "h2c");
            console.awaitText("sets the header Upgrade by itself");
            fillRows(console, "connections.key.headers", "X-Site", "007", "X-Key", "{file: key}");
            console.click("Test");
            console.awaitText("It works.");
            console.picture("connection-test");
            console.click("Close");
            console.click("Save");

            console.awaitFleet(fleet -> !fleet.tasks().isEmpty());
            assertThat(folder.resolve("config.yaml"))
                    .content(UTF_8)
                    .contains("secrets/lab.token")
                    .doesNotContain(token);
            assertThat(Files.getPosixFilePermissions(folder.resolve("secrets/lab.token")))
                    .containsOnly(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
            console.picture("connections");

            console.click("Edit…");
            console.click("connections.field.readOnly");
            Files.writeString(folder.resolve("config.yaml"), "# added by hand\n", StandardOpenOption.APPEND);
            console.click("Save");
            console.awaitText("was changed by something else");
            console.click("Save");
            console.awaitFleet(
                    fleet -> fleet.source("lab").filter(SourceStatus::readOnly).isPresent());
            assertThat(folder.resolve("config.yaml"))
                    .content(UTF_8)
                    .contains("# added by hand", "readOnly: true", "headers: {X-Site: 007, X-Key: \"{file: key}\"}");

            editHandWrittenEntry(console);
            editNamespacesAndLabels(console);

            console.click("Remove…");
            console.click("Remove the connection");
            assertThat(console.awaitFleet(fleet -> fleet.sources().isEmpty()).tasks())
                    .isEmpty();
        }
    }

    @Test
    void aRefusedTokenIsAskedAboutOnceAndANewOneWorksAtOnce() throws Exception {
        Files.writeString(folder.resolve("old.jwt"), "no-longer-valid");
        String entry =
                "  - {name: %s, type: slurm, url: '" + slurm.address() + "', user: ops, token: {file: old.jwt}}\n";
        try (TestConsole console =
                TestConsole.on(folder, "connections:\n" + entry.formatted("first") + entry.formatted("second"))) {
            console.awaitText("first needs a sign-in");
            console.picture("sign-in");
            console.click("Not now");
            console.awaitText("second needs a sign-in");
            console.click("Enter a new token…");
            console.fill("connections.typed", token);
            console.click("Save");

            Fleet fleet =
                    console.awaitFleet(now -> now.source("second").orElseThrow().state() == SourceState.OK);
            assertThat(fleet.source("first").orElseThrow().state()).isEqualTo(SourceState.UNAUTHORIZED);
            assertThat(console.text()).doesNotContain("needs a sign-in");
        }
    }

    @Test
    void theBannerTakesAUserAndAPasswordAndTheReportHoldsNeither() throws Exception {
        try (DemoFederation hub = DemoFederation.start(
                DemoSize.SMALL, Clock.systemUTC(), DemoOptions.DEFAULT.with(DemoSwitch.REST_SIGN_IN))) {
            hub.writeConfig(elsewhere.resolve("hub.yaml"), DemoConnections.REST_ONLY);
            String password = Files.readString(elsewhere.resolve("hub.yaml.coordinator.password"))
                    .strip();
            String withoutCredentials =
                    Files.readString(elsewhere.resolve("hub.yaml")).replaceAll("(demo|    user|    password): .*\n", "")
                            + "    maxTasks: 5\n    followMetricsUrls: false\n";
            try (TestConsole console = TestConsole.on(folder, withoutCredentials)) {
                console.awaitText("coordinator needs a sign-in");
                console.click("Sign in…");
                console.fill("connections.key.user", "ops");
                console.fill("connections.typedPassword", "not the password");
                console.picture("password-form");
                console.click("Test");
                console.awaitText("The sign-in of ops gave no token");
                console.click("Close");
                console.fill("connections.typedPassword", password);
                console.click("Save");
                console.awaitFleet(fleet -> !fleet.adapters().isEmpty());
                assertThat(folder.resolve("config.yaml"))
                        .content(UTF_8)
                        .contains("user: ops", "password: {file:")
                        .doesNotContain(password, "token:");

                console.show(ViewId.CONNECTIONS);
                console.click("Save a report…");
                console.awaitText("Saved the report");
                console.picture("report-saved");
                assertThat(folder.resolve("pcm-console-report.json"))
                        .content(UTF_8)
                        .contains("POST sign-in")
                        .doesNotContain(password, "coordinator");
            }
        }
    }

    @Test
    void theFirstRunOffersToLeaveTheDemo() throws Exception {
        try (TestConsole console = TestConsole.firstRun(folder)) {
            Path kubeconfig = Files.writeString(
                    Files.createDirectory(folder.resolve(".kube")).resolve("config"), """
                    contexts: [{name: eks/prod, context: {cluster: c}}, {name: lost, context: {cluster: gone}}]
                    clusters: [{name: c, cluster: {server: 'https://prod.example'}}]
                    """);
            console.resize(1024, 600);
            for (String picker : List.of("#participant-scope", "#tenant-scope")) {
                assertThat(console.text(picker)).matches("All [a-z]+");
            }
            console.click("Connect your own…");
            console.awaitText("The context lost of " + kubeconfig + " is left out");
            console.click("eks/prod");
            assertThat(List.of("name", "kubeconfig", "context"))
                    .map(key -> (TextField) console.find("connections.key." + key, TextField.class::isInstance))
                    .map(TextField::getText)
                    .containsExactly("prod", kubeconfig.toString(), "eks/prod");
            fillIn(console, slurm.address());
            console.click("Save");

            assertThat(console.backend.connections().demoLeft()).isCompleted();
            assertThat(folder.resolve("config.yaml"))
                    .content(UTF_8)
                    .startsWith("version: 1\nconnections:\n  - {name: lab, type: slurm,")
                    .doesNotContain("demo");
        }
    }

    /** Each kind of value, in a form that the controls would not write, outlives an edit of something else. */
    private void editHandWrittenEntry(TestConsole console) throws Exception {
        Path file = folder.resolve("config.yaml");
        String text = """
                connections:
                  - name: lab  # the old hall
                    type: Slurm
                    url: '%s'
                    user: ops
                    token: {file: secrets/lab.token}
                    tls: no
                    readOnly: yes
                    headers:
                      X-Site: 007  # not a number
                      X-Key: {file: secrets/lab.token}
                    logs:
                      command:
                        - print log
                        - '{path}'
                """.formatted(slurm.address());
        Files.writeString(file, text);
        console.click("Edit…");
        console.fill("connections.key.timeout", "20s");
        console.click("Save");
        assertThat(file).hasContent(text + "    timeout: 20s\n");

        console.click("Edit…");
        console.choose("#log-route", "mounted");
        fillRows(console, "connections.key.logs", "scratch", "/mnt/a, b]");
        console.awaitText("scratch must start with a slash");
        fillRows(console, "connections.key.logs", "/scratch");
        console.click("Save");
        assertThat(file)
                .hasContent(text.substring(0, text.indexOf("logs:"))
                        + "logs: {mount: {remote: /scratch, local: \"/mnt/a, b]\"}}\n    timeout: 20s\n");
    }

    private void editNamespacesAndLabels(TestConsole console) throws Exception {
        Path file = folder.resolve("config.yaml");
        Files.writeString(folder.resolve("kubeconfig"), "contexts: []\n");
        Files.writeString(
                file, "connections:\n  - {name: lab, type: kubernetes, kubeconfig: kubeconfig, namespaces: [prod]}\n");
        console.click("Edit…");
        console.click("Add a name");
        fillRows(console, "connections.key.namespaces", "prod", "two names");
        console.awaitText("Give each name a row of its own");
        fillRows(console, "connections.key.namespaces", "prod", "staging");
        console.click("Save");
        assertThat(file).content(UTF_8).contains("namespaces: [prod, staging]");

        Files.writeString(
                file,
                "connections:\n  - {name: lab, type: prometheus, url: '%s', selector: {site: east}}\n"
                        .formatted(slurm.address()));
        console.click("Edit…");
        console.click("Add a pair");
        fillRows(console, "connections.key.selector", "site", "east", "job");
        console.awaitText("Each row needs both a name and a value");
        fillRows(console, "connections.key.selector", "site", "east", "job", "a, b: c");
        console.click("Save");
        assertThat(file).content(UTF_8).contains("selector: {site: east, job: \"a, b: c\"}");

        Files.writeString(
                file, "connections:\n  - {name: lab, type: alertmanager, url: '%s'}\n".formatted(slurm.address()));
        console.click("Edit…");
        console.click("Add a URL");
        fillRows(console, "connections.key.peers", "127.0.0.1:1");
        console.awaitText("is not an http or https URL");
        console.picture("connection-peers");
        fillRows(console, "connections.key.peers", slurm.address() + "/b");
        console.click("Save");
        assertThat(file).content(UTF_8).contains("peers: [\"" + slurm.address() + "/b\"]");
    }

    /** Fills the visible fields within the control of one key, in their order. */
    private static void fillRows(TestConsole console, String key, String... values) {
        Node editor = console.find(key, VBox.class::isInstance);
        fx(() -> {
            List<TextField> fields = editor.lookupAll(".text-field").stream()
                    .filter(field -> field.isVisible() && field.getParent().isVisible())
                    .map(TextField.class::cast)
                    .toList();
            IntStream.range(0, values.length).forEach(i -> fields.get(i).setText(values[i]));
        });
        console.settle();
    }

    private void fillIn(TestConsole console, String url) {
        console.fill("connections.key.name", "lab");
        console.choose("connections.type", "Slurm");
        console.fill("connections.key.url", url);
        console.fill("connections.key.user", "ops");
        console.choose("connections.token", "Type or paste");
        console.fill("connections.typed", "SLURM_JWT=" + token);
    }
}
