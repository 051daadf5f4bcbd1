package dev.pcmconsole.services.faults;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Passes HTTP requests on with the server's own token. */
final class HttpGate extends Gate {
    private static final byte[] MORE = "{},".repeat(5000).getBytes(StandardCharsets.UTF_8);

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final OkHttpClient client =
            new OkHttpClient.Builder().readTimeout(Duration.ZERO).build();
    private final String upstream;
    private final String upstreamToken;

    /** It may answer a request in the server's place. */
    volatile StandIn standIn = exchange -> false;

    interface StandIn {
        boolean answers(HttpExchange exchange) throws IOException;
    }

    HttpGate(String upstream, String upstreamToken) throws IOException {
        this.upstream = upstream;
        this.upstreamToken = upstreamToken;
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    @Override
    int port() {
        return server.getAddress().getPort();
    }

    @Override
    void close() {
        client.dispatcher().cancelAll();
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String slurmToken = exchange.getRequestHeaders().getFirst("X-SLURM-USER-TOKEN");
        int refusal = judge(
                slurmToken != null ? slurmToken : exchange.getRequestHeaders().getFirst("Authorization"));
        if (refusal != 0) {
            if (refusal == 429) {
                exchange.getResponseHeaders().add("Retry-After", String.valueOf(RETRY_AFTER_SECONDS));
            }
            exchange.sendResponseHeaders(refusal, -1);
        } else if (fault == Fault.ENDLESS_BODY) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"more\":[".getBytes(StandardCharsets.UTF_8));
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write(MORE);
            }
        } else if (!standIn.answers(exchange)) {
            forward(exchange, slurmToken != null);
        }
        exchange.close();
    }

    private void forward(HttpExchange exchange, boolean slurm) throws IOException {
        Request.Builder request = new Request.Builder().url(upstream + exchange.getRequestURI());
        if (slurm) {
            request.header("X-SLURM-USER-TOKEN", upstreamToken)
                    .header("X-SLURM-USER-NAME", exchange.getRequestHeaders().getFirst("X-SLURM-USER-NAME"));
        } else {
            request.header("Authorization", "Bearer " + upstreamToken);
        }
        if (exchange.getRequestMethod().equals("POST")) {
            request.post(
                    RequestBody.create(exchange.getRequestBody().readAllBytes(), MediaType.get("application/json")));
        }
        try (Response reply = client.newCall(request.build()).execute()) {
            exchange.sendResponseHeaders(reply.code(), 0);
            InputStream body = reply.body().byteStream();
            byte[] piece = new byte[8192];
            for (int size = body.read(piece); size > 0; size = body.read(piece)) {
                exchange.getResponseBody().write(piece, 0, size);
                exchange.getResponseBody().flush();
            }
        }
    }
}
