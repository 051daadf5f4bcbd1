package dev.pcmconsole.services.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.MockServers;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.net.InetAddress;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.Request;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server on loopback, and a way to fetch JSON from it with a secret header. */
abstract class HttpFixture {
    @RegisterExtension
    final TestSources sources = new TestSources();

    final MockWebServer server = MockServers.create();

    @BeforeEach
    void start() throws IOException {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    static ConnectionBuilder to(String scheme, int port) {
        return Connection.to("test", new PrometheusType(), TestSources.loopback(scheme, port));
    }

    Http http(ConnectionBuilder connection, ReplyLimits limits) {
        return sources.open(connection, limits).context().http();
    }

    JsonNode fetch(ConnectionBuilder connection) throws SourceException {
        return fetch(http(connection, ReplyLimits.STANDARD));
    }

    static JsonNode fetch(Http http) throws SourceException {
        Request request = new Request.Builder()
                .url(http.url("data").build())
                .header("X-Token", TestSources.TOKEN)
                .build();
        return http.read(request, reply -> {
            if (!reply.successful()) {
                throw reply.unexpected();
            }
            return reply.tree();
        });
    }

    void answer(int status, String body) {
        server.enqueue(new MockResponse.Builder().code(status).body(body).build());
    }
}
