package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;

/** The resources that containers name, added up exactly. */
public record Amounts(double cpus, double memoryBytes, double gpus, double gpuMemoryGiB, double gpuCorePercent) {
    public static final Amounts NONE = new Amounts(0, 0, 0, 0, 0);

    /** {@code side} is {@code limits} or {@code requests}. Init containers are left out. */
    static Amounts of(JsonNode podSpec, String side) {
        Amounts sum = NONE;
        for (JsonNode container : podSpec.path("containers")) {
            sum = sum.plus(of(container.path("resources").path(side)));
        }
        return sum;
    }

    static Amounts of(JsonNode list) {
        return new Amounts(
                Attributes.quantity(list.path("cpu")),
                Attributes.quantity(list.path("memory")),
                Attributes.quantity(list.path("nvidia.com/gpu")) + Attributes.quantity(list.path("aliyun.com/gpu")),
                Attributes.quantity(list.path("aliyun.com/gpu-mem")),
                Attributes.quantity(list.path("aliyun.com/gpu-core.percentage")));
    }

    public Amounts plus(Amounts other) {
        return new Amounts(
                cpus + other.cpus,
                memoryBytes + other.memoryBytes,
                gpus + other.gpus,
                gpuMemoryGiB + other.gpuMemoryGiB,
                gpuCorePercent + other.gpuCorePercent);
    }

    public Amounts times(double count) {
        return new Amounts(
                cpus * count, memoryBytes * count, gpus * count, gpuMemoryGiB * count, gpuCorePercent * count);
    }

    /** Kubernetes counts CPUs in thousandths, so anything finer is the noise of adding doubles. */
    @Override
    public double cpus() {
        return Math.round(cpus * 1000) / 1000.0;
    }
}
