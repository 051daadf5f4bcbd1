package dev.pcmconsole.app.shell.window;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.app.Main;
import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.testing.Screens;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.wall.WallWindows;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.RealAlertmanager;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.RealSlurm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * One shift of a team, on a real PostgreSQL server, Alertmanager and Slurm: two recorders in processes of their own, an
 * operator's window, and a viewer's wall. Each test goes on from the one before.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TeamConformance {
    private static final String ODD = "o'brien \"x\" \0 '); DROP TABLE audit; --";
    private static final Duration PATIENCE = TestConsole.PATIENCE;

    private final RealSlurm site = RealSlurm.accounted();
    private final List<JsonNode> posts = new CopyOnWriteArrayList<>();
    private final List<Process> recorders = new ArrayList<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private RealPostgres database;
    private RealAlertmanager pager;
    private TestConsole operator;
    private Backend viewer;
    private Stage wall;
    private Node node;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        database = keep(new RealPostgres());
        pager = keep(RealAlertmanager.start(folder.resolve("pager")));
        Files.writeString(folder.resolve("slurm.jwt"), site.token("root", Duration.ofHours(1)));
        String slurm = """
                connections:
                  - {name: east, type: slurm, url: '%s', user: root, token: {file: slurm.jwt}, refresh: 1s}
                  - {name: pages, type: alertmanager, url: '%s', refresh: 1s}
                """.formatted(site.url(), pager.url());
        Path recording = Files.writeString(
                folder.resolve("recorder.yaml"),
                slurm + database.history(folder, RealPostgres.RECORDER, "") + "notify: true\nalerts: {webhook: '"
                        + webhook() + "', alertmanager: pages, clearAfter: 0s, rules: {nodeDown: {for: 0s}}}\n");
        for (int i = 0; i < 2; i++) {
            recorders.add(record(recording, Files.createDirectory(folder.resolve("recorder" + i))));
        }
        until(() -> leader().isPresent());

        Path own = Files.createDirectory(folder.resolve("operator"));
        Path following = Files.writeString(
                folder.resolve("operator.yaml"),
                slurm + database.history(folder, RealPostgres.OPERATOR, ", follow: true")
                        + "alerts: {rules: {nodeDown: {for: 0s}}}");
        operator = keep(TestConsole.on(own, following, Clock.systemUTC(), Appetite.LIVE));
        Path screen = Files.writeString(
                folder.resolve("wall.yaml"), database.history(folder, RealPostgres.VIEWER, ", follow: true"));
        viewer = keep(new LiveBackends(
                        Clock.systemUTC(), Map.of(), UserFolders.of("Linux", folder.resolve("wall"), Map.of()), "kiosk")
                .open(new Backends.Request(screen, null, false, Appetite.LIVE)));
        viewer.fleets().start();
        List<Window> before = fx(() -> List.copyOf(Window.getWindows()));
        WallWindows walls = fx(() -> new WallWindows(
                viewer,
                operator.texts,
                new WallWindows.Request(null, List.of()),
                scene -> StyleSheets.apply(scene, Theme.DARK)));
        wall = fx(() -> (Stage) Window.getWindows().stream()
                .filter(window -> !before.contains(window))
                .findFirst()
                .orElseThrow());
        keep(() -> fx(walls::close));

        until(() -> !viewer.fleets().latest().nodes().isEmpty());
        node = operator.fleet().nodes().stream()
                .filter(any -> any.name().equals("cn02"))
                .findFirst()
                .orElseThrow();
    }

    @AfterAll
    void stop() throws Exception {
        recorders.forEach(recorder -> recorder.destroyForcibly().onExit().join());
        for (int i = opened.size() - 1; i >= 0; i--) {
            opened.get(i).close();
        }
    }

    @Test
    @Order(1)
    void anAcknowledgementAndAnActionReachTheWallWithTheirNamesAndTheViewerCannotWrite() throws Exception {
        send(new NodeActions.Down("fan'); DROP TABLE audit; --"), node);
        until(() -> nodeAlert(operator.backend).isPresent() && postedSteps().equals(List.of("fired")));

        operator.backend
                .alerts()
                .acknowledge(List.of(nodeAlert(operator.backend).orElseThrow()), ODD);

        until(() ->
                nodeAlert(viewer).filter(alert -> alert.handling().handled()).isPresent());
        Handling shared = nodeAlert(viewer).orElseThrow().handling();
        assertThat(List.of(shared.acknowledgedBy(), shared.acknowledgedNote()))
                .containsExactly(RealPostgres.OPERATOR, ODD);
        until(() -> viewer.actions().audit().entries().stream()
                .anyMatch(entry -> entry.user().equals(RealPostgres.OPERATOR)
                        && entry.outcome() == Outcome.DONE
                        && entry.details().containsValue("fan'); DROP TABLE audit; --")));
        assertThatThrownBy(
                        () -> viewer.alerts().reopen(List.of(nodeAlert(viewer).orElseThrow())))
                .hasMessage("team.denied");
        assertThat(viewer.actions().offer(NodeActions.Resume.class, node))
                .extracting(offer -> ((Offer.Refused) offer).reason().key())
                .isEqualTo("team.noWrites");
        assertThatThrownBy(() -> database.ask(RealPostgres.OPERATOR, "DELETE FROM audit"))
                .hasMessageContaining("permission denied");
        operator.open(RowKind.ALERTS, nodeAlert(operator.backend).orElseThrow());
        operator.picture("team-operator");
    }

    @Test
    @Order(2)
    void alertsAndSilencesGoBothWays() throws Exception {
        until(() -> pager.alerts("alertname", "nodeDown").size() == 1);
        pager.fire(
                Map.of("alertname", "CoolingLow", "severity", "critical"),
                Map.of("summary", "The chiller has stopped"));
        until(() -> foreignAlerts().size() == 1);

        String silence = pager.silence(Map.of("alertname", "nodeDown"), "night desk", "known");
        until(() -> nodeAlert(viewer)
                .filter(alert -> "night desk".equals(alert.handling().silencedBy()))
                .isPresent());
        pager.expire(silence);
        until(() -> !nodeAlert(viewer).orElseThrow().handling().silenced()
                && !nodeAlert(operator.backend).orElseThrow().handling().silenced());
        operator.backend
                .alerts()
                .silence(List.of(nodeAlert(operator.backend).orElseThrow()), Duration.ofHours(1), "fan on order");
        until(() -> pager.silences().stream()
                .anyMatch(any -> any.path("comment").asText().contains("fan on order")));
        operator.backend.alerts().reopen(List.of(nodeAlert(operator.backend).orElseThrow()));
        until(() -> pager.silences().isEmpty()
                && !nodeAlert(viewer).orElseThrow().handling().silenced());

        assertThat(foreignAlerts()).hasSize(1);
    }

    @Test
    @Order(3)
    void afterAKillTheOtherRecorderTakesOverAndTellsWhatChangedMeanwhile() throws Exception {
        Process first = leader().orElseThrow();
        first.destroyForcibly().onExit().join();
        send(new NodeActions.Resume(), node);

        until(() -> leader().filter(Process::isAlive).isPresent());
        until(() -> postedSteps().size() == 2
                && nodeAlert(viewer).isEmpty()
                && pager.alerts("alertname", "nodeDown").isEmpty());
        assertThat(postedSteps()).containsExactly("fired", "resolved");
    }

    @Test
    @Order(4)
    void whileTheDatabaseIsAwayTheWallSaysSoAndAfterwardsNothingIsLostOrDoubled() throws Exception {
        database.stop();
        send(new NodeActions.Down("while away"), node);
        until(() -> viewer.fleets().pulse(viewer.fleets().latest()).state() == Pulse.State.OLD);
        until(() -> fx(() -> Screens.text(wall.getScene().getRoot())).contains("team/recorder"));
        until(() -> nodeAlert(operator.backend).filter(alert -> !alert.blind()).isPresent());
        operator.picture("team-away");
        assertThat(operator.backend.alerts().problems())
                .extracting(Message::key)
                .contains("team.away");
        assertThat(operator.fleet().nodes())
                .anyMatch(any -> any.key().equals(node.key()) && any.state() == NodeState.DOWN);
        assertThat(operator.backend.actions().audit().entries())
                .anyMatch(entry -> entry.details().containsValue("while away"));
        site.awaitState(site.submit("true", "--nodelist=cn01"), "COMPLETED");
        database.start();

        until(() -> nodeAlert(viewer).isPresent() && postedSteps().size() == 3);
        until(() -> database.ask(RealPostgres.VIEWER, "SELECT 1 FROM audit WHERE line LIKE '%while away%'")
                        .size()
                == 2);
        assertThat(postedSteps()).containsExactly("fired", "resolved", "fired");
        send(new NodeActions.Resume(), node);
        until(() -> postedSteps().size() == 4);
        Map<String, List<String>> states = viewer.past().events(Instant.EPOCH, Scope.ALL, true, 99_999).stream()
                .sorted(Comparator.comparing(Event::time))
                .collect(Collectors.groupingBy(Event::rowKey, Collectors.mapping(Event::state, Collectors.toList())));
        assertThat(states.get(node.key())).filteredOn("down"::equals).hasSize(2);
        assertThat(states.values()).anyMatch(inOrder -> inOrder.contains("succeeded"));
        assertThat(states).allSatisfy((key, inOrder) -> {
            for (int i = 1; i < inOrder.size(); i++) {
                assertThat(inOrder.get(i)).as(key).isNotEqualTo(inOrder.get(i - 1));
            }
        });
    }

    private <T extends AutoCloseable> T keep(T part) {
        opened.add(part);
        return part;
    }

    private String webhook() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            posts.add(new ObjectMapper().readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
        opened.add(() -> server.stop(0));
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private static Process record(Path config, Path home) throws IOException {
        ProcessBuilder launch = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--config=" + config,
                "record");
        launch.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        launch.environment().put("HOME", home.toString());
        return launch.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    private Optional<Process> leader() throws SQLException {
        List<String> process = database.ask(RealPostgres.RECORDER, "SELECT process FROM recorder");
        return recorders.stream()
                .filter(recorder -> process.contains(String.valueOf(recorder.pid())))
                .findFirst();
    }

    private void send(Action action, Node target) {
        Actions actions = operator.backend.actions();
        operator.awaitFleet(fleet -> fleet.nodes().stream()
                .anyMatch(any -> any.key().equals(target.key())
                        && actions.offer(action.getClass(), any) instanceof Offer.Ready));
        Node row = operator.fleet().nodes().stream()
                .filter(any -> any.key().equals(target.key()))
                .findFirst()
                .orElseThrow();
        assertThat(actions.send(action, (Offer.Ready) actions.offer(action.getClass(), row))
                        .result()
                        .outcome())
                .isEqualTo(Outcome.DONE);
    }

    private List<String> postedSteps() {
        return posts.stream()
                .filter(post -> post.path("rule").asText().equals("nodeDown"))
                .map(post -> post.path("event").asText())
                .toList();
    }

    private List<Alert> foreignAlerts() {
        return viewer.fleets().latest().alerts().stream()
                .filter(alert -> alert.active() && alert.foreign())
                .toList();
    }

    private static Optional<Alert> nodeAlert(Backend console) {
        return console.fleets().latest().alerts().stream()
                .filter(alert ->
                        alert.state() == AlertState.FIRING && alert.finding().rule() == AlertRule.NODE_DOWN)
                .findFirst();
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(300))
                .ignoreExceptions()
                .until(condition);
    }
}
