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

/** One node's cards, and their partitions. A partition repeats the whole card's size, so none of that is read. */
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
            String uuid = Wire.text(device.path("UUID"));
            if (uuid == null) {
                skipped.add("UUID");
            } else if (!addPartition(device, null, null)) {
                String key = Gpu.keyOf(uuid);
                if (!Gpu.identifies(uuid)) {
                    key = Gpu.keyAt(source, node, requireNonNullElse(Wire.index(device.path("Index")), cards.size()));
                    placeholders
                            .computeIfAbsent(Gpu.keyOf(uuid), unseen -> new ArrayList<>())
                            .add(key);
                }
                cards.put(key, device);
            }
        }
    }

    /** The key of the physical card behind a card's or a partition's UUID. A placeholder that several cards have leads to none. */
    String cardOf(String uuid) {
        Partition partition = partitions.get(Gpu.keyOf(uuid));
        String key = partition == null ? Gpu.keyOf(uuid) : partition.card();
        List<String> meant = placeholders.getOrDefault(key, List.of());
        return meant.size() == 1 ? meant.get(0) : key;
    }

    @Nullable
    Double tflopsOf(String card) {
        return Wire.positive(
                Wire.number(cards.getOrDefault(card, MissingNode.getInstance()).path("MaxTflops"), 1e6));
    }

    /** Notes which partitions a worker has. The cached list of devices may not have them yet. */
    void assign(String worker, List<JsonNode> held, @Nullable String profile) {
        held.forEach(device -> addPartition(device, profile, worker));
    }

    void addTo(Findings findings, String node, List<Worker> workers) {
        cards.forEach((key, device) -> {
            List<Worker> own = workers.stream()
                    .filter(worker -> worker.cards().contains(key))
                    .toList();
            GpuBuilder card = findings.card(key)
                    .node(node)
                    .index(Wire.index(device.path("Index")))
                    .model(Wire.text(device.path("Model")))
                    .driver(Wire.text(device.at("/Properties/driverVersion")))
                    .memoryTotalBytes(Wire.whole(Wire.positive(Wire.number(device.path("TotalMemoryBytes"), 1e15))))
                    .device(describe(key, device))
                    .owners(own.stream().map(Worker::owner).distinct().toList())
                    .partitions(partitions.values().stream()
                            .filter(part -> cardOf(part.card()).equals(key))
                            .map(part -> partition(part, own))
                            .toList());
            estimate(card, own, new Provenance(findings.source(), card.exporter(), true));
        });
    }

    private boolean addPartition(JsonNode device, @Nullable String profile, @Nullable String worker) {
        String uuid = Wire.text(device.path("UUID"));
        String parent = Wire.text(device.path("ParentUUID"));
        if (uuid != null && parent != null) {
            partitions.put(Gpu.keyOf(uuid), new Partition(uuid, Gpu.keyOf(parent), profile, worker));
        }
        return parent != null;
    }

    private GpuDevice describe(String key, JsonNode device) {
        JsonNode abilities = device.path("VirtualizationCapabilities");
        return GpuDeviceBuilder.builder()
                .vendor(Wire.text(device.path("Vendor")))
                .numaNode(Wire.index(device.path("NUMANode")))
                .tflops(tflopsOf(key))
                .abilities(ABILITIES.keySet().stream()
                        .filter(name -> abilities.path(name).asBoolean())
                        .map(ABILITIES::get)
                        .collect(Collectors.toSet()))
                .maxPartitions(Wire.index(abilities.path("MaxPartitions")))
                .maxWorkers(Wire.index(abilities.path("MaxWorkersPerDevice")))
                .isolation(Wire.text(device.path("IsolationMode")))
                .isolationPolicy(Wire.text(device.path("IsolationPolicy")))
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

    /** No route tells a card's load. With no process to add up there is no estimate, since others may be using it. */
    private static void estimate(GpuBuilder card, List<Worker> workers, Provenance estimate) {
        if (workers.stream().noneMatch(worker -> worker.usage() == Worker.Usage.MEASURED)) {
            return;
        }
        Double load = sum(workers, card.key(), Worker.Use::computePercent);
        card.utilizationPercent(load == null || !card.partitions().isEmpty() ? null : Math.min(100, load))
                .memoryUsedBytes(Wire.whole(sum(workers, card.key(), Worker.Use::memoryBytes)));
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
