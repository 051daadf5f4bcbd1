package dev.pcmconsole.services.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeBuilder;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.engine.HandScheduler;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestProxy;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** The watch on a hand-stepped clock, with a receiver for its webhook. */
class WatchTest {
    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(TestSources.START);
    private final HandScheduler scheduler = new HandScheduler(clock);
    private final MockWebServer receiver = MockServers.create();
    private final List<Watch> watches = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private NodeState state = NodeState.IDLE;
    private Supplier<Fleet> fleets =
            () -> Fleets.at(clock.instant()).nodes(List.of(Fleets.node(state))).build();

    @BeforeEach
    void listen() throws IOException {
        receiver.start(InetAddress.getLoopbackAddress(), 0);
        environment.put("HOOK", TestSources.loopback("http", receiver.getPort()) + "hook?key=sesame");
    }

    @AfterEach
    void close() {
        watches.forEach(Watch::close);
        receiver.close();
    }

    private Watch start(String settings) throws ConfigException {
        Config config = new ConfigParser(List.of(), UserFolders.of("Linux", folder, Map.of()))
                .parse("connections: []\nalerts: {webhook: {env: HOOK}}\n" + settings, folder.resolve("c.yaml"));
        Path file = folder.resolve("history.sqlite");
        History history = new History(file, false, clock, Message::key);
        Webhook webhook = new Webhook(config::operations, environment, scheduler, Message::key);
        Watch watch = new Watch(
                () -> fleets.get(), () -> config, history, new Recorder(history, file), webhook, scheduler, clock);
        watches.add(watch);
        watch.poke();
        scheduler.pass(Duration.ofSeconds(1));
        return watch;
    }

    private void answer(int... statuses) {
        IntStream.of(statuses)
                .forEach(status ->
                        receiver.enqueue(new MockResponse.Builder().code(status).build()));
    }

    private void turn(NodeState next) {
        state = next;
        scheduler.pass(Duration.ofSeconds(80));
    }

    private List<String> posts() throws Exception {
        List<String> posts = new ArrayList<>();
        for (int i = 0; i < receiver.getRequestCount(); i++) {
            JsonNode body =
                    new ObjectMapper().readTree(receiver.takeRequest().getBody().utf8());
            posts.add(body.get("event").asText() + " " + body.get("key").asText());
        }
        return posts;
    }

