package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.model.site.Tenant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of participants, tenants, adapters, queues and nodes. */
public final class SiteSchemas {
    public static final Schema<Participant> PARTICIPANTS = new SchemaBuilder<Participant>()
            .text("id", Participant::id)
            .text("name", Participant::name)
            .choice("type", ParticipantType.class, Participant::type)
            .text("tenant", Participant::tenant)
            .choice("state", ParticipantState.class, Participant::state)
            .text("rawState", Participant::rawState)
            .pool("cpu", Participant::cpus)
            .pool("gpu", Participant::gpus)
            .number("gpuLoadPercent", Unit.PERCENT, Participant::gpuLoad)
            .count("users", Participant::users)
            .count("runningTasks", Participant::runningTasks)
            .count("pendingTasks", Participant::pendingTasks)
            .time("lastHeard", Participant::lastHeard)
            .text("address", row -> row.profile().address())
            .text("networkType", row -> row.profile().networkType())
            .text("networkBandwidth", row -> row.profile().networkBandwidth())
            .text("storageType", row -> row.profile().storageType())
            .text("storageSpace", row -> row.profile().storageSpace())
            .text("storageAvailable", row -> row.profile().storageAvailable())
            .text("storageBandwidth", row -> row.profile().storageBandwidth())
            .count("storageFree", Participant::storageFree)
            .text("metricsUrl", Participant::metricsUrl)
            .many("labels", row -> pairs(row.labels()))
            .build(
                    RowKind.PARTICIPANTS,
                    Fleet::participants,
                    "name type tenant state cpuFree cpuTotal gpuFree gpuTotal runningTasks pendingTasks lastHeard");

    public static final Schema<Tenant> TENANTS = new SchemaBuilder<Tenant>()
            .text("id", Tenant::id)
            .text("name", Tenant::name)
            .text("description", Tenant::description)
            .count("runningTasks", Tenant::runningTasks)
            .count("pendingTasks", Tenant::pendingTasks)
            .count("gpus", Tenant::gpus)
            .flag("gpusAtLeast", Tenant::gpusAtLeast)
            .add(new Field.Parts<>("quotas", Tenant::quotas, ServingSchema.QUOTA, Quota::resource))
            .many(
                    "participants",
                    row -> row.participants().stream().map(ParticipantRef::name).toList())
            .build(RowKind.TENANTS, Fleet::tenants, "name runningTasks pendingTasks gpus description");

    public static final Schema<ListedAdapter> ADAPTERS = new SchemaBuilder<ListedAdapter>()
            .text("id", row -> row.adapter().id())
            .text("name", ListedAdapter::name)
            .choice("type", ParticipantType.class, row -> row.adapter().type())
            .text("server", ListedAdapter::server)
            .text("version", ListedAdapter::version)
            .many(
                    "clusters",
                    row -> row.clusters().stream().map(ParticipantRef::name).toList())
            .build(RowKind.ADAPTERS, Fleet::adapters, "name type server clusters");

    public static final Schema<Queue> QUEUES = new SchemaBuilder<Queue>()
            .participant()
            .text("name", Queue::name)
            .text("state", Queue::state)
            .count("nodes", row -> row.nodes().total())
            .count("freeNodes", row -> row.nodes().free())
            .count("cpus", row -> row.cpus().total())
            .count("cpuUsed", row -> row.cpus().used())
            .count("freeCpus", row -> row.cpus().free())
            .count("gpus", row -> row.gpus().total())
            .count("gpuUsed", row -> row.gpus().used())
            .count("freeGpus", row -> row.gpus().free())
            .count("dcus", Queue::dcus)
            .count("runningTasks", Queue::running)
            .count("pendingTasks", Queue::pending)
            .number(
                    "maxWallSeconds",
                    Unit.SECONDS,
                    row -> Limit.finite(row.limits().wallSeconds()))
            .count("minNodes", row -> row.limits().minNodes())
            .count("maxNodes", row -> Limit.finite(row.limits().maxNodes()))
            .count("minCpus", row -> row.limits().minCpus())
            .count("maxCpusPerUser", row -> Limit.finite(row.limits().maxCpusPerUser()))
            .count("maxCpusPerNode", row -> Limit.finite(row.limits().maxCpusPerNode()))
            .count("maxGpusPerJob", row -> Limit.finite(row.limits().maxGpusPerJob()))
            .count("maxDcusPerJob", row -> Limit.finite(row.limits().maxDcusPerJob()))
            .text("chargeRate", Queue::chargeRate)
            .text("description", Queue::description)
            .add(new Field.OptionalFlag<>("open", Queue::open))
            .choice("kind", QueueKind.class, Queue::kind)
            .count("quotaGpus", Queue::quotaGpus)
            .count("borrowedGpus", Queue::borrowedGpus)
            .build(
                    RowKind.QUEUES,
                    Fleet::queues,
                    "participant name state freeNodes nodes freeCpus cpus gpus runningTasks pendingTasks maxWallSeconds");

    public static final Schema<Node> NODES = new SchemaBuilder<Node>()
            .participant()
            .text("name", Node::name)
            .choice("state", NodeState.class, Node::state)
            .flag("stateInferred", Node::stateInferred)
            .text("rawState", Node::rawState)
            .text("reason", Node::reason)
            .pool("cpu", Node::cpus)
            .pool("gpu", Node::gpus)
            .count(
                    "gpuUnhealthy",
                    row -> row.cards() == null ? null : row.cards().unhealthy())
            .flag("gpuShared", row -> row.cards() != null && row.cards().shared())
            .many(
                    "gpuHolders",
                    row -> row.cards() == null
                            ? List.of()
                            : row.cards().holders().stream()
                                    .map(NodeCards.Holder::pod)
                                    .toList())
            .text("gpuModel", Node::gpuModel)
            .number("gpuLoadPercent", Unit.PERCENT, Node::gpuLoad)
            .number("memoryUsedPercent", Unit.PERCENT, row -> usedPercent(row.memory()))
            .number("memoryTotalBytes", Unit.BYTES, row -> bytes(row.memory()))
            .number("diskUsedPercent", Unit.PERCENT, row -> usedPercent(row.disk()))
            .text("system", Node::system)
            .text("architecture", Node::architecture)
            .many("queues", Node::queues)
            .count("gpuFaulty", Node::faultyGpus)
            .build(RowKind.NODES, Fleet::nodes, "participant name state cpuFree cpuTotal gpuFree gpuTotal reason");

    private SiteSchemas() {}

    static List<String> pairs(Map<String, String> labels) {
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .sorted()
                .toList();
    }

    private static @Nullable Double usedPercent(@Nullable Space space) {
        return space == null ? null : space.usedPercent();
    }

    private static @Nullable Long bytes(@Nullable Space space) {
        return space == null || !space.inBytes() ? null : space.total();
    }
}
