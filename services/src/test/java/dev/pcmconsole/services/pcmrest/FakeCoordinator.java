package dev.pcmconsole.services.pcmrest;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server that answers what a test stores, and has no other route. */
abstract class FakeCoordinator {
    @RegisterExtension
    final TestSources sources = new TestSources();

    final MockWebServer server = MockServers.create();
    final Map<Route, Function<HttpUrl, MockResponse>> answers = new ConcurrentHashMap<>();
    final List<Route> calls = new CopyOnWriteArrayList<>();

    @BeforeEach
    void start() throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                Route route = Stream.of(Route.values())
                        .filter(known -> request.getUrl().encodedPath().startsWith("/pcm/v1/" + known.path))
                        .findFirst()
                        .orElseThrow();
                calls.add(route);
                return answers.getOrDefault(route, url -> reply(404, "404 page not found"))
                        .apply(request.getUrl());
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    ConnectionBuilder connection() {
        return Connection.to("rest", new PcmRestType(), TestSources.loopback("http", server.getPort()));
    }

    void answer(Route route, String data) {
        answers.put(route, url -> data(data));
    }

    /** Single quotes stand for double ones. */
    static MockResponse reply(int status, String body) {
        return new MockResponse.Builder()
                .code(status)
                .body(body.replace('\'', '"'))
                .build();
    }

    static MockResponse data(String data) {
        return reply(200, "{'code':200,'data':" + data + "}");
    }
}
