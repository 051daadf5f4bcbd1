package dev.pcmconsole.services.tensorfusion;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a worker's allocation. Its status is frozen, and its labels and environment may hold secrets: none is kept. */
final class Allocations {
    private Allocations() {}

    /** Nothing for one whose id could not stand in a path. */
    static Optional<WorkerBuilder> worker(JsonNode allocation, String source, Devices devices) {
        JsonNode info = allocation.path("WorkerInfo");
        String id = Wire.text(info.path("WorkerUID"));
        if (id == null || !id.matches("\\w[\\w.:-]*")) {
            return Optional.empty();
        }
        List<JsonNode> held = allocation.path("DeviceInfos").valueStream().toList();
        List<String> cards = Stream.concat(
                        info.path("AllocatedDevices").valueStream(),
                        held.stream().map(device -> device.path("UUID")))
                .map(Wire::text)
                .filter(Objects::nonNull)
                .map(devices::cardOf)
                .distinct()
                .sorted()
                .toList();
        devices.assign(id, held, Wire.text(info.path("PartitionTemplateID")));
        return Optional.of(Worker.of(
                        new Origin(source, id),
                        id,
                        Wire.text(info.path("Namespace")),
                        requireNonNullElse(Wire.text(info.path("WorkerName")), id))
                .key(cards.isEmpty() ? id : cards.get(0) + "/" + id)
                .workload(Wire.text(info.path("WorkloadName")))
                .qos(Wire.text(info.path("QoS")))
                .isolation(Wire.text(info.path("IsolationMode")))
                .partition(Wire.text(info.path("PartitionTemplateID")))
                .requests(Wire.asked(info.path("Requests")))
                .limits(Wire.asked(info.path("Limits")))
                .cards(cards)
                .cardTflops(cards.isEmpty() ? null : devices.tflopsOf(cards.get(0)))
                .devices(paths(allocation.path("Devices")))
                .mounts(paths(allocation.path("Mounts"))));
    }

    /** As {@code host:guest:permissions}. */
    private static List<String> paths(JsonNode list) {
        return list.valueStream()
                .map(item -> Stream.of("hostPath", "guestPath", "permissions")
                        .map(key -> Wire.text(item.path(key)))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(":")))
                .sorted()
                .toList();
    }
}
