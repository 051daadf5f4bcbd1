package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.app.Main;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Reads a Slurm whose job list is the demo's records, repeated and padded: with {@code get tasks} in a small heap, and in
 * turns with a bare pass over the reply's tokens in another such heap.
 */
final class LargeSlurmReply {
    private static final int JOBS = 30_000;
    private static final int RECORD_BYTES = 6_700;
    private static final int TURNS = 5;
    private static final List<String> SMALL_HEAP = List.of("-Xmx192m");
    private static final ObjectMapper JSON = new ObjectMapper();

    private LargeSlurmReply() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, Clock.systemUTC())) {
                demo.writeConfig(folder.resolve("demo.yaml"));
                Matcher url = Pattern.compile("name: ridgeway-campus\\s+type: slurm\\s+url: '(.*)'")
                        .matcher(Files.readString(folder.resolve("demo.yaml")));
                assertThat(url.find()).isTrue();
                AtomicReference<byte[]> jobs = new AtomicReference<>();
                HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
                server.createContext("/", exchange -> relay(exchange, url.group(1), jobs));
                server.start();
                Path config = Files.writeString(folder.resolve("config.yaml"), """
                        connections:
                          - {name: big, type: slurm, url: "http://127.0.0.1:%d", timeout: 2m, user: ops, token: {file: demo.yaml.ridgeway-campus.token}}
                        """.formatted(
                                server.getAddress().getPort()));

                long began = System.nanoTime();
                Process get = Jvm.of(SMALL_HEAP, Main.class, "--config=" + config, "get", "tasks", "-o", "csv")
                        .start();
                long rows = get.inputReader(UTF_8).lines().count() - 1;
                assertThat(get.waitFor()).isZero();
                assertThat(rows).isEqualTo(JOBS);
                double seconds = (System.nanoTime() - began) / 1e9;
                Process turns =
                        Jvm.of(SMALL_HEAP, Turns.class, config.toString()).start();
                List<double[]> pairs = turns.inputReader(UTF_8)
                        .lines()
                        .map(line -> Stream.of(line.split(" "))
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .toList();
                assertThat(turns.waitFor()).isZero();
                Readings ratio = Readings.of("times", pairs, pair -> pair[0] / pair[1]);
                Bench.row(
                        text(
                                "Reading %,d Slurm jobs (a %.0f MB reply) in a 192 MB heap, against a bare Jackson pass",
                                rows, jobs.get().length / 1e6),
                        ratio,
                        text(
                                "%s of CPU against %s; %.1f s from launch to the last CSV row",
                                Readings.of("s", pairs, pair -> pair[0]).medianText(),
                                Readings.of("s", pairs, pair -> pair[1]).medianText(),
                                seconds),
                        "2 times",
                        ratio.median() <= 2);
            }
        });
    }

    /** Prints the thread's CPU seconds for a source's first round and for a bare pass, both over the same HTTP server. */
    static final class Turns {
        private Turns() {}

        public static void main(String[] arguments) throws Exception {
            Path config = Path.of(arguments[0]);
            Connection slurm = new ConfigParser(SourceTypes.ALL, UserFolders.of("Linux", config.getParent(), Map.of()))
                    .read(config)
                    .connections()
                    .get(0);
            SourceOpener opener = new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD);
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            for (int turn = 0; turn < TURNS; turn++) {
                long began = threads.getCurrentThreadCpuTime();
                try (SourceOpener.Opened opened = opener.open(slurm)) {
                    assertThat(opened.source().read().tasks()).hasSize(JOBS);
                }
                long read = threads.getCurrentThreadCpuTime();
                assertThat(tokens(slurm.endpoint() + "jobs")).isGreaterThan(100L * JOBS);
                System.out.println((read - began) / 1e9 + " " + (threads.getCurrentThreadCpuTime() - read) / 1e9);
            }
            System.exit(0);
        }

        private static long tokens(String url) throws IOException {
            long count = 0;
            try (Response reply = new OkHttpClient()
                            .newCall(new Request.Builder().url(url).build())
                            .execute();
                    JsonParser parser =
                            new JsonFactory().createParser(reply.body().byteStream())) {
                while (parser.nextToken() != null) {
                    count++;
                }
            }
            return count;
        }
    }

    private static void relay(HttpExchange exchange, String demo, AtomicReference<byte[]> jobs) throws IOException {
        boolean wantsJobs = exchange.getRequestURI().getPath().endsWith("/jobs");
        try (exchange) {
            int status = 200;
            byte[] body = wantsJobs ? jobs.get() : null;
            if (body == null) {
                Request request = new Request.Builder()
                        .url(demo + exchange.getRequestURI())
                        .header("X-SLURM-USER-NAME", "ops")
                        .header(
                                "X-SLURM-USER-TOKEN",
                                exchange.getRequestHeaders().getFirst("X-SLURM-USER-TOKEN"))
                        .build();
                try (Response reply = new OkHttpClient().newCall(request).execute()) {
                    status = reply.code();
                    body = reply.body().bytes();
                }
                if (wantsJobs) {
                    body = repeated(body);
                    jobs.set(body);
                }
            }
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            new ByteArrayInputStream(body).transferTo(exchange.getResponseBody());
        }
    }

    private static byte[] repeated(byte[] reply) throws IOException {
        List<String> records = JSON.readTree(reply)
                .path("jobs")
                .valueStream()
                .map(LargeSlurmReply::padded)
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream(JOBS * (RECORD_BYTES + 200));
        for (int id = 1; id <= JOBS; id++) {
            out.write(((id == 1 ? "{\"jobs\":[" : ",") + "{\"job_id\":" + id + "," + records.get(id % records.size()))
                    .getBytes(UTF_8));
        }
        out.write("],\"errors\":[]}".getBytes(UTF_8));
        return out.toByteArray();
    }

    /** Without its id and opening brace, and as long as a real server's record, which has many more fields. */
    private static String padded(JsonNode job) {
        String own = ((ObjectNode) job).without("job_id").toString();
        StringBuilder record = new StringBuilder(own.substring(1, own.length() - 1));
        for (int field = 0; record.length() + 2 < RECORD_BYTES; field++) {
            record.append(",\"other_field_%1$d\":{\"set\":true,\"infinite\":false,\"number\":%1$d}".formatted(field));
        }
        return record.append('}').toString();
    }
}
