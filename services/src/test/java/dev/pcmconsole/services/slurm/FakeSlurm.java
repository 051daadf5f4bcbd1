package dev.pcmconsole.services.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import okio.Buffer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A slurmrestd that serves what a test gives it, and a source that is connected to it. */
public final class FakeSlurm extends Dispatcher implements AfterEachCallback {
    static final Instant START = Instant.ofEpochSecond(1_800_000_000);

    private static final JsonMapper LOOSE_JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();

    final TestClock clock;
    final Map<String, String> headers = new HashMap<>();
    final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();

    private final MockWebServer server = MockServers.create();
    private final Map<String, MockResponse> routes = new ConcurrentHashMap<>();
    private volatile String root = "";
    private volatile int version = 38;
    private volatile Duration thinking = Duration.ZERO;
    private volatile Supplier<MockResponse> onWrite = () -> json(200, "{errors: []}");
    private final Map<String, String> texts = new HashMap<>(Map.of("user", "ops"));
    private String token = tokenUntil(START.plus(Duration.ofDays(1)));
    private SourceOpener.Opened opened;

    public FakeSlurm() {
        this(START);
    }

    public FakeSlurm(Instant now) {
        clock = new TestClock(now);
        answer("ping", 200, "{meta: {Slurm: {release: '22.05.1'}}, errors: [], pings: [{hostname: 'a', ping: 'UP'}]}");
        jobs().nodes().partitions();
    }

    static String tokenUntil(Instant expiry) {
        String claims = "{\"exp\":" + expiry.getEpochSecond() + "}";
        return "head." + Base64.getUrlEncoder().encodeToString(claims.getBytes(UTF_8)) + ".signature";
    }

    static String tokenOf(String user) {
        return "head." + Base64.getUrlEncoder().encodeToString(("{\"sun\":\"" + user + "\"}").getBytes(UTF_8))
                + ".signature";
    }

    static SourceOpener.Opened open(HttpUrl url, String user, String token, Clock clock) {
        return open(
                Connection.to("site", new SlurmType(), url).texts(user == null ? Map.of() : Map.of("user", user)),
                token,
                clock);
    }

    static SourceOpener.Opened open(ConnectionBuilder settings, String token, Clock clock) {
        Connection connection = settings.token(token == null ? null : new SecretRef.InEnvironment("TOKEN"))
                .build();
        return new SourceOpener(clock, token == null ? Map.of() : Map.of("TOKEN", token), ReplyLimits.STANDARD)
                .open(connection);
    }

    FakeSlurm version(int number) {
        version = number;
        return this;
    }

    FakeSlurm signedInAs(String name, String secret) {
        set("user", name);
        token = secret;
        return this;
    }

    /** Gives the connection a setting, or with null takes it away. */
    FakeSlurm set(String key, String value) {
        texts.compute(key, (name, old) -> value);
        return this;
    }

    void under(String prefix) {
        root = prefix;
    }

    /** Every answer takes this long, by the test's clock. */
    void thinkFor(Duration time) {
        thinking = time;
    }

    FakeSlurm jobs(String... records) {
        return list("jobs", records);
    }

    FakeSlurm nodes(String... records) {
        return list("nodes", records);
    }

    FakeSlurm partitions(String... records) {
        return list("partitions", records);
    }

    /** The body is JSON in which names need no quotes, and strings may have single ones. */
    FakeSlurm answer(String route, int status, String body) {
        return raw(route, status, tree(body).toString());
    }

    FakeSlurm raw(String route, int status, String body) {
        routes.put(route, response(status, body));
        return this;
    }

    /** A reply that is sent byte for byte. */
    public FakeSlurm bytes(String route, byte[] body) {
        routes.put(
                route,
                response(200, "{}").newBuilder().body(new Buffer().write(body)).build());
        return this;
    }

    /** What every write is answered with. The routes then change as {@code effect} says. */
    FakeSlurm onWrite(MockResponse response, Runnable effect) {
        onWrite = () -> {
            effect.run();
            return response;
        };
        return this;
    }

    List<RecordedRequest> writes() {
        return requests.stream()
                .filter(request -> !request.getMethod().equals("GET"))
                .toList();
    }

    static MockResponse json(int status, String looseBody) {
        return response(status, tree(looseBody).toString());
    }

    static JsonNode tree(String looseJson) {
        try {
            return LOOSE_JSON.readTree(looseJson);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        requests.add(request);
        if (!request.getMethod().equals("GET")) {
            return onWrite.get();
        }
        String path = request.getUrl().encodedPath();
        String base = root + "/slurm/v0.0." + version + "/";
        String route = path.replace(root + "/slurmdb/v0.0." + version + "/", base + "db/");
        MockResponse known = route.startsWith(base) ? routes.get(route.substring(base.length())) : null;
        if (known == null) {
            return response(404, "No such route.");
        }
        clock.advance(thinking);
        return known;
    }

    public Source source() {
        if (opened == null) {
            server.setDispatcher(this);
            try {
                server.start(InetAddress.getLoopbackAddress(), 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            opened = open(
                    Connection.to("site", new SlurmType(), server.url(root + "/"))
                            .texts(texts)
                            .headers(headers),
                    token,
                    clock);
        }
        return opened.source();
    }

    Report read() throws SourceException {
        return source().read();
    }

    SourceException failure() {
        SourceException failure = catchThrowableOfType(SourceException.class, this::read);
        assertThat(failure).as("the round's failure").isNotNull();
        return failure;
    }

    /** The task that a job with these fields becomes. */
    public Task task(String fields) throws SourceException {
        Report report = jobs("{job_id: 7, " + fields + "}").read();
        assertThat(report.problems()).isEmpty();
        return report.tasks().get(0);
    }

    /** The row that a node with these fields becomes. */
    Node node(String fields) throws SourceException {
        return nodes("{name: 'n1', " + fields + "}").read().nodes().get(0);
    }

    List<Fact> record(RowKind kind, String ref) throws SourceException {
        return ((FullRecords) source()).fullRecord(kind, new Origin("site", ref));
    }

    /** What was asked for since the last look, from the version's number on. */
    List<String> calls() {
        List<String> calls = requests.stream()
                .map(request -> request.getTarget().replaceFirst(".*/slurm/v0\\.0\\.", ""))
                .toList();
        requests.clear();
        return calls;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (opened != null) {
            opened.close();
            server.close();
        }
    }

    private FakeSlurm list(String name, String... records) {
        return answer(name, 200, "{errors: [], " + name + ": [" + String.join(",", records) + "]}");
    }

    static MockResponse response(int status, String body) {
        return new MockResponse.Builder()
                .code(status)
                .addHeader("Content-Type", body.startsWith("{") ? "application/json" : "text/plain")
                .body(body)
                .build();
    }
}
