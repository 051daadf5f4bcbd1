package dev.pcmconsole.services.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.services.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * Debian's {@code prometheus-alertmanager} on loopback, in no cluster. It notifies a receiver here at once, and an alert named
 * {@code Outage} inhibits the others of its {@code zone}.
 */
public final class RealAlertmanager implements AutoCloseable {
    private static final String CONFIG = """
            route: {receiver: pager, group_by: ['...'], group_wait: 0s, group_interval: 1s}
            receivers: [{name: pager, webhook_configs: [{url: 'http://127.0.0.1:%d/'}]}]
            inhibit_rules: [{source_matchers: [alertname=Outage], target_matchers: ['zone=~".+"'], equal: [zone]}]
            """;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final OkHttpClient client = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .readTimeout(PATIENCE)
            .build();
    private final List<JsonNode> pages = new CopyOnWriteArrayList<>();
    private final Path folder;
    private final String path;
    private final HttpServer receiver;
    private final String address;
    private Process process;

    private RealAlertmanager(Path folder, String path) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.path = path;
        try (Socket free = RawServer.refusing()) {
            address = "127.0.0.1:" + free.getLocalPort();
            receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        }
        receiver.createContext("/", exchange -> {
            Json.MAPPER.readTree(exchange.getRequestBody()).path("alerts").forEach(pages::add);
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        receiver.start();
        Files.writeString(
                folder.resolve("alertmanager.yaml"),
                CONFIG.formatted(receiver.getAddress().getPort()));
    }

    /** Returns once it is ready. Its files go into the folder, which is made if need be. */
    public static RealAlertmanager start(Path folder) throws IOException {
        return start(folder, "");
    }

    /** With its whole API under a path, such as {@code /am}. */
    public static RealAlertmanager start(Path folder, String path) throws IOException {
        RealAlertmanager server = new RealAlertmanager(folder, path);
        try {
            server.resume();
            return server;
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    public String url() {
        return "http://" + address + path;
    }

    /** An orderly stop, which keeps the silences and forgets the alerts. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** Starts it again on the same port. */
    public void resume() throws IOException {
        Path log = folder.resolve("alertmanager.log");
        process = new ProcessBuilder(
                        "prometheus-alertmanager",
                        "--config.file=" + folder.resolve("alertmanager.yaml"),
                        "--storage.path=" + folder.resolve("data"),
                        "--cluster.listen-address=",
                        "--web.external-url=" + url(),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(PATIENCE)
                    .failFast(() -> !process.isAlive())
                    .ignoreExceptions()
                    .until(() -> alerts() != null);
        } catch (RuntimeException e) {
            throw new IOException("Alertmanager did not start: " + Files.readString(log), e);
        }
    }

    /** Sends an alert that has fired for ten minutes, as Prometheus would. */
    public void fire(Map<String, String> labels, Map<String, String> annotations) {
        send(labels, annotations, Instant.now().plusSeconds(600));
    }

    public void resolve(Map<String, String> labels) {
        send(labels, Map.of(), Instant.now().minusSeconds(1));
    }

    /** Silences whatever has these labels, for an hour, and returns the silence's id. */
    public String silence(Map<String, String> labels, String by, String comment) {
        List<?> matchers = labels.entrySet().stream()
                .map(label -> Map.of("name", label.getKey(), "value", label.getValue(), "isRegex", false))
                .toList();
        Instant now = Instant.now();
        return post(
                        "silences",
                        Map.of(
                                "matchers", matchers,
                                "startsAt", now.toString(),
                                "endsAt", now.plusSeconds(3600).toString(),
                                "createdBy", by,
                                "comment", comment))
                .path("silenceID")
                .asText();
    }

    public void expire(String silenceId) {
        call("DELETE", "silence/" + silenceId, null);
    }

    public List<JsonNode> alerts() {
        return call("GET", "alerts", null).valueStream().toList();
    }

    /** Those that have this label. */
    public List<JsonNode> alerts(String label, String value) {
        return alerts().stream()
                .filter(alert -> alert.path("labels").path(label).asText().equals(value))
                .toList();
    }

    /** Those in force. */
    public List<JsonNode> silences() {
        return call("GET", "silences", null)
                .valueStream()
                .filter(silence -> silence.at("/status/state").asText().equals("active"))
                .toList();
    }

    /** Each alert that its receiver was told of, with a {@code status} of {@code firing} or {@code resolved}. */
    public List<JsonNode> pages() {
        return List.copyOf(pages);
    }

    /** Posts any value as JSON to a route below {@code api/v2}. */
    public JsonNode post(String route, Object body) {
        return call(
                "POST",
                route,
                RequestBody.create(Json.MAPPER.valueToTree(body).toString(), MediaType.get("application/json")));
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
        receiver.stop(0);
    }

    private void send(Map<String, String> labels, Map<String, String> annotations, Instant end) {
        post(
                "alerts",
                List.of(Map.of(
                        "labels",
                        labels,
                        "annotations",
                        annotations,
                        "startsAt",
                        Instant.now().minusSeconds(600).toString(),
                        "endsAt",
                        end.toString())));
    }

    private JsonNode call(String method, String route, RequestBody body) {
        Request request = new Request.Builder()
                .url(url() + "/api/v2/" + route)
                .method(method, body)
                .build();
        try (Response response = client.newCall(request).execute()) {
            String text = response.body().string();
            if (!response.isSuccessful()) {
                throw new IOException(method + " " + route + ": " + response.code() + " " + text);
            }
            return Json.MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
