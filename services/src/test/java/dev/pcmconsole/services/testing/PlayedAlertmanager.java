package dev.pcmconsole.services.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;

/** Answers each route of Alertmanager's API as a test says, and keeps the requests. An unknown route gets 404. */
public final class PlayedAlertmanager implements AutoCloseable {
    public final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
    private final Map<String, MockResponse> answers = new ConcurrentHashMap<>();
    private final MockWebServer server = MockServers.create();

    public PlayedAlertmanager() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                requests.add(request);
                return answers.getOrDefault(
                        route(request), new MockResponse.Builder().code(404).build());
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
        answer("GET alerts", 200, "[]");
        answer("GET silences", 200, "[]");
    }

    public HttpUrl url() {
        return TestSources.loopback("http", server.getPort());
    }

    /** The route is written as {@code GET alerts}, and the body with single quotes. */
    public void answer(String route, int status, String body) {
        answers.put(
                route,
                new MockResponse.Builder()
                        .code(status)
                        .body(body.replace('\'', '"'))
                        .build());
    }

    public List<RecordedRequest> requests(String route) {
        return requests.stream().filter(request -> route(request).equals(route)).toList();
    }

    @Override
    public void close() {
        server.close();
    }

    private static String route(RecordedRequest request) {
        return request.getMethod() + " " + request.getUrl().encodedPath().replaceFirst("^/api/v2/", "");
    }
}