    @Test
    void twoConsolesAndARestartPostEachStepOnceUnderOneKey() throws Exception {
        answer(200, 200);
        start("notify: true");
        start("notify: true");
        turn(NodeState.DOWN);
        watches.forEach(Watch::close);
        start("notify: true");
        turn(NodeState.DOWN);
        turn(NodeState.IDLE);

        assertThat(posts()).containsExactly("fired nodeDown:east", "resolved nodeDown:east");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(strings = {"", "notify: false", "notify: true\ndemo: true"})
    void onlyARealConsoleWithNotifyPosts(String settings) throws Exception {
        Watch watch = start(settings);
        turn(NodeState.DOWN);

        assertThat(watch.fleet().alerts()).extracting(Alert::state).containsExactly(AlertState.FIRING);
        assertThat(posts()).isEmpty();
    }

    @Test
    void aFailedPostIsRepeatedAndARefusedOneIsReportedWithoutItsUrl() throws Exception {
        answer(503, 200, 404);
        Watch watch = start("notify: true");
        turn(NodeState.DOWN);
        assertThat(watch.problems()).isEmpty();
        turn(NodeState.IDLE);
        turn(NodeState.IDLE);

        assertThat(posts()).containsExactly("fired nodeDown:east", "fired nodeDown:east", "resolved nodeDown:east");
        assertThat(watch.problems()).containsExactly(Message.of("alerts.webhook.refused", "404"));
    }

    @Test
    void aPostGoesThroughTheEnvironmentsProxy() throws Exception {
        try (TestProxy proxy = new TestProxy(receiver.getPort())) {
            environment.put("HOOK", "http://hooks.test/pcm");
            environment.put("http_proxy", "http://ops:sesame@" + proxy.address());
            answer(200);
            start("notify: true");
            turn(NodeState.DOWN);

            assertThat(posts()).containsExactly("fired nodeDown:east");
            assertThat(proxy.asked)
                    .singleElement()
                    .asString()
                    .startsWith("POST http://hooks.test/pcm ")
                    .contains("Basic b3BzOnNlc2FtZQ==");
        }
    }

    @Test
    void aSilenceReachesTheOtherConsoleAndHoldsBackTheNextStart() throws Exception {
        answer(200, 200);
        Watch wall = start("notify: true");
        Watch window = start("notify: true");
        turn(NodeState.DOWN);
        window.handle(
                window.fleet().alerts(),
                old -> new Handling(null, clock.instant().plusSeconds(3600), "known"));
        turn(NodeState.IDLE);
        turn(NodeState.DOWN);

        assertThat(wall.fleet().alerts().get(0).handling().note()).isEqualTo("known");
        assertThat(posts()).containsExactly("fired nodeDown:east", "resolved nodeDown:east");
        assertThat(wall.history().eventsOf(RowKind.NODES, Fleets.node(state)))
                .extracting(Event::state)
                .contains("down", "firing", "resolved");
    }

    @Test
    void alertsAreRaisedAndPostedWhileTheHistoryFails() throws Exception {
        answer(200);
        Files.createDirectory(folder.resolve("history.sqlite-wal"));
        Watch watch = start("notify: true");
        turn(NodeState.DOWN);

        assertThat(posts()).containsExactly("fired nodeDown:east");
        assertThat(watch.problems()).extracting(Message::key).containsExactly("history.failed");

        Files.delete(folder.resolve("history.sqlite-wal"));
        turn(NodeState.DOWN);

        assertThat(watch.problems()).isEmpty();
        assertThat(watch.history().alerts()).extracting(Alert::id).containsExactly("nodeDown:east");
        assertThat(receiver.getRequestCount()).isOne();
    }

    @Test
    void anErrorInTheRulesIsShownUntilTheyRunAgain() throws Exception {
        Watch watch = start("");
        List<AlertCheck> told = new ArrayList<>();
        watch.subscribe(changes -> told.add(watch.fleet().alertCheck()));
        Supplier<Fleet> sound = fleets;
        // No rule can read a node that has no origin.
        Node broken = NodeBuilder.builder(Fleets.node(NodeState.DOWN))
                .origins(List.of())
                .build();
        fleets = () -> Fleets.at(clock.instant()).nodes(List.of(broken)).build();
        scheduler.pass(Duration.ofSeconds(6));

        assertThat(told).extracting(AlertCheck::state).contains(AlertCheck.State.FAILED);

        fleets = () -> {
            throw new StackOverflowError();
        };
        scheduler.pass(Duration.ofSeconds(6));
        fleets = sound;

        Message failure = Message.of("alerts.failing", "StackOverflowError");
        assertThat(watch.fleet().alertCheck()).isEqualTo(AlertCheck.failed(failure));
        assertThat(watch.problems()).contains(failure, Message.of("history.failed", "StackOverflowError"));

        turn(NodeState.IDLE);

        assertThat(told).last().isEqualTo(AlertCheck.CURRENT);
        assertThat(watch.problems()).isEmpty();
    }

    @Test
    void loopsThatHaveStoppedTurningAreShown() throws Exception {
        Watch watch = start("");
        clock.advance(Duration.ofSeconds(62));

        assertThat(watch.fleet().alertCheck().state()).isEqualTo(AlertCheck.State.FAILED);
        assertThat(watch.problems()).extracting(Message::key).containsExactly("alerts.stalled", "history.stalled");
    }

    @Test
    void allIsClearOnlyOnceTheRulesHaveRunOnFreshDataOfEverySource() throws Exception {
        fleets = () -> withSource(SourceState.LOADING, clock.instant());
        Watch watch = start("");
        assertThat(watch.fleet().alertCheck()).isEqualTo(AlertCheck.WAITING);

        Instant read = clock.instant();
        fleets = () -> withSource(SourceState.OK, read);
        assertThat(watch.fleet().alertCheck()).as("merged, but not yet judged").isEqualTo(AlertCheck.WAITING);
        scheduler.pass(Duration.ofSeconds(6));
        assertThat(watch.fleet().alertCheck()).isEqualTo(AlertCheck.CURRENT);

        scheduler.pass(Duration.ofMinutes(3));
        assertThat(watch.fleet().alertCheck()).as("overdue").isEqualTo(AlertCheck.INCOMPLETE);

        fleets = () -> withSource(SourceState.PARTIAL, clock.instant());
        scheduler.pass(Duration.ofSeconds(6));
        assertThat(watch.fleet().alertCheck()).isEqualTo(AlertCheck.INCOMPLETE);
    }

    private Fleet withSource(SourceState next, Instant read) {
        FleetBuilder fleet = Fleets.at(clock.instant());
        return fleet.sources(List.of(SourceStatusBuilder.builder(fleet.sources().get(0))
                        .state(next)
                        .lastGood(read)
                        .build()))
                .build();
    }

    @Test
    void whoAcknowledgedAndWhoSilencedOutlastsARestart() throws Exception {
        Watch watch = start("");
        turn(NodeState.DOWN);
        watch.acknowledge(watch.fleet().alerts(), "ops1", "");
        watch.silence(watch.fleet().alerts(), "ops2", Duration.ofHours(1), "known");
        watch.close();
        Watch again = start("");

        assertThat(again.fleet().alerts().get(0).handling())
                .extracting(Handling::acknowledgedBy, Handling::silencedBy, Handling::note)
                .containsExactly("ops1", "ops2", "known");

        assertThat(again.once(fleets.get()).alerts())
                .as("as a command sees it")
                .singleElement()
                .extracting(alert -> alert.handling().acknowledgedBy())
                .isEqualTo("ops1");

        again.reopen(again.fleet().alerts());

        assertThat(again.fleet().alerts().get(0).handling()).isEqualTo(Handling.NONE);
    }

    @Test
    void desktopNoticesComeAtMostOnceAMinute() throws Exception {
        Digest digest = new Digest(clock.instant());
        Watch watch = start("");
        watch.subscribe(digest::note);
        turn(NodeState.IDLE);
        turn(NodeState.DOWN);
        List<Alert> alerts = watch.fleet().alerts();
        Instant now = clock.instant();

        assertThat(digest.due(alerts, now)).hasValue(new Digest.Notice(alerts.get(0), 0));
        digest.note(List.of(new AlertChange(AlertChange.Step.ESCALATED, now, alerts.get(0))));
        assertThat(digest.due(alerts, now.plusSeconds(59))).isEmpty();
        assertThat(digest.due(alerts, now.plusSeconds(60))).isPresent();
        assertThat(digest.due(alerts, now.plusSeconds(600))).isEmpty();
    }
}
