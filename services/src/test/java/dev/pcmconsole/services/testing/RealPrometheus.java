package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The {@code prometheus} on the PATH, on loopback, scraping a page in DCGM's format every second. The target
 * has pod labels of its own, as in Kubernetes, so Prometheus renames those of the page.
 */
public final class RealPrometheus implements AutoCloseable {
    public static final String NODE = "rack4-gpu1";

    /** Held by {@code vision/trainer-0}, at first with a load of 80. */
    public static final int BUSY_CARD = 0;

    public static final int FREE_CARD = 1;

    /** Split into 3g at 80 percent, held by {@code speech/asr-0}, and 1g at 0. */
    public static final int MIG_CARD = 2;

    /** Reports only sentinels. */
    public static final int BROKEN_CARD = 3;

    private static final String CONFIG = """
            global: {scrape_interval: 1s, scrape_timeout: 1s}
            scrape_configs:
              - job_name: gpus
                static_configs:
                  - targets: ['127.0.0.1:%d']
                    labels: {cluster: lab, namespace: monitoring, pod: collector-5f6d, container: collector}
            """;

    private static final String POD = """
              - job_name: %2$s
                metrics_path: /%2$s
                static_configs:
                  - targets: ['127.0.0.1:%1$d']
                    labels: {namespace: serving, pod: %2$s}
            """;

    private final Map<Integer, Double> loads = new ConcurrentHashMap<>(Map.of(BUSY_CARD, 80.0, FREE_CARD, 0.0));
    private final HttpServer exporter;
    private final Process process;
    private final String url;
    private volatile String busyPod = "trainer-0";
    private volatile boolean failing;

    private RealPrometheus(Path folder, Supplier<String> more, Map<String, Supplier<String>> pods) throws IOException {
        try (Socket free = RawServer.refusing()) {
            url = "http://127.0.0.1:" + free.getLocalPort();
            exporter = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        }
        exporter.createContext("/metrics", exchange -> serve(exchange, failing ? "" : page() + more.get()));
        pods.forEach((pod, page) -> exporter.createContext("/" + pod, exchange -> serve(exchange, page.get())));
        int port = exporter.getAddress().getPort();
        exporter.start();
        try {
            Path config = Files.writeString(
                    folder.resolve("prometheus.yaml"),
                    CONFIG.formatted(port)
                            + pods.keySet().stream()
                                    .map(pod -> POD.formatted(port, pod))
                                    .collect(Collectors.joining()));
            process = new ProcessBuilder(
                            "prometheus",
                            "--config.file=" + config,
                            "--storage.tsdb.path=" + folder.resolve("prometheus-data"),
                            "--web.listen-address=" + URI.create(url).getAuthority())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("prometheus.log").toFile())
                    .start();
        } catch (IOException e) {
            exporter.stop(0);
            throw e;
        }
    }

    /** Returns once the first scrape can be queried. The server's files go into the folder. */
    public static RealPrometheus start(Path folder) throws IOException {
        return start(folder, () -> "");
    }

    /** With more lines on the page. */
    public static RealPrometheus start(Path folder, Supplier<String> more) throws IOException {
        return scraping(new RealPrometheus(folder, more, Map.of()), folder);
    }

    /** With a target for each of these pods of the namespace {@code serving}. An empty page fails its scrape. */
    public static RealPrometheus start(Path folder, Map<String, Supplier<String>> pods) throws IOException {
        return scraping(new RealPrometheus(folder, () -> "", pods), folder);
    }

    private static RealPrometheus scraping(RealPrometheus server, Path folder) throws IOException {
        try {
            await().atMost(Duration.ofSeconds(90))
                    .failFast(() -> !server.process.isAlive())
                    .ignoreExceptions()
                    .until(server::hasScraped);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw new IOException("Prometheus did not start: " + Files.readString(folder.resolve("prometheus.log")), e);
        }
    }

    /** The key of a card's row. */
    public static String key(int card) {
        return "7e57ca4d-0000-4000-8000-00000000000" + card;
    }

    public String url() {
        return url;
    }

    /** Of {@link #BUSY_CARD} or {@link #FREE_CARD}. */
    public void setLoad(int card, double percent) {
        loads.put(card, percent);
    }

    /** Hands {@link #BUSY_CARD} to another pod, or with an empty name to none. */
    public void setPod(String pod) {
        busyPod = pod;
    }

    public void failScrapes(boolean fail) {
        failing = fail;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        exporter.stop(0);
    }

    private boolean hasScraped() throws IOException {
        try (InputStream reply = URI.create(url + "/api/v1/query?query=DCGM_FI_DEV_GPU_TEMP")
                .toURL()
                .openStream()) {
            return new String(reply.readAllBytes(), UTF_8).contains(NODE);
        }
    }

    private static void serve(HttpExchange exchange, String text) throws IOException {
        byte[] page = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
        exchange.sendResponseHeaders(text.isEmpty() ? 500 : 200, page.length);
        try (OutputStream body = exchange.getResponseBody()) {
            body.write(page);
        }
    }

    private String page() {
        String pod = busyPod;
        String large = ",GPU_I_ID=\"2\",GPU_I_PROFILE=\"3g.40gb\"" + owner("speech", "asr-0");
        String small = ",GPU_I_ID=\"11\",GPU_I_PROFILE=\"1g.10gb\"";
        return card(
                        BUSY_CARD,
                        pod.isEmpty() ? "" : owner("vision", pod),
                        loads.get(BUSY_CARD),
                        0.5,
                        30_000,
                        50_000,
                        66,
                        310.5)
                + card(FREE_CARD, "", loads.get(FREE_CARD), 0, 0, 80_000, 31, 52)
                + card(MIG_CARD, large, 0, 0.8, 16_000, 24_000, 58, 200)
                + card(MIG_CARD, small, 0, 0, 100, 9_900, 58, 200)
                + card(
                        BROKEN_CARD,
                        "",
                        Long.MAX_VALUE - 13,
                        1L << 47,
                        2_147_483_634,
                        2_147_483_634,
                        2_147_483_632,
                        1L << 47);
    }

    private static String owner(String namespace, String pod) {
        return ",namespace=\"%s\",pod=\"%s\",container=\"work\"".formatted(namespace, pod);
    }

    private static String card(int index, String moreLabels, Number... values) {
        List<String> metrics = List.of(
                "DEV_GPU_UTIL",
                "PROF_GR_ENGINE_ACTIVE",
                "DEV_FB_USED",
                "DEV_FB_FREE",
                "DEV_GPU_TEMP",
                "DEV_POWER_USAGE");
        return IntStream.range(0, metrics.size())
                .mapToObj(i -> "DCGM_FI_%s{gpu=\"%s\",UUID=\"GPU-%s\",modelName=\"NVIDIA H800\",Hostname=\"%s\"%s} %s\n"
                        .formatted(metrics.get(i), index, key(index), NODE, moreLabels, values[i]))
                .collect(Collectors.joining());
    }
}
