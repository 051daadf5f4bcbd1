package dev.pcmconsole.services.tensorfusion;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server that answers from a map of paths, and with a plain 404 to anything else. */
abstract class HypervisorFixture {
    @RegisterExtension
    final TestSources sources = new TestSources();

    final MockWebServer server = MockServers.create();
    final Map<String, MockResponse> replies = new ConcurrentHashMap<>();
    final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();

    @BeforeEach
    void start() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                requests.add(request);
                return replies.getOrDefault(request.getUrl().encodedPath(), reply(404, "404 page not found"));
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    HttpUrl url() {
        return TestSources.loopback("http", server.getPort());
    }

    Source direct() {
        return sources.open(Connection.to("shares", new TensorFusionType(), url()));
    }

    Source withGreptime() {
        return sources.open(Connection.to("shares", new TensorFusionType(), url())
                .token(TestSources.TOKEN_REF)
                .texts(Map.of("greptimeUrl", url().toString(), "greptimeUser", "ops")));
    }

    /** This server plays the API server. */
    Source throughKubernetes() {
        Connection connection = Connection.to("shares", new TensorFusionType(), null)
                .texts(Map.of("kubernetes", "lab"))
                .build();
        Http http = sources.open(Connection.to("lab", new TensorFusionType(), url()), ReplyLimits.STANDARD)
                .context()
                .http();
        KubernetesReads api = new KubernetesReads() {
            @Override
            public boolean secretChanged() {
                return false;
            }

            @Override
            public <T> T get(String path, Map<String, String> query, Http.Reader<T> reader) throws SourceException {
                return http.read(
                        new Request.Builder().url(http.url(path).build()).build(), reader);
            }

            @Override
            public List<String> namespaces() {
                return List.of();
            }
        };
        return new TensorFusionSource("shares", new ClusterFinder(connection, name -> api), null, sources.clock);
    }

    /** Lists a hypervisor pod for each node, on port 8123. */
    void pods(String... nodes) {
        serve(
                "/api/v1/namespaces/tensor-fusion-sys/pods",
                Arrays.stream(nodes)
                        .map(
                                "{'metadata':{'name':'hv-%1$s'},'spec':{'nodeName':'%1$s','containers':[{'env':[{'name':'HYPERVISOR_PORT','value':'8123'}]}]}}"
                                        ::formatted)
                        .collect(Collectors.joining(",", "{'items':[", "]}")));
    }

    static String proxy(String node) {
        return "/api/v1/namespaces/tensor-fusion-sys/pods/hv-" + node + ":8123/proxy";
    }

    /** JSON with single quotes. */
    void serve(String path, String json) {
        replies.put(path, reply(200, json.replace('\'', '"')));
    }

    static MockResponse reply(int status, String body) {
        return new MockResponse.Builder().code(status).body(body).build();
    }
}
