package dev.pcmconsole.services.alertmanager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.SilenceActions;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Finding;
import dev.pcmconsole.model.alert.FindingBuilder;
import dev.pcmconsole.model.alert.ForeignAlert;
import dev.pcmconsole.model.alert.ForeignAlertBuilder;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.PlayedAlertmanager;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.testing.Writing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a real server cannot easily be made to do. */
class AlertmanagerTest {
    private static final String ALERT =
            "{'fingerprint': 'a1', 'labels': {'alertname': 'Hot'}, 'updatedAt': '2026-03-02T07:59:00.000Z'%s}";
    private static final SilenceActions.Create SILENCE = new SilenceActions.Create(Duration.ofHours(1), "why", "ann");

    @RegisterExtension
    final TestSources sources = new TestSources();

    @AutoClose
    private final PlayedAlertmanager server = new PlayedAlertmanager();

    private final Source source = sources.open(Connection.to("pages", new AlertmanagerType(), server.url())
            .token(TestSources.TOKEN_REF)
            .texts(Map.of("user", "ops"))
            .headers(Map.of("X-Scope-OrgID", "gpu")));

    AlertmanagerTest() throws IOException {}

    @Test
    void aBadRecordSpoilsNothingAndAClosedStatusIsAskedOnce() throws SourceException {
        server.answer("GET status", 403, "");
        server.answer(
                "GET alerts",
                200,
                "[null, {'labels': {}}, %s]"
                        .formatted(
                                ALERT.formatted(
                                        ", 'generatorURL': 'javascript:x', 'startsAt': 'soon', 'status': {'silencedBy': ['s1'], 'mutedBy': ['nights']}")));

        source.read();
        Report report = source.read();

        assertThat(report.foreignAlerts())
                .extracting(ForeignAlert::name, ForeignAlert::url, ForeignAlert::since, ForeignAlert::mutedBy)
                .containsExactly(tuple("Hot", null, null, List.of("nights", "s1")));
        assertThat(report.problems()).extracting(Message::key).containsExactly("source.skipped");
        assertThat(server.requests("GET status")).hasSize(1);
        assertThat(server.requests)
                .extracting(
                        request -> request.getHeaders().get("Authorization"),
                        request -> request.getHeaders().get("X-Scope-OrgID"))
                .containsOnly(tuple(okhttp3.Credentials.basic("ops", TestSources.TOKEN), "gpu"));
    }

