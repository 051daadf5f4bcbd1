package dev.pcmconsole.services.kubernetes;

import dev.pcmconsole.services.testing.MockServers;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/** An API server whose lists are empty and whose watches are forbidden, unless a test says otherwise. */
final class FakeApi extends Dispatcher implements AutoCloseable {
    static final String DEPLOYMENTS = "/apis/apps/v1/deployments";

    final MockWebServer server = MockServers.create();
    final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
    final Map<String, Function<RecordedRequest, MockResponse>> routes = new ConcurrentHashMap<>();

    FakeApi() throws IOException {
        server.setDispatcher(this);
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    /** Single quotes stand for double ones. */
    static MockResponse json(int status, String body) {
        return new MockResponse.Builder()
                .code(status)
                .body(body.replace('\'', '"'))
                .build();
    }

    static MockResponse list(String metadata, String... items) {
        return json(200, "{'metadata': {" + metadata + "}, 'items': [" + String.join(",", items) + "]}");
    }

    static String deployment(String name, int replicas, int available, String cpu) {
        return ("{'metadata': {'namespace': 'a', 'name': '%1$s', 'uid': 'u-%1$s', 'resourceVersion': '9', 'labels': {'servingName': '%1$s', 'servingVersion': 'v1', 'servingType': 'custom-serving'}},"
                        + " 'spec': {'replicas': %2$d, 'template': {'spec': {'containers': [{'name': 'c', 'resources': {'limits': {'cpu': '%4$s'}}}]}}}, 'status': {'availableReplicas': %3$d}}")
                .formatted(name, replicas, available, cpu);
    }

    String url(String scheme) {
        return scheme + "://127.0.0.1:" + server.getPort();
    }

    Path kubeconfig(Path folder, String user) throws IOException {
        return kubeconfig(folder, "{server: '" + url("http") + "'}", user);
    }

    static Path kubeconfig(Path folder, String cluster, String user) throws IOException {
        return Files.writeString(folder.resolve("kubeconfig"), """
current-context: one
contexts: [{name: one, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: %s}]
users: [{name: u, user: %s}]
""".formatted(cluster, user));
    }

    String lastAuthorization() {
        return requests.get(requests.size() - 1).getHeaders().get("Authorization");
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        requests.add(request);
        boolean watch = request.getUrl().queryParameter("watch") != null;
        String route =
                (watch ? "WATCH" : request.getMethod()) + " " + request.getUrl().encodedPath();
        return routes.getOrDefault(route, unrouted -> watch ? json(403, "{}") : list(""))
                .apply(request);
    }

    @Override
    public void close() {
        server.close();
    }
}
