package dev.pcmconsole.services.demo.tensorfusion;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.GpuLoad;
import dev.pcmconsole.services.demo.world.JobSpec;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes what one node's hypervisor answers. It has no figure for a whole card, and neither has the real one. */
record HypervisorReplies(GpuLoad load, Node node, JsonOut out) {
    static final int TFLOPS = 312;

    private static final long MIB = 1 << 20;

    void devices() {
        out.array("data", () -> {
            IntStream.range(0, node.pool().gpus()).forEach(card -> out.object(() -> device(card, false)));
            DemoWorker.on(load, node).stream()
                    .filter(DemoWorker::partitioned)
                    .forEach(worker -> out.object(() -> device(0, true)));
        });
    }

    void workers() {
        out.objects("data", DemoWorker.on(load, node), this::allocation);
    }

    void worker(DemoWorker worker) {
        out.object(
                "data",
                () -> out.object("allocation", () -> allocation(worker))
                        .object(
                                "metrics",
                                () -> worker.cards()
                                        .forEach(card -> out.object(
                                                uuid(card), () -> out.object("1", () -> process(worker, card)))))
                        .put("worker_uid", worker.uid()));
    }

    String uuid(int card) {
        return load.uuid(node, card).toLowerCase(Locale.ROOT);
    }

    /** Quantities are strings, and a fraction is written in thousandths. */
    void amount(String name, double cards) {
        out.object(
                name,
                () -> out.put("tflops", Math.round(TFLOPS * cards * 1000) + "m")
                        .put("compute", "0")
                        .put("vram", Math.round(load.plan().gpu().memoryMiB() * cards) + "Mi"));
    }

    private void process(DemoWorker worker, int card) {
        GpuLoad.Use use = new GpuLoad.Use(node, card, worker.job());
        double memory = load.memory(use, load.until()) * worker.part();
        out.put("DeviceUUID", uuid(card))
                .put("WorkerUID", worker.uid())
                .put("ProcessID", "1")
                .put("MemoryBytes", Math.round(memory * load.plan().gpu().memoryMiB()) * MIB)
                .put("MemoryPercentage", Math.round(100 * memory))
                .put("ComputeTflops", 0)
                .put(
                        "ComputePercentage",
                        Math.round(100 * worker.part() * load.busy(use, load.until(), load.swing(load.until()))))
                .putNull("ExtraMetrics");
    }

    private void allocation(DemoWorker worker) {
        JobSpec spec = worker.job().spec();
        out.object("WorkerInfo", () -> {
            out.put("WorkerUID", worker.uid())
                    .put("Namespace", spec.tenant())
                    .put("WorkerName", worker.name())
                    .strings(
                            "AllocatedDevices",
                            worker.cards().stream().map(this::uuid).toList())
                    .put("Status", "DeviceAllocating")
                    .put("QoS", worker.qos())
                    .put("IsolationMode", worker.partitioned() ? "partitioned" : worker.share() < 1 ? "soft" : "shared")
                    .put("WorkloadName", spec.name())
                    .put("WorkloadNamespace", spec.tenant())
                    .put("PartitionTemplateID", worker.partitioned() ? "3g.40gb" : "")
                    .putNull("Labels")
                    .putNull("Annotations")
                    .putNull("WorkerRunningInfo")
                    .put("DeletedAt", 0);
            amount("Requests", worker.share() < 1 ? worker.share() / 2 : 1);
            amount("Limits", worker.share());
        });
        out.objects("DeviceInfos", worker.cards(), card -> device(card, worker.partitioned()))
                .object("Envs", () -> out.put("HF_TOKEN", SitePlan.SECRET_PREFIX + worker.uid()))
                .objects(
                        "Mounts",
                        List.of("/run/tensor-fusion"),
                        path -> out.put("guestPath", path).put("hostPath", path))
                .objects(
                        "Devices",
                        worker.cards(),
                        card -> out.put("guestPath", "/dev/nvidia" + card)
                                .put("hostPath", "/dev/nvidia" + card)
                                .put("permissions", "rwm"));
    }

    private void device(int card, boolean partition) {
        out.put("UUID", partition ? load.uuid(node, card + 8).replace("GPU-", "MIG-") : uuid(card))
                .put("Vendor", "NVIDIA")
                .put("Model", load.plan().gpu().label())
                .put("Index", card)
                .put("NUMANode", card / 4)
                .putNull("Topology")
                .put("TotalMemoryBytes", load.plan().gpu().memoryMiB() * MIB)
                .put("MaxTflops", TFLOPS)
                .object("VirtualizationCapabilities", () -> {
                    Stream.of("Partitioning", "SoftIsolation", "HardIsolation", "Metrics")
                            .forEach(ability -> out.put("Supports" + ability, true));
                    out.put("SupportsSnapshot", false)
                            .put("SupportsRemoting", false)
                            .put("MaxPartitions", 7)
                            .put("MaxWorkersPerDevice", 16);
                })
                .object("Properties", () -> out.put("driverVersion", "575.57.08"))
                .put("Healthy", false)
                .put("ParentUUID", partition ? uuid(card) : "")
                .putNull("DeviceNode")
                .putNull("DeviceEnv")
                .put("IsolationMode", "soft")
                .put("IsolationPolicy", "Dynamic");
    }
}
