package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.task.Task;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A window with its history, in the default heap, on a simulated Slurm that lists a million jobs. It reads them twice, with
 * one in a hundred renamed, since a round is held beside the last one. Then it filters them.
 */
final class MillionTasks {
    private static final int JOBS = 1_000_000;
    private static final List<String> NAMES =
            List.of("pretrain", "relax", "align", "台风", "sweep", "eval", "harbor-cfd");
    private static final List<String> STATES = List.of("RUNNING", "PENDING", "PENDING", "PENDING", "COMPLETED");

    private MillionTasks() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            if (arguments[0].startsWith("http")) {
                measure(folder, arguments[0]);
                return;
            }
            long now = Instant.now().getEpochSecond();
            AtomicInteger rounds = new AtomicInteger();
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> answer(exchange, now, rounds));
            server.setExecutor(Executors.newCachedThreadPool());
            server.start();
            Bench.inOwnJvm(Jvm.of(
                    List.of("-XX:+ExitOnOutOfMemoryError"),
                    MillionTasks.class,
                    "http://127.0.0.1:" + server.getAddress().getPort()));
        });
    }

    private static void measure(Path folder, String url) throws Exception {
        long began = System.nanoTime();
        TestConsole console = TestConsole.on(
                folder, "connections: [{name: big, type: slurm, refresh: 24h, timeout: 5m, url: '" + url + "'}]");
        console.show(ViewId.TASKS);
        double seconds = (System.nanoTime() - began) / 1e9;
        assertThat(console.rows(Task.class).size())
                .as("%s", console.fleet().sources())
                .isEqualTo(JOBS);
        console.backend.fleets().refresh();
        await().atMost(TestConsole.PATIENCE)
                .until(() -> console.fleet().tasks().stream()
                        .limit(1000)
                        .anyMatch(task -> task.name().endsWith("-again")));
        console.live().watch().record();
        console.settle();
        Readings keys = Typing.keystrokes(console);
        Readings heap = Readings.repeat("MB", 3, round -> Gauges.heapMegabytes());
        double limit = Runtime.getRuntime().maxMemory() / 1e6;
        Bench.row(
                "Heap after collection, a window on 1,000,000 tasks",
                heap,
                text("The table is full after %.0f s", seconds),
                text("The default heap, %,.0f MB", limit),
                heap.most() < limit);
        Bench.row(
                "Keystroke to filtered rows, 1,000,000 tasks",
                keys,
                text("95th percentile: %.0f ms", keys.percentile(95)),
                "Under 300 ms",
                keys.most() < 300);
    }

    private static void answer(HttpExchange exchange, long now, AtomicInteger rounds) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String noun = path.split("/", -1)[3];
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        try (exchange;
                Writer out = new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8), 1 << 16)) {
            out.write("{\"" + (noun.endsWith("s") ? noun : noun + "s") + "\":[");
            if (path.matches("/slurm/.*/jobs")) {
                boolean again = rounds.getAndIncrement() > 0;
                for (int id = 1; id <= JOBS; id++) {
                    out.write((id == 1 ? "" : ",") + job(id, now, again && id % 100 == 0));
                }
            }
            out.write("],\"errors\":[]}");
        }
    }

    private static String job(int id, long now, boolean renamed) {
        String state = STATES.get(id % STATES.size());
        boolean waits = state.equals("PENDING");
        long submitted = now - 7200 - id / 20;
        String home = "/scratch/user" + id % 997;
        return "{\"job_id\":" + id
                + ",\"name\":\"" + NAMES.get(id % NAMES.size()) + "-" + id % 50_021 + (renamed ? "-again" : "")
                + "\",\"user_name\":\"user" + id % 997
                + "\",\"account\":\"" + (id % 997 % 53 == 0 ? "test" : "lab" + id % 997 % 53)
                + "\",\"partition\":\"queue" + id % 11
                + "\",\"qos\":\"normal\",\"job_state\":[\"" + state
                + "\"],\"state_reason\":\"" + (waits ? "Priority" : "None")
                + "\",\"nodes\":\"" + (waits ? "" : "cn" + id % 9973)
                + "\",\"node_count\":1,\"cpus\":8,\"time_limit\":1440,\"priority\":" + id % 4001
                + ",\"tres_req_str\":\"cpu=8,mem=32G,node=1,gres/gpu=" + (1 << id % 4)
                + "\",\"submit_time\":" + submitted
                + ",\"start_time\":" + (waits ? 0 : submitted + 600)
                + ",\"end_time\":" + (state.equals("COMPLETED") ? now - 60 : 0)
                + ",\"current_working_directory\":\"" + home
                + "\",\"command\":\"" + home + "/run.sh\",\"standard_output\":\"" + home + "/slurm-" + id + ".out\"}";
    }
}
