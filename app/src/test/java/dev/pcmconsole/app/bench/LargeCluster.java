package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import dev.pcmconsole.services.testing.RealKubernetes;

/** The Serving view on a real API server with 50,000 pods: its heap, and the time from a change to its row. */
final class LargeCluster {
    private LargeCluster() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (RealKubernetes cluster = new RealKubernetes(folder)) {
                WorkloadLoad.fill(cluster);
                try (ServingWindow window =
                        new ServingWindow(folder, cluster.kubeconfig("{token: admin-token}"), WorkloadLoad.SERVICES)) {
                    double change = ServingRace.changeMillis(cluster, window::awaitRestarts);
                    Bench.row(
                            "Heap after collection, a window on 50,000 pods of which 10,000 have GPUs",
                            text("%.0f MB", window.heapMegabytes()),
                            "",
                            "300 MB");
                    Bench.row("A change on that server to its row", text("%.0f ms", change), "", "as with 10,000 pods");
                }
            }
        });
    }
}
