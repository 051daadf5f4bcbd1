package dev.pcmconsole.services.slurm;

import dev.pcmconsole.services.testing.MockServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.Buffer;

/** Passes requests on to a real slurmrestd, so that a test can list the writes, and act just before one arrives. */
final class Relay extends Dispatcher implements AutoCloseable {
    final List<String> writes = new CopyOnWriteArrayList<>();

    private final MockWebServer server = MockServers.create();
    private final OkHttpClient client = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .retryOnConnectionFailure(false)
            .readTimeout(Duration.ofMinutes(1))
            .build();
    private final String slurmrestd;
    private volatile Runnable beforeWrite = () -> {};

    Relay(String slurmrestd) {
        this.slurmrestd = slurmrestd;
        server.setDispatcher(this);
        try {
            server.start(InetAddress.getLoopbackAddress(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    HttpUrl url() {
        return server.url("/");
    }

    void beforeWrite(Runnable step) {
        beforeWrite = step;
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        if (!request.getMethod().equals("GET")) {
            writes.add(request.getMethod() + " " + request.getTarget());
            beforeWrite.run();
        }
        Request onward = new Request.Builder()
                .url(slurmrestd + request.getTarget())
                .headers(request.getHeaders())
                .header("Connection", "close")
                .method(
                        request.getMethod(),
                        request.getBodySize() == 0 ? null : RequestBody.create(request.getBody(), null))
                .build();
        try (Response reply = client.newCall(onward).execute()) {
            return new MockResponse.Builder()
                    .code(reply.code())
                    .addHeader("Content-Type", reply.header("Content-Type", "text/plain"))
                    .body(new Buffer().write(reply.body().bytes()))
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
