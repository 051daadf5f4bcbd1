package dev.pcmconsole.services.tensorfusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Allowance;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuDevice;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Replays what the hypervisor's own router answered. */
class HypervisorCapturesConformance extends HypervisorFixture {
    private static final Path RECORDINGS = Path.of(System.getProperty("pcm.shared"), "captures", "tensor-fusion");
    private static final String CARD = "11111111-aaaa-4bbb-8ccc-00000000000";
    private static final String WORKER = "/api/v1/workers/5f0c1a52-0000-4000-8000-00000000000";
    private static final long GIB = 1L << 30;

    @Test
    void readsDevicesPartitionsAndWorkers() throws Exception {
        replayNode("");
        Report report = direct().read();
        assertThat(report.problems()).isEmpty();
        assertThat(report.gpus())
                .extracting(Gpu::key, Gpu::memoryTotalBytes, Gpu::utilizationPercent, Gpu::tenants, Gpu::faults)
                .containsExactly(
                        tuple(CARD + 0, 80 * GIB, 44.0, List.of("research"), List.of()),
                        tuple(CARD + 1, 80 * GIB, null, List.of("serving"), List.of()));
        assertThat(report.gpus().get(0).device())
                .extracting(
                        GpuDevice::vendor,
                        GpuDevice::numaNode,
                        GpuDevice::tflops,
                        GpuDevice::isolation,
                        device -> device.abilities().size())
                .containsExactly("NVIDIA", 0, 312.0, "soft", 5);
        assertThat(report.gpus().get(1).partitions())
                .containsExactly(new GpuPartition(
                        "MIG-22222222-aaaa-5bbb-8ccc-000000000001",
                        "1g.10gb",
                        null,
                        null,
                        null,
                        List.of("serving/embed-0")));
        assertThat(report.workers())
                .extracting(
                        Worker::name,
                        Worker::qos,
                        Worker::cards,
                        Worker::requests,
                        Worker::limits,
                        Worker::usage,
                        Worker::computePercent,
                        Worker::memoryUsedBytes,
                        Worker::devices)
                .containsExactly(
                        tuple(
                                "train-resnet-0",
                                "medium",
                                List.of(CARD + 0),
                                new Allowance(77.5, null, 16 * GIB),
                                new Allowance(156.0, null, 45 * GIB / 2),
                                Worker.Usage.MEASURED,
                                44.0,
                                25 * GIB / 2,
                                List.of("/dev/nvidia0:/dev/nvidia0:rwm")),
                        tuple(
                                "embed-0",
                                "high",
                                List.of(CARD + 1),
                                new Allowance(null, 14.0, 10 * GIB),
                                new Allowance(null, 14.0, 10 * GIB),
                                Worker.Usage.NO_PROCESS,
                                0.0,
                                0L,
                                List.of()));
    }

    @Test
    void aFailedProcessQueryLosesOnlyThatWorkersUse() throws Exception {
        replayNode("");
        replay(WORKER + "a", 500, "worker-500.json");
        Report report = direct().read();
        assertThat(report.workers())
                .extracting(Worker::usage)
                .containsExactly(Worker.Usage.UNKNOWN, Worker.Usage.NO_PROCESS);
        assertThat(report.problems()).extracting(Message::key).containsExactly("tensorfusion.workerFailed");
    }

    @Test
    void theClustersObjectsAddReservationsAndNodeTotals() throws Exception {
        pods("gpu-node-1");
        replayNode(proxy("gpu-node-1"));
        replay("/apis/tensor-fusion.ai/v1/gpus", 200, "k8s-gpu-list.json");
        replay("/apis/tensor-fusion.ai/v1/gpunodes", 200, "k8s-gpunode-list.json");
        assertThat(throughKubernetes().read().gpus().get(0).device())
                .extracting(GpuDevice::unreserved, GpuDevice::node)
                .containsExactly(
                        new Allowance(234.5, null, 64 * GIB),
                        new GpuDevice.NodeTotals(
                                2, new Allowance(624.0, null, 160 * GIB), new Allowance(502.82, null, 134 * GIB)));
    }

    @Test
    void readsTheNewestRowOfGreptime() throws Exception {
        replayNode("");
        replay("/v1/sql", 200, "composed-greptime-sql.json");
        assertThat(withGreptime().read().gpus().get(0))
                .extracting(Gpu::utilizationPercent, Gpu::memoryUsedBytes, Gpu::temperatureC, Gpu::powerWatts)
                .containsExactly(47.0, 13 * GIB, 62.0, 251.0);
    }

    private void replayNode(String root) throws IOException {
        replay(root + "/api/v1/devices", 200, "devices.json");
        replay(root + "/api/v1/workers", 200, "workers.json");
        replay(root + WORKER + "a", 200, "worker.json");
        replay(root + WORKER + "b", 200, "worker-no-processes.json");
    }

    private void replay(String path, int status, String file) throws IOException {
        replies.put(path, reply(status, Files.readString(RECORDINGS.resolve(file))));
    }
}
