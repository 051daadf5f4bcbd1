package dev.pcmconsole.services.tensorfusion;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuDevice;
import dev.pcmconsole.model.gpu.GpuDeviceBuilder;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.Provenance;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.services.source.Skipped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node's cards, and their partitions. A partition reports the whole card's size as its own, so its size is not
 * read.
 */
final class Devices {
    private static final Map<String, GpuDevice.Ability> ABILITIES = Map.of(
            "SupportsPartitioning", GpuDevice.Ability.PARTITIONING,
            "SupportsSoftIsolation", GpuDevice.Ability.SOFT_ISOLATION,
            "SupportsHardIsolation", GpuDevice.Ability.HARD_ISOLATION,
            "SupportsSnapshot", GpuDevice.Ability.SNAPSHOT,
            "SupportsMetrics", GpuDevice.Ability.METRICS,
            "SupportsRemoting", GpuDevice.Ability.REMOTING);

    private record Partition(
            String uuid,
            String card,
            @Nullable String profile,
            @Nullable String worker) {}

    private final Map<String, JsonNode> cards = new TreeMap<>();
    private final Map<String, Partition> partitions = new TreeMap<>();

    /** The keys of the cards whose UUID is a placeholder, by that placeholder. */
    private final Map<String, List<String>> placeholders = new HashMap<>();

    Devices(JsonNode list, String source, String node, Skipped skipped) {
        for (JsonNode device : list) {
            String uuid = JsonValues.text(device.path("UUID"));
            if (uuid == null) {
                skipped.add("UUID");
            } else if (!addPartition(device, null, null)) {
                String key = Gpu.keyOf(uuid);
                if (!Gpu.identifies(uuid)) {
                    key = Gpu.keyAt(
                            source, node, requireNonNullElse(JsonValues.index(device.path("Index")), cards.size()));
                    placeholders
                            .computeIfAbsent(Gpu.keyOf(uuid), unseen -> new ArrayList<>())
                            .add(key);
                }
                cards.put(key, device);
            }
        }
    }

    /**
     * The key of the physical card behind a card's or a partition's UUID. A placeholder that several cards have leads
     * to none.
     */
    String cardOf(String uuid) {
        Partition partition = partitions.get(Gpu.keyOf(uuid));
        String key = partition == null ? Gpu.keyOf(uuid) : partition.card();
        List<String> meant = placeholders.getOrDefault(key, List.of());
        return meant.size() == 1 ? meant.get(0) : key;
    }

    @Nullable
    Double tflopsOf(String card) {
        return JsonValues.positive(JsonValues.number(
                cards.getOrDefault(card, MissingNode.getInstance()).path("MaxTflops"), 1e6));
    }

    /** Notes which partitions a worker has. The cached list of devices may not have them yet. */
    void assign(String worker, List<JsonNode> held, @Nullable String profile) {
        held.forEach(device -> addPartition(device, profile, worker));
    }

    void addTo(ReportDraft draft, String node, List<Worker> workers) {
        cards.forEach((key, device) -> {
            List<Worker> own = workers.stream()
                    .filter(worker -> worker.cards().contains(key))
                    .toList();
            GpuBuilder card = draft.card(key)
                    .node(node)
                    .index(JsonValues.index(device.path("Index")))
                    .model(JsonValues.text(device.path("Model")))
                    .driver(JsonValues.text(device.at("/Properties/driverVersion")))
                    .memoryTotalBytes(JsonValues.whole(
                            JsonValues.positive(JsonValues.number(device.path("TotalMemoryBytes"), 1e15))))
                    .device(describe(key, device))
                    .owners(own.stream().map(Worker::owner).distinct().toList())
                    .partitions(partitions.values().stream()
                            .filter(part -> cardOf(part.card()).equals(key))
                            .map(part -> partition(part, own))
                            .toList());
            estimate(card, own, new Provenance(draft.source(), card.exporter(), true));
        });
    }

    private boolean addPartition(JsonNode device, @Nullable String profile, @Nullable String worker) {
        String uuid = JsonValues.text(device.path("UUID"));
        String parent = JsonValues.text(device.path("ParentUUID"));
        if (uuid != null && parent != null) {
            partitions.put(Gpu.keyOf(uuid), new Partition(uuid, Gpu.keyOf(parent), profile, worker));
        }
        return parent != null;
    }

    private GpuDevice describe(String key, JsonNode device) {
        JsonNode abilities = device.path("VirtualizationCapabilities");
        return GpuDeviceBuilder.builder()
                .vendor(JsonValues.text(device.path("Vendor")))
                .numaNode(JsonValues.index(device.path("NUMANode")))
                .tflops(tflopsOf(key))
                .abilities(ABILITIES.keySet().stream()
                        .filter(name -> abilities.path(name).asBoolean())
                        .map(ABILITIES::get)
                        .collect(Collectors.toSet()))
                .maxPartitions(JsonValues.index(abilities.path("MaxPartitions")))
                .maxWorkers(JsonValues.index(abilities.path("MaxWorkersPerDevice")))
                .isolation(JsonValues.text(device.path("IsolationMode")))
                .isolationPolicy(JsonValues.text(device.path("IsolationPolicy")))
                .build();
    }

    private static GpuPartition partition(Partition part, List<Worker> workers) {
        return new GpuPartition(
                part.uuid(),
                part.profile(),
                null,
                null,
                null,
                workers.stream()
                        .filter(worker -> worker.id().equals(part.worker()))
                        .map(worker -> worker.owner().id())
                        .toList());
    }

    /**
     * The hypervisor does not report a card's load, so it is estimated as the sum of its workers' processes. With no
     * such process it stays unknown, since a process outside TensorFusion may be using the card.
     */
    private static void estimate(GpuBuilder card, List<Worker> workers, Provenance estimate) {
        if (workers.stream().noneMatch(worker -> worker.usage() == Worker.Usage.MEASURED)) {
            return;
        }
        Double load = sum(workers, card.key(), Worker.Use::computePercent);
        card.utilizationPercent(load == null || !card.partitions().isEmpty() ? null : Math.min(100, load))
                .memoryUsedBytes(JsonValues.whole(sum(workers, card.key(), Worker.Use::memoryBytes)));
        Gpu built = card.build();
        card.provenance(Stream.of(GpuMetric.LOAD, GpuMetric.MEMORY)
                .filter(metric -> metric.of(built) != null)
                .collect(Collectors.toMap(metric -> metric, metric -> estimate)));
    }

    private static @Nullable Double sum(
            List<Worker> workers, String card, Function<Worker.Use, @Nullable Number> figure) {
        double total = workers.stream()
                .mapToDouble(worker -> requireNonNullElse(worker.sum(card, figure), Double.NaN))
                .sum();
        return Double.isNaN(total) ? null : total;
    }
}
