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

/**
 * Reads a worker's allocation. Its status is not kept, since the hypervisor never updates it. Neither are its labels
 * and environment, which may hold secrets.
 */
final class Allocations {
    private Allocations() {}

    /** Empty for a worker whose id is not safe to put into a URL's path. */
    static Optional<WorkerBuilder> worker(JsonNode allocation, String source, Devices devices) {
        JsonNode info = allocation.path("WorkerInfo");
        String id = JsonValues.text(info.path("WorkerUID"));
        if (id == null || !id.matches("\\w[\\w.:-]*")) {
            return Optional.empty();
        }
        List<JsonNode> held = allocation.path("DeviceInfos").valueStream().toList();
        List<String> cards = Stream.concat(
                        info.path("AllocatedDevices").valueStream(),
                        held.stream().map(device -> device.path("UUID")))
                .map(JsonValues::text)
                .filter(Objects::nonNull)
                .map(devices::cardOf)
                .distinct()
                .sorted()
                .toList();
        devices.assign(id, held, JsonValues.text(info.path("PartitionTemplateID")));
        return Optional.of(Worker.of(
                        new Origin(source, id),
                        id,
                        JsonValues.text(info.path("Namespace")),
                        requireNonNullElse(JsonValues.text(info.path("WorkerName")), id))
                .key(cards.isEmpty() ? id : cards.get(0) + "/" + id)
                .workload(JsonValues.text(info.path("WorkloadName")))
                .qos(JsonValues.text(info.path("QoS")))
                .isolation(JsonValues.text(info.path("IsolationMode")))
                .partition(JsonValues.text(info.path("PartitionTemplateID")))
                .requests(JsonValues.asked(info.path("Requests")))
                .limits(JsonValues.asked(info.path("Limits")))
                .cards(cards)
                .cardTflops(cards.isEmpty() ? null : devices.tflopsOf(cards.get(0)))
                .devices(paths(allocation.path("Devices")))
                .mounts(paths(allocation.path("Mounts"))));
    }

    /** As {@code host:guest:permissions}. */
    private static List<String> paths(JsonNode list) {
        return list.valueStream()
                .map(item -> Stream.of("hostPath", "guestPath", "permissions")
                        .map(key -> JsonValues.text(item.path(key)))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(":")))
                .sorted()
                .toList();
    }
}
