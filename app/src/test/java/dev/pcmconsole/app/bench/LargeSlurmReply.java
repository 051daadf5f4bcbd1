package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.app.Main;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Runs {@code get tasks} in a small heap, on a Slurm whose job list is the demo's records, repeated and padded. */
final class LargeSlurmReply {
    private static final int JOBS = 30_000;
    private static final int RECORD_BYTES = 6_700;
    private static final ObjectMapper JSON = new ObjectMapper();

    private LargeSlurmReply() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, Clock.systemUTC())) {
                demo.writeConfig(folder.resolve("demo.yaml"));
                Matcher url = Pattern.compile("name: ridgeway-campus\\s+type: slurm\\s+url: '(.*)'")
                        .matcher(Files.readString(folder.resolve("demo.yaml")));
                assertThat(url.find()).isTrue();
                AtomicLong sent = new AtomicLong();
                HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
                server.createContext("/", exchange -> relay(exchange, url.group(1), sent));
                server.start();
                Path config = Files.writeString(folder.resolve("config.yaml"), """
                        connections:
                          - {name: big, type: slurm, url: "http://127.0.0.1:%d", user: ops, token: {file: demo.yaml.ridgeway-campus.token}}
                        """.formatted(
                                server.getAddress().getPort()));

                long began = System.nanoTime();
                Process get = Jvm.of(List.of("-Xmx192m"), Main.class, "--config=" + config, "get", "tasks", "-o", "csv")
                        .start();
                long rows = get.inputReader(UTF_8).lines().count() - 1;
                assertThat(get.waitFor()).isZero();
                assertThat(rows).isEqualTo(JOBS);
                Bench.row(
                        text("Reading %,d Slurm jobs (a %.0f MB reply)", rows, sent.get() / 1e6),
                        Readings.of("s", (System.nanoTime() - began) / 1e9),
                        "From launch to the last CSV row, in a 192 MB heap");
            }
        });
    }

    private static void relay(HttpExchange exchange, String demo, AtomicLong sent) throws IOException {
        Request request = new Request.Builder()
                .url(demo + exchange.getRequestURI())
                .header("X-SLURM-USER-NAME", "ops")
                .header("X-SLURM-USER-TOKEN", exchange.getRequestHeaders().getFirst("X-SLURM-USER-TOKEN"))
                .build();
        try (exchange;
                Response reply = new OkHttpClient().newCall(request).execute()) {
            exchange.getResponseHeaders().add("Content-Type", reply.header("Content-Type", "text/plain"));
            exchange.sendResponseHeaders(reply.code(), 0);
            OutputStream out = exchange.getResponseBody();
            if (!exchange.getRequestURI().getPath().endsWith("/jobs")) {
                out.write(reply.body().bytes());
                return;
            }
            List<String> records = JSON.readTree(reply.body().bytes())
                    .path("jobs")
                    .valueStream()
                    .map(LargeSlurmReply::padded)
                    .toList();
            for (int id = 1; id <= JOBS; id++) {
                byte[] record = ((id == 1 ? "{\"jobs\":[" : ",") + "{\"job_id\":" + id + ","
                                + records.get(id % records.size()))
                        .getBytes(UTF_8);
                out.write(record);
                sent.addAndGet(record.length);
            }
            out.write("],\"errors\":[]}".getBytes(UTF_8));
        }
    }

    /** Without its id and opening brace, and as long as a real server's record, which has many more fields. */
    private static String padded(JsonNode job) {
        ObjectNode record = ((ObjectNode) job).without("job_id");
        for (int field = 0; record.toString().length() < RECORD_BYTES; field++) {
            record.putObject("other_field_" + field)
                    .put("set", true)
                    .put("infinite", false)
                    .put("number", field);
        }
        return record.toString().substring(1);
    }
}
