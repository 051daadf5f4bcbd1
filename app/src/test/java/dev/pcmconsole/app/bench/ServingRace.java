package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/** The Serving view against k9s, on one real API server: from launch to a full table, and from a change to its row. */
final class ServingRace {
    private static final int LAUNCHES = 3;
    private static final int CHANGES = 9;

    private record Run(double seconds, double megabytes, double changeMillis) {}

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
                Bench.row(
                        "Launch to a full serving table: 5,000 jobs with 10,000 pods",
                        text("%.1f s, %.0f MB resident", median(ours, Run::seconds), median(ours, Run::megabytes)),
                        text("k9s: %.1f s, %.0f MB", median(theirs, Run::seconds), median(theirs, Run::megabytes)),
                        "no slower, in half the memory");
                double change = median(ours, Run::changeMillis);
                Bench.row(
                        "A change on that server to its row",
                        text("%.0f ms: %.1f times sooner", change, median(theirs, Run::changeMillis) / change),
                        text("k9s: %,.0f ms", median(theirs, Run::changeMillis)),
                        "8 times sooner");
            }
        });
    }

    private static Run console(RealKubernetes cluster, Path folder, Path kubeconfig) throws IOException {
        long began = System.nanoTime();
        try (ServingWindow window = new ServingWindow(folder, kubeconfig, ServingLoad.JOBS)) {
            return finish(began, window.pid(), cluster, window::awaitRestarts);
        }
    }

    private static Run k9s(RealKubernetes cluster, Path folder, Path kubeconfig) throws IOException {
        long began = System.nanoTime();
        try (K9s k9s = new K9s(folder, kubeconfig)) {
            k9s.awaitText("[10,000]");
            return finish(began, k9s.pid(), cluster, wanted -> k9s.awaitText(" " + wanted + " "));
        }
    }

    private static Run finish(long began, long pid, RealKubernetes cluster, Consumer<String> awaitRestarts)
            throws IOException {
        double seconds = (System.nanoTime() - began) / 1e9;
        double change = changeMillis(cluster, awaitRestarts);
        return new Run(seconds, Gauges.residentMegabytes(pid), change);
    }

    /** From the server's answer to a change of one pod until a program shows it. */
    static double changeMillis(RealKubernetes cluster, Consumer<String> awaitRestarts) {
        Random phase = new Random(1);
        return Gauges.warmMedian(CHANGES, round -> {
            // At any moment of a program's own rhythm.
            Gauges.pass(Duration.ofMillis(1000 + phase.nextInt(2000)));
            ServingLoad.setRestarts(cluster, ++restarts);
            return Gauges.millisOf(() -> awaitRestarts.accept(Integer.toString(restarts)));
        });
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        return Gauges.percentile(runs.stream().mapToDouble(figure).toArray(), 50);
    }
}
