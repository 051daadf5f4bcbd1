package dev.pcmconsole.app.bench;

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
                    Readings change = ServingRace.changeMillis(cluster, window::awaitRestarts);
                    Readings heap = Readings.of("MB", window.heapMegabytes());
                    Bench.row(
                            "Heap after collection, a window on 50,000 pods of which 10,000 have GPUs",
                            heap,
                            "",
                            "300 MB",
                            heap.median() <= 300);
                    Bench.row("A change on that server to its row", change, "");
                }
            }
        });
    }
}
