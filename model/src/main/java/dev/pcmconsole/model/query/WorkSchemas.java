package dev.pcmconsole.model.query;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.function.Function;

/** The fields of tasks and GPUs. */
public final class WorkSchemas {
    /** The word of the filter for a job by any of its ids. */
    public static final String JOB = "job";

    /** Its {@code blockedBy} is empty, since a message needs a language. */
    public static final Schema<Task> TASKS = tasks(message -> "");

    private static final List<Field<GpuPartition>> PARTITION = List.of(
            new Field.Text<>("id", GpuPartition::id),
            new Field.Text<>("profile", GpuPartition::profile),
            new Field.Quantity<>("utilizationPercent", Unit.PERCENT, GpuPartition::utilizationPercent),
            new Field.Quantity<>("memoryUsedBytes", Unit.BYTES, GpuPartition::memoryUsedBytes),
            new Field.Quantity<>("memoryTotalBytes", Unit.BYTES, GpuPartition::memoryTotalBytes),
            new Field.Many<>("owners", GpuPartition::owners));

    public static final Schema<Gpu> GPUS = new SchemaBuilder<Gpu>()
            .text("id", Gpu::key)
            .participant()
            .text("node", Gpu::node)
            .number("index", Unit.CODE, Gpu::index)
            .text("model", Gpu::model)
            .choice("state", GpuState.class, Gpu::state)
            .number("utilizationPercent", Unit.PERCENT, Gpu::utilizationPercent)
            .number("memoryUsedBytes", Unit.BYTES, Gpu::memoryUsedBytes)
            .number("memoryTotalBytes", Unit.BYTES, Gpu::memoryTotalBytes)
            .number("temperatureC", Unit.CELSIUS, Gpu::temperatureC)
            .number("powerWatts", Unit.WATTS, Gpu::powerWatts)
            .number("pcieBytesPerSecond", Unit.BYTES_PER_SECOND, GpuMetric.PCIE::of)
            .flag("loadEstimated", row -> row.estimated(GpuMetric.LOAD))
            .many("faults", row -> row.faults().stream().map(GpuFault::id).toList())
            .many("throttling", row -> row.throttles().stream().map(Names::of).toList())
            .time("idleSince", Gpu::idleSince)
            .text("exporter", Gpu::exporter)
            .many(
                    "owners",
                    row -> row.owners().stream()
                            .filter(owner -> !owner.equals(GpuOwner.UNNAMED))
                            .map(GpuOwner::id)
                            .toList())
            .many(
                    "heldBy",
                    row -> row.namedHolders().stream().map(GpuOwner::name).toList())
            .many("tenants", Gpu::tenants)
            .add(new Field.Parts<>(
                    "partitions", Gpu::partitions, PARTITION, part -> requireNonNullElse(part.profile(), part.id())))
            .time("measured", Gpu::measuredAt)
            .many(
                    "processes",
                    row -> row.processes().stream()
                            .filter(process -> process.pid() != null)
                            .map(GpuProcess::text)
                            .toList())
            .build(
                    RowKind.GPUS,
                    Fleet::gpus,
                    "participant node index model utilizationPercent memoryUsedBytes memoryTotalBytes temperatureC powerWatts owners");

    private WorkSchemas() {}

    /** {@code words} gives the text of a message in the reader's language. */
    public static Schema<Task> tasks(Function<Message, String> words) {
        return new SchemaBuilder<Task>()
                .text("id", Task::id)
                .text("name", Task::name)
                .choice("kind", TaskKind.class, Task::kind)
                .participant()
                .text("tenant", Task::tenant)
                .flag("tenantInferred", Task::tenantInferred)
                .text("user", Task::user)
                .text("queue", Task::queue)
                .choice("state", TaskState.class, Task::state)
                .text("rawState", Task::rawState)
                .text("reason", Task::reason)
                .flag("held", Task::held)
                .flag("gone", Task::gone)
                .number("exitCode", Unit.CODE, Task::exitCode)
                .number("exitSignal", Unit.CODE, Task::exitSignal)
                .time("submitted", Task::submitted)
                .time("started", Task::started)
                .time("ended", Task::ended)
                .number("elapsedSeconds", Unit.SECONDS, Task::elapsedSeconds)
                .number("maxWallSeconds", Unit.SECONDS, row -> Limit.finite(row.wallSeconds()))
                .count("nodes", Task::nodes)
                .count("cpus", Task::cpus)
                .count("gpus", Task::gpus)
                .number("gpuLoadPercent", Unit.PERCENT, Task::gpuLoad)
                .number("memoryBytes", Unit.BYTES, Task::memoryBytes)
                .count("count", Task::count)
                .flag("countAtLeast", Task::countAtLeast)
                .text("arrayId", Task::arrayId)
                .text("coordinatorId", Task::coordinatorId)
                .many("hosts", Task::hosts)
                .text("gpuModel", Task::gpuModel)
                .text("dependency", row -> row.spec().dependency())
                .text("qos", Task::qos)
                .number("priority", Unit.CODE, Task::priority)
                .text("reservation", Task::reservation)
                .text(
                        "blockedBy",
                        row -> row.blockedBy() == null
                                ? null
                                : Names.blankToNull(words.apply(row.blockedBy().words())))
                .text("workload", row -> row.spec().workloadKind())
                .count("gpusHeld", Task::gpusHeld)
                .flag("endedHoldingGpus", Task::endedHoldingGpus)
                .number("cpuEfficiencyPercent", Unit.PERCENT, Task::cpuEfficiencyPercent)
                .number("memoryEfficiencyPercent", Unit.PERCENT, Task::memoryEfficiencyPercent)
                .rule(JOB, ids -> row -> ids.stream().anyMatch(id -> JobArrays.answersTo(row, id)))
                .build(
                        RowKind.TASKS,
                        Fleet::tasks,
                        "id name kind participant tenant queue state gpus count elapsedSeconds reason");
    }
}
