package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.alert.Webhook;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.engine.HandScheduler;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.history.Teams;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A team's leader lives through each fault on its way to a real PostgreSQL server. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TeamFaultsConformance {
    private static final ReplyLimits LIMITS = new ReplyLimits(200_000, Duration.ofSeconds(2));
    private static final Operations.Retention KEEP = Operations.DEFAULT.retention();

    private static final Map<Fault, String> CAUSES = Map.of(
            Fault.NEW_TOKEN, "password",
            Fault.TOO_MANY_REQUESTS, "too many clients",
            Fault.RESTART, "starting up",
            Fault.BLACK_HOLE, "timed out",
            Fault.SLOW_DRIP, "taken more than",
            Fault.ENDLESS_BODY, "longer than",
            Fault.CHANGED_CERTIFICATE, "certification path");

    @TempDir
    Path folder;

    private final RealPostgres server = RealPostgres.shared();
    private final TestClock clock = new TestClock(TestSources.START);
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final HeldCertificate trusted = certificate();
    private PostgresGate gate;
    private FaultProxy proxy;

    @BeforeEach
    void start() throws IOException {
        server.empty();
        gate = new PostgresGate(server.port);
        proxy = closing(new FaultProxy(gate, presenting(trusted)));
    }

    @AfterEach
    void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"NONE", "RESET_IN_MID_REPLY"})
    void aLeaderSaysWhyAsksSparinglyAndStoresEverythingOnceAfterwards(Fault fault) throws Exception {
        History history = throughTheProxy();
        Recorder recorder = leading(history);
        recordAFailure(recorder);

        proxy.present(presenting(fault == Fault.CHANGED_CERTIFICATE ? certificate() : trusted));
        gate.fault = fault;
        // A server turns away only new connections.
        proxy.set(gate.answersItself() ? Fault.RESTART : fault);
        proxy.set(fault);
        List<Message> failures = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            clock.advance(Duration.ofSeconds(5));
            recordAFailure(recorder);
            failures.add(recorder.failure().orElseThrow());
        }
        int connections = proxy.connections.get();
        for (int call = 0; call < 20; call++) {
            assertThatThrownBy(history::alerts).isInstanceOf(HistoryException.class);
        }

        assertThat(proxy.connections).hasValue(connections);
        assertThat(failures).extracting(Message::key).isSubsetOf("team.away", "team.failed");
        assertThat(failures.toString()).contains(CAUSES.getOrDefault(fault, ""));
        proxy.present(presenting(trusted));
        proxy.set(Fault.NONE);
        clock.advance(Duration.ofMinutes(1));
        recordAFailure(recorder);
        assertThat(recorder.failure()).isEmpty();
        assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 99)).hasSize(4);
        assertThat(history.observed(Instant.EPOCH)).containsExactly(new Span(TestSources.START, clock.instant()));
    }

    /** The answers to a write are too short for this fault. */
    @Test
    void aReplyThatBreaksOffIsAFailureAndNotAShorterList() throws Exception {
        History history = throughTheProxy();
        leading(history).record(Fleets.failing(clock.instant(), 9), clock.instant(), KEEP);

        proxy.set(Fault.RESET_IN_MID_REPLY);
        assertThatThrownBy(() -> history.events(Instant.EPOCH, Scope.ALL, true, 99))
                .hasMessage("team.away");
        proxy.set(Fault.NONE);

        assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 99)).hasSize(9);
    }

    /** The server goes on waiting for the rest of the write, and meanwhile holds the locks on rows that the next leader has too. */
    @Test
    void aLeaderThatIsCutOffInTheMiddleOfAWriteIsReplacedAndNothingIsDoubled() throws Exception {
        PostgresRelay relay = closing(new PostgresRelay(server.port, false));
        History far = through(relay, null);
        History near = closing(Teams.on(server.store(RealPostgres.RECORDER), clock));
        Recorder first = leading(far);
        Recorder second = leading(near);
        for (Recorder recorder : List.of(first, second)) {
            recorder.record(Fleets.at(clock.instant()).build(), clock.instant(), KEEP);
        }
        clock.advance(Duration.ofSeconds(5));
        Fleet failing = Fleets.failing(clock.instant(), 200);

        relay.cutOffAfter(20_000);
        Stream.of(first, second).forEach(recorder -> recorder.record(failing, clock.instant(), KEEP));
        assertThat(server.ask(
                        RealPostgres.RECORDER, "SELECT state FROM pg_stat_activity WHERE backend_xid IS NOT NULL"))
                .containsExactly("active");
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> {
                    claim(near, second);
                    second.record(failing, clock.instant(), KEEP);
                    return second.hasTurn() && second.failure().isEmpty();
                });
        relay.mend();
        clock.advance(Duration.ofSeconds(5));
        first.record(Fleets.failing(clock.instant(), 1), clock.instant(), KEEP);

        assertThat(first.failure()).hasValue(Message.of("team.leadLost"));
        assertThat(near.events(Instant.EPOCH, Scope.ALL, true, 999)).hasSize(200);
    }

    @Test
    void theWebhookIsToldThatAlertsAreHeldBackAndGetsThemAfterwards() throws Exception {
        MockWebServer receiver = closing(MockServers.create());
        receiver.start(InetAddress.getLoopbackAddress(), 0);
        IntStream.range(0, 3).forEach(any -> receiver.enqueue(new MockResponse.Builder().build()));
        Config config = new ConfigParser(List.of(), UserFolders.of("Linux", folder, Map.of()))
                .parse(
                        "connections: []\nnotify: true\nalerts: {webhook: '%s'}"
                                .formatted(TestSources.loopback("http", receiver.getPort())),
                        folder.resolve("c.yaml"));
        History history = throughTheProxy();
        HandScheduler scheduler = new HandScheduler(clock);
        AtomicReference<NodeState> state = new AtomicReference<>(NodeState.IDLE);
        Watch watch = closing(new Watch(
                () -> Fleets.at(clock.instant())
                        .nodes(List.of(Fleets.node(state.get())))
                        .build(),
                () -> config,
                history,
                leading(history),
                new Webhook(config::operations, Map.of(), scheduler, Message::key),
                scheduler,
                clock));
        watch.poke();
        scheduler.pass(Duration.ofSeconds(10));

        proxy.set(Fault.REFUSAL);
        state.set(NodeState.DOWN);
        scheduler.pass(Duration.ofSeconds(50));
        assertThat(receiver.getRequestCount()).isZero();
        scheduler.pass(Duration.ofSeconds(100));
        assertThat(receiver.getRequestCount()).isOne();
        proxy.set(Fault.NONE);
        scheduler.pass(Duration.ofSeconds(15));

        List<String> posts = new ArrayList<>();
        for (int i = 0; i < receiver.getRequestCount(); i++) {
            JsonNode body =
                    new ObjectMapper().readTree(receiver.takeRequest().getBody().utf8());
            posts.add(body.get("event").asText() + " " + body.get("key").asText());
        }
        assertThat(posts)
                .containsExactly(
                        "fired sourceFailing:team/database",
                        "fired nodeDown:east",
                        "resolved sourceFailing:team/database");
    }

    private History throughTheProxy() throws IOException {
        Path authority = Files.writeString(folder.resolve("ca.pem"), trusted.certificatePem());
        return through(closing(new PostgresRelay(proxy.port, true)), new TlsFiles(authority, null, null));
    }

    private History through(PostgresRelay relay, TlsFiles tls) {
        SecretRef password = server.store(RealPostgres.RECORDER).password();
        return closing(Teams.on(
                new TeamStore("127.0.0.1", relay.port(), "pcm", RealPostgres.RECORDER, password, tls, false),
                LIMITS,
                clock));
    }

    /** It leads unless another does already. */
    private Recorder leading(History history) throws Exception {
        Recorder recorder = closing(new Recorder(history, null));
        claim(history, recorder);
        return recorder;
    }

    private void claim(History history, Recorder recorder) throws Exception {
        history.lease().orElseThrow().claim(Lease.Rank.RECORDER, KEEP);
        recorder.takeOver(clock.instant());
    }

    private void recordAFailure(Recorder recorder) {
        recorder.record(Fleets.failing(clock.instant(), 1), clock.instant(), KEEP);
    }

    private <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    private static HeldCertificate certificate() {
        return new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
    }

    private static HandshakeCertificates presenting(HeldCertificate certificate) {
        return new HandshakeCertificates.Builder().heldCertificate(certificate).build();
    }
}