    @Test
    void afterARestartAnAlertIsCarriedOverForFiveMinutes() throws SourceException {
        server.answer("GET alerts", 200, "[" + ALERT.formatted("") + "]");
        server.answer("GET status", 200, "{'uptime': '2026-03-01T00:00:00.000Z'}");
        assertThat(source.read().notes()).isEmpty();

        server.answer("GET alerts", 200, "[]");
        server.answer("GET status", 200, "{'uptime': '2026-03-02T08:00:00.000Z'}");
        sources.clock.advance(Duration.ofSeconds(299));
        assertThat(source.read().foreignAlerts())
                .extracting(ForeignAlert::carriedOver)
                .containsExactly(true);

        sources.clock.advance(Duration.ofSeconds(2));
        assertThat(source.read().foreignAlerts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            400 | 'start time must be before end time' | start time must | false
            422 | {'code': 602, 'message': 'isRegex in body is required'} | 422, isRegex in body | false
            415 | ~~ | source.emptyReply | false
            412 | the Alertmanager is not configured | is not configured | false
            401 | 'no org id' | source.refusedCredentials | false
            500 | 'disk full' | disk full | true
            200 | {'error': 'sign in'} | sign in | true
            200 | <html>Sign in</html> | source.html | true
            """)
    void eachShapeOfErrorIsNamedAndTheWriteIsSentOnce(int status, String body, String words, boolean unknown)
            throws SourceException {
        Target target = listed();
        server.answer("POST silences", status, body);

        SourceException failure =
                catchThrowableOfType(SourceException.class, () -> new Writing(source).send(SILENCE, target));

        assertThat(failure.reason().toString()).contains(words);
        assertThat(failure instanceof UnknownOutcome).isEqualTo(unknown);
        assertThat(server.requests("POST silences")).hasSize(1);
    }

    @Test
    void anyStatusOfSuccessCountsAndAnAlertWithNoLabelIsNeverSilenced() throws SourceException {
        server.answer("POST silences", 202, "{'silenceID': 's1'}");
        Target target = listed();
        ForeignAlert bare = ForeignAlertBuilder.builder(target.as(ForeignAlert.class))
                .labels(Map.of())
                .build();

        assertThat(new Writing(source).send(SILENCE, target).outcome()).isEqualTo(Outcome.DONE);
        assertThat(new Writing(source).refusal(SILENCE, Writing.at(bare))).contains("alertmanager.noLabels");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            url: 'http://a' | page | alertmanager.config.connection
            url: 'http://a', readOnly: true | pages | alertmanager.config.readOnly
            url: 'https://a', peers: ['http://b'] | pages | alertmanager.config.plainPeer
            url: 'http://a', peers: ['b:9093'] | pages | config.notUrl
            """)
    void aMistakeInTheConfigurationIsNamed(String keys, String named, String key, @TempDir Path folder) {
        String text = "connections: [{name: pages, type: alertmanager, %s}]\nalerts: {alertmanager: %s}"
                .formatted(keys, named);
        ConfigParser parser =
                new ConfigParser(List.of(new AlertmanagerType()), new UserFolders(folder, folder, folder, folder));

        assertThat(catchThrowableOfType(ConfigException.class, () -> parser.parse(text, folder.resolve("c.yaml")))
                        .reason()
                        .toString())
                .contains(key);
    }

    @Test
    void onlyANotifyingConsolePostsAndARefusedPostIsShown(@TempDir Path folder) throws Exception {
        server.answer("GET alerts", 200, "[null]");
        server.answer("POST alerts", 400, "{'message': 'not implemented'}");
        String quiet = """
                connections: [{name: pages, type: alertmanager, url: '%s'}]
                alerts: {alertmanager: pages, rules: {sourceFailing: {for: 0s}}}
                """.formatted(server.url());
        Path file = Files.writeString(folder.resolve("config.yaml"), quiet);
        UserFolders folders = new UserFolders(folder, folder, folder, folder);
        try (LiveBackend backend = new LiveBackends(sources.clock, Map.of(), folders, "ann")
                .open(new Backends.Request(file, null, false, Appetite.LIVE))) {
            backend.fleets().start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !backend.fleets().latest().alerts().isEmpty());
            await().during(Duration.ofMillis(400))
                    .until(() -> server.requests("POST alerts").isEmpty());

            backend.engine()
                    .reconfigure(new ConfigParser(SourceTypes.ALL, folders).parse(quiet + "notify: true", file));

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> backend.alerts().problems().toString().matches(".*notPosted.*not implemented.*"));
            assertThat(server.requests("POST alerts")).hasSize(1);
        }
    }

    @Test
    void anEndIsRepeatedForFiveMinutesAndNeverPrecedesItsStart() {
        Instant now = TestSources.START;
        Finding finding = FindingBuilder.builder()
                .id("gpuHot:a")
                .rule(AlertRule.GPU_HOT)
                .severity(Severity.CRITICAL)
                .subject("a")
                .headline(Message.verbatim("hot"))
                .detail(Message.verbatim("very"))
                .build();
        Leases leases = new Leases(Message::key);
        List<Alert> blind =
                List.of(new Alert(finding, AlertState.FIRING, now, now, now, now, null, true, Handling.NONE));

        assertThat(List.of(leases.follow(blind, now), leases.follow(blind, now)))
                .containsExactly(true, false);
        assertThat(leases.body(now, time -> time).at("/0/endsAt").asText()).isEqualTo("2026-03-02T08:04:00Z");

        assertThat(leases.follow(List.of(), now.plusSeconds(1))).isTrue();
        leases.follow(List.of(), now.plusSeconds(299));
        JsonNode ended = leases.body(now.plusSeconds(299), time -> time).get(0);
        assertThat(List.of(ended.path("startsAt").asText(), ended.path("endsAt").asText()))
                .containsOnly("2026-03-02T07:59:56Z");

        leases.follow(List.of(), now.plusSeconds(302));
        assertThat(leases.isEmpty()).isTrue();
    }

    @Test
    void noValueInAnyPlaceMakesTheParsersThrowOrLoseAnIdentifiedAlert() throws IOException {
        JsonNode values = Json.MAPPER.readTree("""
                [null, 7, true, "", "x\\u0000", "+999999999-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "2026-03-02T08:00:00+08:00",
                 [], [null, 1, "s", {"name": 1, "isEqual": "no"}], {}, {"a": 1, "state": [], "silencedBy": {"b": "c"}},
                 " [pcm-console until 2026-13-45T08:00:00Z]"]""");
        List<String> keys = List.of(
                "annotations",
                "startsAt",
                "endsAt",
                "updatedAt",
                "status",
                "receivers",
                "generatorURL",
                "matchers",
                "comment",
                "createdBy");
        Random random = new Random(19);
        for (int round = 0; round < 2000; round++) {
            ObjectNode record =
                    Json.MAPPER.createObjectNode().put("fingerprint", "a1").put("id", "s");
            record.putObject("labels").set("alertname", values.get(random.nextInt(values.size())));
            keys.forEach(key -> record.set(key, values.get(random.nextInt(values.size()))));
            Map<String, ListedSilence> silences = Instances.newest(ListedSilence.of(record).stream());

            ForeignAlert alert =
                    ListedAlert.join("pages", List.of(ListedAlert.of(record).orElseThrow()), silences);

            assertThat(alert.key()).isEqualTo("pages/a1");
            assertThat(silences.values())
                    .noneMatch(silence -> silence.row("pages").relayed());
        }
    }

    private Target listed() throws SourceException {
        server.answer("GET alerts", 200, "[" + ALERT.formatted("") + "]");
        return Writing.at(source.read().foreignAlerts().get(0));
    }
}
