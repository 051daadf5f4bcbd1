package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import okhttp3.HttpUrl;

/**
 * Chooses a week in the Tasks view, in a small heap, on a slurmdbd with 200,000 jobs in it. The server is simulated. Its
 * records are as long, and it takes as long to begin a reply, as was measured of a real 22.05.
 */
final class WeekOfJobs {
    private static final int JOBS = 200_000;
    private static final long SPAN_SECONDS = 7 * 86_400 - 3600;
    private static final int JOB_BYTES = 3200;
    private static final int STEP_BYTES = 8600;
    private static final double MILLIS_FOR_A_JOB = 0.4;
    private static final double MILLIS_WITH_STEPS = 1;
    private static final String JOB = """
            {"job_id":%d,"name":"run-%d","user":"user%d","account":"lab%d","partition":"cpu","qos":"normal",\
            "nodes":"cn%d","working_directory":"/scratch/user%3$d","stdout_expanded":"/scratch/user%3$d/slurm-%1$d.out",\
            "state":{"current":["COMPLETED"]},"exit_code":{"status":["SUCCESS"],"return_code":0},\
            "time":{"submission":%d,"start":%d,"end":%d,"elapsed":3000,"limit":60},\
            "tres":{"allocated":[{"type":"cpu","name":"","count":8},{"type":"mem","name":"","count":4096}]},\
            """;
    private static final String STEP = """
            {"step":{"id":"batch"},"state":["COMPLETED"],"time":{"elapsed":3000,"total":{"seconds":9000}},\
            "tres":{"requested":{"total":[{"type":"mem","name":"","count":1000000000}]}},\
            """;
    private static final String REST_OF_JOB = padding(JOB_BYTES - JOB.length());
    private static final String WHOLE_STEP = STEP + padding(STEP_BYTES - STEP.length());

    private WeekOfJobs() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            if (arguments[0].startsWith("http")) {
                measure(folder, arguments[0]);
                return;
            }
            long newest = Instant.now().getEpochSecond();
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> answer(exchange, newest));
            server.setExecutor(Executors.newCachedThreadPool());
            server.start();
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            Bench.inOwnJvm(Jvm.of(List.of("-Xmx400m"), WeekOfJobs.class, url));
        });
    }

    private static void measure(Path folder, String url) throws Exception {
        try (TestConsole console =
                TestConsole.on(folder, "connections: [{name: big, type: slurm, url: \"" + url + "\"}]")) {
            console.show(ViewId.TASKS);
            ComboBox<?> period = (ComboBox<?>) console.find(".period", any -> true);
            TableView<?> table = (TableView<?>) console.find(".row-table", any -> true);
            long began = System.nanoTime();
            TestConsole.fx(
                    () -> period.getSelectionModel().select(period.getItems().indexOf("7d")));
            double first = secondsUntil(table, 1, began);
            double last = secondsUntil(table, JOBS, began);
            console.settle();
            assertThat(TestConsole.fx(() -> table.getItems().size())).isEqualTo(JOBS);
            System.gc();
            long held = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            Bench.row(
                    text("First rows of a week of %,d finished Slurm jobs, in a 400 MB heap", JOBS),
                    Readings.of("s", first),
                    text(
                            "All after %.0f s, of which the server waits %.0f s; %.0f MB held",
                            last, JOBS * MILLIS_FOR_A_JOB / 1e3, held / 1e6),
                    "2 s",
                    first <= 2);
        }
    }

    private static double secondsUntil(TableView<?> table, int rows, long began) {
        await().atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> TestConsole.fx(() -> table.getItems().size()) >= rows);
        return (System.nanoTime() - began) / 1e9;
    }

    private static void answer(HttpExchange exchange, long newest) throws IOException {
        HttpUrl url = HttpUrl.get("http://server" + exchange.getRequestURI());
        String noun = url.pathSegments().get(2);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        try (exchange;
                Writer out = new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8), 1 << 16)) {
            if (!url.encodedPath().matches("/slurmdb/.*/jobs")) {
                exchange.sendResponseHeaders(200, 0);
                String records = noun.equals("tres") ? "{\"type\":\"gres\",\"name\":\"gpu\"}" : "";
                out.write("{\"" + (noun.endsWith("s") ? noun : noun + "s") + "\":[" + records + "],\"errors\":[]}");
                return;
            }
            long from = Long.parseLong(url.queryParameter("start_time").substring(3));
            long to = Long.parseLong(url.queryParameter("end_time").substring(3));
            boolean steps = url.queryParameter("skip_steps") == null;
            IntToLongFunction end = id -> newest - (JOBS - id) * SPAN_SECONDS / JOBS;
            int[] ids = IntStream.rangeClosed(1, JOBS)
                    .filter(id -> end.applyAsLong(id) >= from && end.applyAsLong(id) <= to)
                    .toArray();
            LockSupport.parkNanos((long) (1e6 * ids.length * (steps ? MILLIS_WITH_STEPS : MILLIS_FOR_A_JOB)));
            exchange.sendResponseHeaders(200, 0);
            out.write("{\"jobs\":[");
            for (int id : ids) {
                long ended = end.applyAsLong(id);
                out.write(id == ids[0] ? "" : ",");
                out.write(text(JOB, id, id, id % 500, id % 50, id % 1000, ended - 3600, ended - 3000, ended));
                out.write("\"steps\":[" + (steps ? WHOLE_STEP : "") + "]," + REST_OF_JOB);
            }
            out.write("],\"errors\":[]}");
        }
    }

    /** The further fields of a real record, and its closing brace. */
    private static String padding(int bytes) {
        StringJoiner fields = new StringJoiner(",", "", "}");
        for (int field = 0; fields.length() < bytes; field++) {
            fields.add("\"other_field_" + field + "\":{\"set\":true,\"infinite\":false,\"number\":" + field + "}");
        }
        return fields.toString();
    }
}
