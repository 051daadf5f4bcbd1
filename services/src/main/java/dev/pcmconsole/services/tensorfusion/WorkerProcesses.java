package dev.pcmconsole.services.tensorfusion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.gpu.WorkerBuilder;
import java.util.Comparator;
import java.util.List;

/** What a worker's processes use, if the server can tell. */
record WorkerProcesses(Worker.Usage usage, List<Worker.Use> uses) {
    static final WorkerProcesses UNKNOWN = new WorkerProcesses(Worker.Usage.UNKNOWN, List.of());

    /** Before v2.8.9 the key is left out, which is not the same as an empty one. */
    static WorkerProcesses of(JsonNode data, Devices devices) {
        if (!data.has("metrics")) {
            return data.isObject() ? new WorkerProcesses(Worker.Usage.CANNOT_TELL, List.of()) : UNKNOWN;
        }
        List<Worker.Use> uses = data.path("metrics")
                .propertyStream()
                .flatMap(device -> device.getValue()
                        .propertyStream()
                        .map(process -> new Worker.Use(
                                devices.cardOf(device.getKey()),
                                process.getKey(),
                                JsonValues.number(process.getValue().path("ComputePercentage"), 100),
                                JsonValues.bytes(process.getValue().path("MemoryBytes")))))
                .sorted(Comparator.comparing(use -> use.card() + "/" + use.processId(), Names::compare))
                .toList();
        return new WorkerProcesses(uses.isEmpty() ? Worker.Usage.NO_PROCESS : Worker.Usage.MEASURED, uses);
    }

    Worker into(WorkerBuilder worker) {
        return worker.usage(usage).processes(uses).build();
    }
}
