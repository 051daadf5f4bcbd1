package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.kubernetes.FakeApi.DEPLOYMENTS;
import static dev.pcmconsole.services.kubernetes.FakeApi.deployment;
import static dev.pcmconsole.services.kubernetes.FakeApi.json;
import static dev.pcmconsole.services.kubernetes.FakeApi.list;
import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.source.FirstRows;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.UnknownOutcome;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import mockwebserver3.MockResponse;
import okio.Buffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MirrorTest {
    private static final String LIST = "GET " + DEPLOYMENTS;
    private static final String ONE = "/apis/apps/v1/namespaces/a/deployments/one";

    @RegisterExtension
    final TestSources sources = new TestSources();

    private FakeApi api;
    private ClusterClient client;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        api = new FakeApi();
        client = new ClusterClient(sources.open(ClusterClient.connection(api.kubeconfig(folder, "{}"))));
        api.routes.put(LIST, request -> list("'resourceVersion': '5'", deployment("one", 3, 3, "100m")));
    }

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void aListStartsAgainWhenItsPagesExpireAndIsNotWatchedUnasked() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        api.routes.put(LIST, request -> switch (calls.incrementAndGet()) {
            case 1 -> list("'continue': 'old'", deployment("deleted", 1, 1, "1"));
            case 2 -> json(410, "{}");
            case 3 -> list("'continue': 'new'", deployment("one", 3, 3, "100m"));
            default -> list("", deployment(request.getUrl().queryParameter("continue"), 1, 1, "1e3"));
        });

        assertThat(client.read().serving())
                .extracting(ServingJob::name, job -> job.demand().cpus())
                .containsExactly(tuple("one", 0.3), tuple("new", 1000.0));
        assertThat(api.requests).allMatch(request -> request.getUrl().queryParameter("watch") == null);
    }

    @Test
    void aListThatNeverEndsIsNamedAsSuch() throws Exception {
        api.routes.put(LIST, request -> list("'continue': 'same'"));
        assertThat(client.read().problems()).singleElement().asString().contains("kubernetes.samePage");

        AtomicInteger pages = new AtomicInteger();
        api.routes.put(LIST, request -> list("'continue': '" + pages.incrementAndGet() + "'"));
        assertThat(client.read().problems()).singleElement().asString().contains("kubernetes.tooManyPages", "2500");
    }

    @Test
    void anExpiredWatchIsListedAgainButNeverInALoop() throws Exception {
        Semaphore pushes = new Semaphore(0);
        ((Pushes) client.source()).watch(pushes::release);
        CompletableFuture<Boolean> expire = new CompletableFuture<>();
        api.routes.put(
                "WATCH " + DEPLOYMENTS,
                request -> json(expire.join() ? 200 : 0, "{'type': 'ERROR', 'object': {'code': 410}}\n"));
        client.read();
        api.routes.put(LIST, request -> list("'resourceVersion': '8'", deployment("two", 1, 1, "1")));

        expire.complete(true);
        pushes.acquire();
        assertThat(client.read().serving()).extracting(ServingJob::name).containsExactly("two");
        pushes.acquire();
        client.read();

        assertThat(api.requests)
                .filteredOn(request -> request.getUrl().encodedPath().equals(DEPLOYMENTS))
                .extracting(request -> request.getUrl().queryParameter("resourceVersion"))
                .containsExactly(null, "5", null, "8");
        await().until(() -> client.read().notes().toString().contains("kubernetes.polled"));
    }

    @Test
    void aKindThatFailsKeepsItsRowsAsOldOnesAndAForbiddenOneIsNamed() throws Exception {
        client.read();
        api.routes.put(LIST, request -> json(500, "{'message': 'etcd is slow'}"));
        api.routes.put("GET /api/v1/pods", request -> json(403, "{}"));
        api.routes.put(
                "GET /api/v1/nodes",
                request -> list(
                        "",
                        "{'metadata': {'name': 'n'}, 'status': {'capacity': {'nvidia.com/gpu': '8'}, 'allocatable': {'nvidia.com/gpu': '8'}}}"));
        Report report = client.read();

        assertThat(report.problems())
                .extracting(Message::key, message -> message.arguments().get(0))
                .containsExactly(
                        tuple("kubernetes.listFailed", "deployments.apps"), tuple("kubernetes.forbidden", "pods"));
        assertThat(report.serving())
                .singleElement()
                .matches(job -> job.origins().get(0).carriedOver());
        assertThat(report.nodes().get(0).gpus()).isEqualTo(new dev.pcmconsole.model.site.Pool(8L, null, null));
    }

    @Test
    void aMalformedObjectIsLeftOutAndCounted() throws Exception {
        api.routes.put(LIST, request -> list("", deployment("one", 1, 1, "lots"), "7", deployment("two", 1, 1, "1")));
        Report report = client.read();

        assertThat(report.serving()).extracting(ServingJob::name).containsExactly("two");
        assertThat(report.problems()).singleElement().asString().contains("source.skipped", "[2,", "a/one", "lots");
    }

    @Test
    void aHugeTextAndBytesThatAreNotUtf8SpoilNeitherAListNorAWatch() throws Exception {
        Semaphore pushes = new Semaphore(0);
        ((Pushes) client.source()).watch(pushes::release);
        String huge = deployment("one", 1, 1, "1")
                .replace("'spec': {'replicas'", "'note': '" + "x".repeat(21_000_000) + "', 'spec': {'replicas'");
        api.routes.put(
                LIST,
                request -> latin1("{'metadata': {}, 'items': [" + huge + "," + deployment("café", 1, 1, "1") + "]}"));
        CompletableFuture<Boolean> listed = new CompletableFuture<>();
        AtomicInteger watches = new AtomicInteger();
        api.routes.put(
                "WATCH " + DEPLOYMENTS,
                request -> listed.join() && watches.incrementAndGet() == 1
                        ? latin1("{'type': 'ADDED', 'object': " + deployment("né", 1, 1, "1") + "}\n")
                        : json(403, "{}"));

        assertThat(client.read().serving()).extracting(ServingJob::name).containsExactly("one", "caf\uFFFD");
        listed.complete(true);
        pushes.acquire();
        assertThat(client.read().serving()).extracting(ServingJob::name).containsExactly("one", "caf\uFFFD", "n\uFFFD");
    }

    private static MockResponse latin1(String json) {
        return new MockResponse.Builder()
                .body(new Buffer().writeString(json.replace('\'', '"'), StandardCharsets.ISO_8859_1))
                .build();
    }

    @Test
    void aShortfallKeepsTheTimeAtWhichItWasFirstSeen() throws Exception {
        assertThat(client.job("a/one").belowDesiredSince()).isNull();
        api.routes.put(LIST, request -> list("", deployment("one", 3, 2, "1")));
        client.read();
        sources.clock.advance(Duration.ofMinutes(5));
        api.routes.put(LIST, request -> list("", deployment("one", 3, 0, "1")));

        assertThat(client.job("a/one"))
                .extracting(ServingJob::health, ServingJob::belowDesiredSince)
                .containsExactly(ServingHealth.NOT_READY, TestSources.START);
    }

    @Test
    void aWriteCarriesTheUidAndAServerErrorLeavesItsOutcomeOpen() throws Exception {
        ServingJob job = client.job("a/one");
        api.routes.put("GET " + ONE, request -> json(200, deployment("one", 3, 3, "1")));
        api.routes.put("PATCH " + ONE, request -> json(504, "{'message': 'timeout'}"));

        assertThatThrownBy(() -> client.send(new ServingActions.Scale(4), job)).isInstanceOf(UnknownOutcome.class);
        assertThat(api.requests)
                .filteredOn(request -> request.getMethod().equals("PATCH"))
                .extracting(request -> request.getBody().utf8().replace('"', '\''))
                .containsExactly(
                        "[{'op':'test','path':'/metadata/uid','value':'u-one'},{'op':'add','path':'/spec/replicas','value':4}]");
        assertThat(client.check(new ServingActions.Scale(4), job, TestSources.START)
                        .outcome())
                .isEqualTo(Outcome.FAILED);
        assertFails(
                SourceState.ERROR,
                "serving.split.sum",
                () -> client.send(new ServingActions.Split(List.of(new Share("v1", 90))), job));
    }

    @Test
    void aRefusalJustAfterAnOutageIsNotTakenForBadCredentials() {
        api.routes.put(
                "GET /version",
                request -> new MockResponse.Builder()
                        .onResponseStart(mockwebserver3.SocketEffect.ShutdownConnection.INSTANCE)
                        .build());
        assertFails(SourceState.UNREACHABLE, "source.dropped", client::read);
        api.routes.put("GET /version", request -> json(401, "{}"));

        assertFails(SourceState.ERROR, "kubernetes.starting", client::read);
        sources.clock.advance(Duration.ofMinutes(3));
        assertFails(SourceState.UNAUTHORIZED, "kubernetes.noCredentials", client::read);
    }

    @Test
    void theFirstRowsAreThoseWhosePartsHaveAllCome() throws Exception {
        CompletableFuture<Report> early = new CompletableFuture<>();
        ((FirstRows) client.source()).offerFirstRows(early::complete);
        api.routes.put(
                LIST,
                request -> list(
                        "",
                        deployment("one", 1, 1, "1"),
                        deployment("three", 1, 1, "1"),
                        deployment("two", 1, 1, "1")));
        AtomicInteger pages = new AtomicInteger();
        api.routes.put(
                "GET /api/v1/pods",
                request -> early.isDone()
                        ? list("")
                        : list(
                                "'continue': '" + pages.incrementAndGet() + "'",
                                "{'metadata': {'namespace': 'a', 'name': 'three-0'}}"));

        assertThat(client.read().serving()).hasSize(3);
        assertThat(early.getNow(null).serving()).extracting(ServingJob::name).containsExactly("one");
    }

    @Test
    void aFirstListThatFailsHalfWayLeavesNoRows() throws Exception {
        api.routes.put(
                LIST,
                request -> request.getUrl().queryParameter("continue") == null
                        ? list("'continue': 'more'", deployment("one", 1, 1, "1"))
                        : json(500, "{}"));

        assertThat(client.read().serving()).isEmpty();
    }

    @Test
    void noRowComesEarlyFromANamespaceWhoseServicesAreStillBeingListed() throws Exception {
        List<Report> early = new CopyOnWriteArrayList<>();
        ((FirstRows) client.source()).offerFirstRows(early::add);
        AtomicInteger pages = new AtomicInteger();
        api.routes.put(
                "GET /api/v1/services",
                request -> pages.incrementAndGet() > 150
                        ? list("")
                        : list("'continue': '" + pages + "'", "{'metadata': {'namespace': 'a', 'name': 'zebra'}}"));

        assertThat(client.read().serving()).hasSize(1);
        assertThat(early).isEmpty();
    }
}
