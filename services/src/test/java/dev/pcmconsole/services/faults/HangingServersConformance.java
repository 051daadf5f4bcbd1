package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two hundred metrics servers with one card each, of which every fourth hangs. */
class HangingServersConformance {
    private static final int SERVERS = 200;

    private final Set<Integer> hanging = ConcurrentHashMap.newKeySet();
    private final AtomicInteger held = new AtomicInteger();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void theOthersStayFresh(@TempDir Path folder) throws Exception {
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), SERVERS);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
        // With this timeout, a source that had to wait for a hanging one would not be read during the test.
        String yaml = IntStream.range(0, SERVERS)
                .mapToObj(n ->
                        "- {name: m%d, type: prometheus, url: 'http://127.0.0.1:%d/%1$d', refresh: 2s, timeout: 10m}"
                                .formatted(n, server.getAddress().getPort()))
                .collect(Collectors.joining("\n", "connections:\n", ""));
        PrometheusType type = new PrometheusType();
        try (ThreadScheduler scheduler = new ThreadScheduler();
                Engine engine = new Engine(
                        new ConfigParser(List.of(type), UserFolders.of("Linux", folder, Map.of()))
                                .parse(yaml, folder.resolve("config.yaml")),
                        new Appetite(Appetite.LIVE.kinds(), Set.of(), true),
                        new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD),
                        type,
                        scheduler)) {
            engine.start();
            awaitFresh(engine, SERVERS);

            IntStream.range(0, SERVERS / 4).forEach(n -> hanging.add(n * 4));
            await().atMost(Duration.ofMinutes(1)).until(() -> held.get() >= hanging.size());
            awaitFresh(engine, SERVERS - hanging.size());
            awaitFresh(engine, SERVERS - hanging.size());
            assertThat(held).as("one call to each hanging server").hasValue(hanging.size());
            assertThat(engine.fleet().gpus()).hasSize(SERVERS);

            released.complete(true);
            awaitFresh(engine, SERVERS);
        } finally {
            released.complete(true);
            server.stop(0);
            threads.shutdownNow();
        }
    }

    private static void awaitFresh(Engine engine, int cards) {
        Instant from = Instant.now();
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            Freshness freshness = Freshness.of(engine.fleet());
            assertThat(engine.fleet().gpus().stream()
                            .filter(card -> card.measured()
                                    && !freshness.isStale(card)
                                    && freshness.asOf(card).isAfter(from))
                            .count())
                    .isEqualTo(cards);
        });
    }

    private void serve(HttpExchange exchange) throws IOException {
        int number = Integer.parseInt(exchange.getRequestURI().getPath().split("/", -1)[1]);
        if (hanging.contains(number)) {
            held.incrementAndGet();
            released.join();
        }
        String asked = String.valueOf(exchange.getRequestURI().getQuery());
        String card =
                "{'metric': {'__name__': 'DCGM_FI_DEV_GPU_UTIL', 'UUID': 'GPU-%d', 'gpu': '0', 'Hostname': 'n%1$d'}, 'value': [%d, '%s']}"
                        .formatted(
                                number,
                                Instant.now().getEpochSecond(),
                                asked.contains("timestamp(") ? Instant.now().getEpochSecond() : 50);
        String data = asked.startsWith("match")
                ? "['DCGM_FI_DEV_GPU_UTIL']"
                : "{'resultType': 'vector', 'result': [" + (asked.contains("DCGM_FI_DEV_GPU_UTIL") ? card : "") + "]}";
        byte[] body = ("{'status': 'success', 'data': " + data + "}")
                .replace('\'', '"')
                .getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
