package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsAndWallTest {
    private static final String UNREADABLE = "{name: lab, type: kubernetes, kubeconfig: missing.yaml}";

    @TempDir
    Path home;

    private Path history() {
        return History.fileFor(home.resolve(".local/share/pcm-console"), home.resolve("config.yaml"));
    }

    @Test
    void eventsComeFromTheHistoryOfThisConfigurationAlone() throws IOException {
        String config = Run.config(home);
        assertThat(Run.at(home, config, "get", "events", "-o", "json").json().get("items"))
                .isEmpty();
        assertThat(home.resolve(".local")).doesNotExist();

        Instant then = Instant.now().minusSeconds(7200);
        try (History history = new History(history(), false, Clock.systemUTC(), Message::key);
                Recorder recorder = new Recorder(history, history())) {
            recorder.record(Fleets.failing(then, 2), then, Operations.DEFAULT.retention());
        }
        Run run = Run.at(home, config, "get", "events", "-o", "json", "--filter", "subject:*(1)");

        assertThat(run.json().get("items")).singleElement().satisfies(item -> {
            assertThat(item.fieldNames()).toIterable().contains("time", "severity", "subject", "message");
            assertThat(item.get("message").asText()).isEqualTo("Failed after 1 min · exit code 3");
        });
        assertThat(run.err()).contains("only what a console or a recorder saw");
        assertThat(Run.at(home, config, "get", "events").out()).contains("训练 (0)");
        assertThat(Run.at(home, config, "get", "events", "--since", "1h").out()).doesNotContain("训练");
        assertThat(Run.at(home, Run.config(Files.createDirectory(home.resolve("other"))), "get", "events")
                        .out())
                .doesNotContain("训练");
    }

    @Test
    void aCommandReportsADamagedHistoryAndLeavesItWhereItIs() throws IOException {
        String config = Run.config(home);
        Files.createDirectories(history().getParent());
        Files.writeString(history(), "x".repeat(5000));

        Run run = Run.at(home, config, "get", "events");

        assertThat(run.err()).contains(history().toString(), "cannot be used");
        assertThat(run.status()).isEqualTo(1);
        assertThat(history()).hasContent("x".repeat(5000));
    }

    @Test
    void getAlertsNamesWhoSilencedAnAlert() throws Exception {
        String config = Run.config(home, UNREADABLE);
        String id = Run.at(home, config, "get", "alerts", "-o", "json")
                .json()
                .at("/items/0/id")
                .asText();
        try (History history = new History(history(), false, Clock.systemUTC(), Message::key)) {
            history.handle(
                    Map.of(id, Handling.NONE.withSilence("ops1", Instant.now().plusSeconds(3600), "known")));
        }

        assertThat(Run.at(home, config, "get", "alerts", "-o", "json")
                        .json()
                        .at("/items/0/silencedBy")
                        .asText())
                .isEqualTo("ops1");
    }

    @Test
    void statusIsNotCalmAboutAFailingSourceEvenWithItsRuleOff() throws IOException {
        String config = Run.config(home, UNREADABLE);
        Files.writeString(
                home.resolve("config.yaml"), "alerts: {rules: {sourceFailing: false}}\n", StandardOpenOption.APPEND);

        assertThat(Run.at(home, config, "status").out())
                .contains("trouble may go unseen")
                .doesNotContain("Nothing needs attention");
    }

    @Test
    void theWallNeverFallsBackToTheDemo() {
        Run run = Run.on(home, Map.of("DISPLAY", ":0"), Run::noDisplay, "wall");

        assertThat(run.err()).contains("never falls back");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void theWallIsReadOnlyAndGoesWhereItIsTold() throws IOException {
        List<Object> seen = new ArrayList<>();
        Display display = (Display) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Display.class},
                (proxy, method, arguments) -> seen.addAll(List.of(
                        method.getName(), ((Backend) arguments[0]).config().readOnly(), arguments[2], arguments[3])));

        Run run = Run.on(
                home,
                Map.of("DISPLAY", ":0"),
                () -> display,
                Run.config(home),
                "wall",
                "--screen",
                "2",
                "--board",
                "gpus,serving");

        assertThat(seen).containsExactly("wall", true, 2, List.of(Board.GPUS, Board.SERVING));
        assertThat(run.status()).isZero();
    }
}
