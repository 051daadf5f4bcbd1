package dev.pcmconsole.services.alertmanager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.RealAlertmanager;
import dev.pcmconsole.services.testing.Surveyed;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * A leading console that is read-only, as a wall is, and an operator's console on the same history, with the two real instances
 * of {@code pages}. The leader's clock is ten minutes fast. The consoles' own alerts are about a second connection, {@code
 * other}, whose two servers the test stops and starts.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AlertmanagerConformance {
    private static final String OWN = "sourceFailing:other";
    private static final Map<String, String> DISK = Map.of(
            "alertname",
            "DiskFull",
            "instance",
            "cn07:9100",
            "severity",
            "critical",
            "note",
            "a \"b\" 中",
            "api_token",
            "hunter2-4711");
    private static final Map<String, String> FAN = Map.of("alertname", "FanSlow", "severity", "p3", "zone", "a");
    private static final String CONFIG = """
            notify: true
            alerts: {alertmanager: pages, webhook: '%s', clearAfter: 0s, rules: {sourceFailing: {for: 0s}}}
            connections:
              - {name: pages, type: alertmanager, url: '%s', peers: ['%s'], refresh: 200ms}
              - {name: other, type: alertmanager, url: '%s', peers: '%s', refresh: 200ms}
            """;

    private final List<RealAlertmanager> servers = new ArrayList<>();
    private final List<String> hooked = new CopyOnWriteArrayList<>();
    private final MockWebServer webhook = MockServers.create();
    private RealAlertmanager first;
    private RealAlertmanager second;
    private Path folder;
    private Path config;
    private LiveBackend leader;
    private LiveBackend operator;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        for (String path : List.of("", "/am", "", "")) {
            servers.add(RealAlertmanager.start(folder.resolve("server" + servers.size()), path));
        }
        first = servers.get(0);
        second = servers.get(1);
        webhook.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                hooked.add(request.getBody().utf8());
                return new MockResponse.Builder().build();
            }
        });
        webhook.start(InetAddress.getLoopbackAddress(), 0);
        config = Files.writeString(
                folder.resolve("config.yaml"),
                CONFIG.formatted(
                        TestSources.loopback("http", webhook.getPort()),
                        first.url(),
                        second.url(),
                        servers.get(2).url(),
                        servers.get(3).url()));
        leader = open("wall", true, Duration.ofMinutes(10));
        operator = open("ann", false, Duration.ZERO);
    }

    @AfterAll
    void stop() {
        Stream.of(operator, leader).filter(Objects::nonNull).forEach(LiveBackend::close);
        servers.forEach(RealAlertmanager::close);
        webhook.close();
    }

    @Test
    @Order(1)
    void theAlertsOfBothInstancesAreJoinedAndAnInhibitedOneIsQuiet() {
        first.fire(DISK, Map.of("summary", "Older words"));
        second.fire(DISK, Map.of("summary", "Only 2 % free"));
        second.fire(FAN, Map.of("summary", "Fan at 10 %"));
        second.fire(Map.of("alertname", "Outage", "zone", "a"), Map.of());

        Texts texts = new Texts(Locale.ENGLISH, operator.clock());
        eventually(() -> assertThat(active(operator).stream()
                        .map(alert -> alert.severity() + " " + alert.quiet() + " " + texts.get(alert.message())))
                .containsExactly(
                        "CRITICAL false DiskFull on cn07:9100: Only 2 % free",
                        "WARNING false Outage: zone=\"a\"", "WARNING true FanSlow: Fan at 10 % · severity p3"));
        assertThat(foreign("DiskFull").since())
                .isCloseTo(Instant.now().minusSeconds(600), within(1, ChronoUnit.MINUTES));
        assertThat(foreign("DiskFull").toString()).doesNotContain("hunter2");
    }

    @Test
    @Order(2)
    void theDoctorsReportHasTheShapesAndNothingOfTheSite() throws Exception {
        Surveyed survey = Surveyed.of(
                folder,
                "{name: pages, type: alertmanager, url: '%s', peers: ['%s']}".formatted(first.url(), second.url()));

        assertThat(survey.steps("alertmanager")).hasSize(5).allMatch(step -> step.endsWith(": ok"));
        assertThat(survey.calls("alertmanager")).anyMatch(call -> call.startsWith("GET api/v2/alerts"));
        assertThat(survey.shape("alertmanager", "GET api/v2/alerts")).anyMatch(line -> line.contains("fingerprint"));
        assertThat(survey.text()).doesNotContain("DiskFull", "cn07", "hunter2", "pager", "127.0.0.1");
        assertThat(Surveyed.of(
                                folder,
                                "{name: a, type: alertmanager, url: '%s'}"
                                        .formatted(second.url().replace("/am", "")))
                        .text())
                .contains("alertmanager.noApi");
    }

    @Test
    @Order(3)
    void aForeignAlertIsSilencedOnOneInstanceAndTheSilenceIsEndedBothAudited() {
        ForeignAlert disk = foreign("DiskFull").remote();
        assertThat(leader.actions().offer(SilenceActions.Create.class, disk).refusal())
                .isPresent();

        Attempt made = send(new SilenceActions.Create(Duration.ofHours(1), "disk ordered", "ann"), disk);

        assertThat(operator.actions().check(made).result().outcome()).isEqualTo(Outcome.DONE);
        assertThat(first.silences()).hasSize(1);
        assertThat(second.silences()).isEmpty();
        assertThat(first.alerts("alertname", "DiskFull")
                        .get(0)
                        .at("/status/state")
                        .asText())
                .isEqualTo("suppressed");
        eventually(() -> assertThat(foreign("DiskFull").handling())
                .extracting(Handling::silencedBy, Handling::note)
                .containsExactly("ann", "disk ordered"));

        Attempt ended = send(
                new SilenceActions.End(),
                foreign("DiskFull").remote().silences().get(0));

        assertThat(operator.actions().check(ended).result().outcome()).isEqualTo(Outcome.DONE);
        assertThat(operator.actions().check(made).result().outcome()).isEqualTo(Outcome.FAILED);
        assertThat(first.silences()).isEmpty();
        eventually(() -> assertThat(foreign("DiskFull").handling().silenced()).isFalse());
        assertThat(audited()).containsExactly("ann silence.create DONE", "ann silence.end DONE");
        assertThat(operator.actions().audit().toString()).contains("cn07:9100").doesNotContain("hunter2");
    }

    @Test
    @Order(4)
    void oursIsPostedToEveryInstancePagesSomeoneAndIsShownOnce() {
        servers.get(3).stop();

        eventually(() -> assertThat(List.of(postedSeverities(first), postedSeverities(second)))
                .containsOnly(List.of("warning")));
        eventually(() -> assertThat(paged()).containsExactly("firing warning"));
        eventually(() -> assertThat(own(operator).remote()).isNotNull());
        assertThat(Instant.parse(first.alerts("key", OWN).get(0).path("endsAt").asText()))
                .isCloseTo(Instant.now().plusSeconds(240), within(1, ChronoUnit.MINUTES));
        eventually(() -> assertThat(active(operator)).hasSize(4));
        assertThat(first.alerts()).as("nothing that was read is posted back").hasSize(2);
        eventually(() -> assertThat(hooked).singleElement().asString().contains(OWN));
    }

    @Test
    @Order(5)
    void aSilenceMadeThereShowsHereAndOutlivesNoAcknowledgement() throws Exception {
        String id = first.silence(Map.of("alertname", "sourceFailing"), "bob", "maintenance");
        eventually(() -> assertThat(own(operator).handling().silencedBy()).isEqualTo("bob"));

        operator.alerts().acknowledge(List.of(own(operator)), "seen");
        first.expire(id);

        eventually(() -> assertThat(own(operator).handling())
                .extracting(Handling::acknowledgedBy, Handling::silenced)
                .containsExactly("ann", false));
        assertThat(first.silences()).isEmpty();
    }

    @Test
    @Order(6)
    void aSilenceMadeHereIsCopiedAndEndsFromEitherSide() throws Exception {
        silenceOwn("rebooting");
        operator.alerts().reopen(List.of(own(operator)));
        eventually(() -> assertThat(first.silences()).isEmpty());

        first.expire(silenceOwn("again").path("id").asText());
        eventually(() -> assertThat(own(operator).handling().silenced()).isFalse());
        assertThat(first.silences()).isEmpty();

        Instant later = Instant.now().plus(Duration.ofHours(9)).truncatedTo(ChronoUnit.SECONDS);
        first.post("silences", ((ObjectNode) silenceOwn("extended")).put("endsAt", later.toString()));
        eventually(() -> assertThat(own(operator).handling().silencedUntil()).isEqualTo(later));
        send(new SilenceActions.End(), own(operator).remote().silences().get(0));
        eventually(() -> assertThat(own(operator).handling().silenced()).isFalse());

        assertThat(audited())
                .filteredOn(line -> line.startsWith("wall"))
                .containsExactly(
                        "wall silence.create DONE",
                        "wall silence.end DONE",
                        "wall silence.create DONE",
                        "wall silence.create DONE");
    }

    @Test
    @Order(7)
    void anEscalationEndsTheOldLabelsThoughTheLeadersClockIsFast() {
        servers.get(2).stop();

        eventually(() -> assertThat(List.of(postedSeverities(first), postedSeverities(second)))
                .containsOnly(List.of("critical")));
        eventually(() -> assertThat(paged()).contains("resolved warning", "firing critical"));
    }

    @Test
    @Order(8)
    void aRestartResolvesNothingAndOursIsPostedAgain() throws IOException {
        second.stop();
        eventually(() -> assertThat(foreign("FanSlow").blind()).isTrue());
        assertThat(foreign("DiskFull").blind()).isFalse();

        second.resume();
        eventually(() -> assertThat(postedSeverities(second)).containsExactly("critical"));
        eventually(() -> assertThat(
                        operator.fleets().latest().source("pages").orElseThrow().state())
                .isEqualTo(SourceState.OK));
        operator.watch().judge();
        assertThat(foreign("FanSlow").blind()).isTrue();

        second.fire(FAN, Map.of());
        eventually(() -> assertThat(foreign("FanSlow").blind()).isFalse());
        second.resolve(FAN);
        eventually(
                () -> assertThat(active(operator)).noneMatch(alert -> alert.id().endsWith("FanSlow")));
    }

    @Test
    @Order(9)
    void theNextLeaderResolvesOursAndTheJournalHasTheirs() throws Exception {
        leader.close();
        Instant then = operator.replay()
                .recorded()
                .atOrBefore(leader.clock().instant())
                .orElseThrow();
        Fleet past = operator.replay().read(then).fleet();
        leader = null;
        assertThat(past.foreignAlerts()).extracting(ForeignAlert::name).contains("DiskFull");
        assertThat(past.alerts())
                .extracting(alert -> alert.finding().ruleName())
                .contains("DiskFull");

        servers.get(2).resume();
        servers.get(3).resume();
        operator.fleets().refresh();

        eventually(() -> assertThat(List.of(postedSeverities(first), postedSeverities(second)))
                .containsOnly(List.of()));
        eventually(() -> assertThat(paged()).endsWith("resolved critical"));
        assertThat(hooked).allMatch(post -> post.contains("\"rule\":\"sourceFailing\""));
        assertThat(operator.fleets().latest().alerts())
                .noneMatch(alert -> alert.id().endsWith("/sourceFailing"));
        assertThat(operator.alerts().problems()).isEmpty();
    }

    private LiveBackend open(String user, boolean readOnly, Duration fast) throws Exception {
        LiveBackend backend = new LiveBackends(
                        Clock.offset(Clock.systemUTC(), fast),
                        Map.of(),
                        new UserFolders(folder, folder, folder, folder),
                        user)
                .open(new Backends.Request(config, null, readOnly, Appetite.LIVE));
        backend.fleets().start();
        backend.fleets().firstRound().join();
        backend.watch().record();
        return backend;
    }

    /** Returns its copy. */
    private JsonNode silenceOwn(String note) throws Exception {
        operator.alerts().silence(List.of(own(operator)), Duration.ofHours(4), note);
        eventually(() -> assertThat(first.silences()).hasSize(1));
        JsonNode copy = first.silences().get(0);
        assertThat(copy.path("createdBy").asText() + " " + copy.path("comment").asText())
                .startsWith("ann " + note);
        assertThat(first.alerts("key", OWN).get(0).at("/status/state").asText()).isEqualTo("suppressed");
        return copy;
    }

    private Attempt send(Action action, Row row) {
        Attempt sent =
                operator.actions().send(action, (Offer.Ready) operator.actions().offer(action.getClass(), row));
        assertThat(sent.result().outcome()).as("%s", sent.result()).isEqualTo(Outcome.DONE);
        return sent;
    }

    private List<String> audited() {
        return operator.actions().audit().entries().stream()
                .filter(entry -> entry.step() == AuditEntry.Step.OUTCOME)
                .map(entry -> entry.user() + " " + entry.action() + " " + entry.outcome())
                .toList();
    }

    private List<String> paged() {
        return first.pages().stream()
                .filter(page -> page.at("/labels/key").asText().equals(OWN))
                .map(page -> page.path("status").asText() + " "
                        + page.at("/labels/severity").asText())
                .toList();
    }

    private static List<String> postedSeverities(RealAlertmanager server) {
        return server.alerts("key", OWN).stream()
                .map(alert -> alert.at("/labels/severity").asText())
                .toList();
    }

    private static List<Alert> active(Backend backend) {
        return backend.fleets().latest().alerts().stream().filter(Alert::active).toList();
    }

    private static Alert own(Backend backend) {
        return only(backend, alert -> alert.id().equals(OWN));
    }

    private Alert foreign(String name) {
        return only(operator, alert -> name.equals(alert.finding().ruleName()));
    }

    private static Alert only(Backend backend, Predicate<Alert> which) {
        return assertThat(active(backend)).filteredOn(which).singleElement().actual();
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofSeconds(Long.getLong("pcm.patience", 60))).untilAsserted(check);
    }
}
