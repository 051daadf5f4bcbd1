package dev.pcmconsole.app.bench;

import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** The Serving view against k9s, on one real API server: from launch to a full table, and from a change to its row. */
final class ServingRace {
    private static final int LAUNCHES = 3;
    private static final int CHANGES = 9;

    private record Run(double firstSeconds, double seconds, double megabytes, double changeMillis) {}

    private static int restarts = 7_000;

    private ServingRace() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (RealKubernetes cluster = new RealKubernetes(folder)) {
                ServingLoad.fill(cluster);
                Path kubeconfig = cluster.kubeconfig("{token: admin-token}");
                List<Run> ours = new ArrayList<>();
                List<Run> theirs = new ArrayList<>();
                for (int i = 0; i < LAUNCHES; i++) {
                    ours.add(console(cluster, Files.createDirectory(folder.resolve("console" + i)), kubeconfig));
                    theirs.add(k9s(cluster, Files.createDirectory(folder.resolve("k9s" + i)), kubeconfig));
                }
                Readings full = Readings.of("s", theirs, Run::seconds);
                row(
                        "Launch to a full serving table: 5,000 jobs with 10,000 pods",
                        Readings.of("s", ours, Run::seconds),
                        full,
                        "No slower than k9s",
                        (own, k9s) -> own <= k9s);
                row(
                        "Launch to the first rows of that table",
                        Readings.of("s", ours, Run::firstSeconds),
                        full,
                        "Half of k9s's time to its full table",
                        (own, k9s) -> own <= k9s / 2);
                row(
                        "Resident memory with that table",
                        Readings.of("MB", ours, Run::megabytes),
                        Readings.of("MB", theirs, Run::megabytes),
                        "Under half of k9s's",
                        (own, k9s) -> own < k9s / 2);
                row(
                        "A change on that server to its row",
                        Readings.of("ms", ours, Run::changeMillis),
                        Readings.of("ms", theirs, Run::changeMillis),
                        "8 times sooner",
                        (own, k9s) -> 8 * own <= k9s);
            }
        });
    }

    private static void row(
            String work, Readings ours, Readings theirs, String target, BiPredicate<Double, Double> met) {
        Bench.row(work, ours, "k9s: " + theirs, target, met.test(ours.median(), theirs.median()));
    }

    private static Run console(RealKubernetes cluster, Path folder, Path kubeconfig) throws IOException {
        long began = System.nanoTime();
        try (ServingWindow window = new ServingWindow(folder, kubeconfig, ServingLoad.JOBS)) {
            return finish(began, window.firstRowsAt, window.pid(), cluster, window::awaitRestarts);
        }
    }

    private static Run k9s(RealKubernetes cluster, Path folder, Path kubeconfig) throws IOException {
        long began = System.nanoTime();
        try (K9s k9s = new K9s(folder, kubeconfig)) {
            k9s.awaitText("[10,000]");
            return finish(began, System.nanoTime(), k9s.pid(), cluster, wanted -> k9s.awaitText(" " + wanted + " "));
        }
    }

    private static Run finish(
            long began, long firstRowsAt, long pid, RealKubernetes cluster, Consumer<String> awaitRestarts)
            throws IOException {
        double seconds = (System.nanoTime() - began) / 1e9;
        double change = changeMillis(cluster, awaitRestarts).median();
        return new Run((firstRowsAt - began) / 1e9, seconds, Gauges.residentMegabytes(pid), change);
    }

    /** From the server's answer to a change of one pod until a program shows it. */
    static Readings changeMillis(RealKubernetes cluster, Consumer<String> awaitRestarts) {
        Random phase = new Random(1);
        return Readings.warm("ms", CHANGES, round -> {
            // At any moment of a program's own rhythm.
            Gauges.pass(Duration.ofMillis(1000 + phase.nextInt(2000)));
            ServingLoad.setRestarts(cluster, ++restarts);
            return Gauges.millisOf(() -> awaitRestarts.accept(Integer.toString(restarts)));
        });
    }
}
