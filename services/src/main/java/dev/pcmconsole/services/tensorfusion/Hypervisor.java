package dev.pcmconsole.services.tensorfusion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.trace.Expected;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One node's hypervisor. It calls four routes, all of which only read. */
final class Hypervisor {
    /** How many known workers are measured again in a round. Each call makes the node scan all its GPU processes. */
    private static final int MOST_REMEASURED = 8;

    private static final int MOST_NEW = 256;

    private static final Expected DEVICES = Expected.of("""
            data{UUID Index Model Vendor TotalMemoryBytes MaxTflops NUMANode? Properties? ParentUUID? IsolationMode?
            IsolationPolicy? VirtualizationCapabilities?} error?""");
    private static final Expected WORKERS = Expected.of("""
            data{DeviceInfos Devices? Mounts? WorkerInfo{WorkerUID Namespace WorkerName WorkloadName QoS IsolationMode
            Requests Limits AllocatedDevices PartitionTemplateID?}} error?""");
    private static final Expected WORKER = Expected.of("data{metrics ...}");

    /** {@code tooOld} is a server of the first generation, which has no route for any of this. */
    record Snapshot(Devices devices, List<Worker> workers, List<Message> problems, boolean tooOld) {}

    private final String source;
    private final String node;
    /** The last measurement of each worker, with the oldest first. */
    private final Map<String, WorkerProcesses> known = new LinkedHashMap<>();

    private volatile boolean expired;

    Hypervisor(String source, String node) {
        this.source = source;
        this.node = node;
    }

    /** Has the next round measure as many known workers as it would new ones. */
    void expire() {
        expired = true;
    }

    Snapshot read(HypervisorFinder.Route route) throws SourceException {
        Skipped skipped = new Skipped("data");
        Optional<JsonNode> listed = route.get(
                "api/v1/devices",
                reply -> reply.status() == 404 ? Optional.empty() : Optional.of(list(reply.expecting(DEVICES))));
        if (listed.isEmpty()) {
            route.get("healthz", Hypervisor::body);
            return new Snapshot(
                    new Devices(MissingNode.getInstance(), source, node, skipped), List.of(), List.of(), true);
        }
        Devices devices = new Devices(listed.get(), source, node, skipped);
        Map<String, WorkerBuilder> workers = new TreeMap<>();
        for (JsonNode allocation : route.get("api/v1/workers", reply -> list(reply.expecting(WORKERS)))) {
            Allocations.worker(allocation, source, devices)
                    .ifPresentOrElse(
                            worker -> workers.put(worker.id(), worker.node(node)), () -> skipped.add("WorkerUID"));
        }
        List<Message> problems = new ArrayList<>(skipped.problem().stream().toList());
        measure(route, workers.keySet(), devices).ifPresent(problems::add);
        return new Snapshot(
                devices,
                workers.values().stream()
                        .map(worker -> known.getOrDefault(worker.id(), WorkerProcesses.UNKNOWN)
                                .into(worker))
                        .toList(),
                problems,
                false);
    }

    /**
     * Measures the workers that are due, and returns the first failure. It stops once the node does not answer, since
     * every further call would wait as long.
     */
    private Optional<Message> measure(HypervisorFinder.Route route, Set<String> ids, Devices devices) {
        known.keySet().retainAll(ids);
        List<String> due = Stream.concat(
                        ids.stream().filter(id -> !known.containsKey(id)).limit(MOST_NEW),
                        known.keySet().stream().limit(expired ? MOST_NEW : MOST_REMEASURED))
                .toList();
        expired = false;
        due.forEach(known::remove);
        Message failure = null;
        for (String id : due) {
            try {
                known.put(
                        id,
                        route.get(
                                "api/v1/workers/" + id,
                                reply -> reply.status() == 404
                                        ? WorkerProcesses.UNKNOWN
                                        : WorkerProcesses.of(
                                                body(reply.expecting(WORKER)).path("data"), devices)));
            } catch (SourceException e) {
                known.put(id, WorkerProcesses.UNKNOWN);
                failure = failure == null ? Message.of("tensorfusion.workerFailed", node, e.reason()) : failure;
                if (e.state() != SourceState.ERROR) {
                    break;
                }
            }
        }
        return Optional.ofNullable(failure);
    }

    private static JsonNode list(Reply reply) throws IOException, SourceException {
        JsonNode body = body(reply);
        JsonNode data = body.path("data");
        // The hypervisor sends an empty list as null, but so does a gateway that refuses with an error beside it.
        if (!data.isArray() && (!data.isNull() || body.hasNonNull("error"))) {
            throw SourceException.error(Message.of("tensorfusion.notHypervisor"));
        }
        return data;
    }

    static JsonNode body(Reply reply) throws IOException, SourceException {
        if (!reply.successful()) {
            throw reply.unexpected();
        }
        return reply.tree();
    }
}
