package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.Endpoint;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.LabelSelector;
import dev.pcmconsole.model.serving.Percentile;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.serving.ServingVersion;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of serving jobs. */
public final class ServingSchema {
    private static final List<Field<Endpoint>> ENDPOINT = List.of(
            new Field.Text<>("name", Endpoint::name),
            new Field.Quantity<>("port", Unit.CODE, Endpoint::port),
            new Field.Quantity<>("nodePort", Unit.CODE, Endpoint::nodePort),
            new Field.Text<>("url", Endpoint::url));

    private static final List<Field<Instance>> INSTANCE = List.of(
            new Field.Text<>("name", Instance::name),
            new Field.Text<>("status", Instance::status),
            new Field.Quantity<>("readyContainers", Unit.COUNT, Instance::readyContainers),
            new Field.Quantity<>("totalContainers", Unit.COUNT, Instance::totalContainers),
            new Field.Quantity<>("restarts", Unit.COUNT, Instance::restarts),
            new Field.Text<>("node", Instance::node),
            new Field.Text<>("nodeIp", Instance::nodeIp),
            new Field.Text<>("ip", Instance::ip),
            new Field.Time<>("created", Instance::created),
            new Field.Quantity<>("gpus", Unit.COUNT, Instance::gpus),
            new Field.Quantity<>("gpuMemoryGiB", Unit.COUNT, Instance::gpuMemoryGiB),
            new Field.Quantity<>("gpuCorePercent", Unit.PERCENT, Instance::gpuCorePercent),
            new Field.Quantity<>("gpuLoadPercent", Unit.PERCENT, Instance::gpuLoad),
            new Field.Many<>("cards", Instance::cards));

    static final List<Field<Quota>> QUOTA = List.of(
            new Field.Text<>("source", Quota::source),
            new Field.Text<>("namespace", Quota::namespace),
            new Field.Text<>("name", Quota::name),
            new Field.Text<>("resource", Quota::resource),
            new Field.Quantity<>("used", Unit.COUNT, Quota::used),
            new Field.Quantity<>("hard", Unit.COUNT, Quota::hard));

    /** The main fields that an inference server's metrics fill. */
    public static final List<String> OF_REQUESTS = List.of(
            "requestsPerSecond",
            "errorPercent",
            "latencyP95Seconds",
            "firstTokenP95Seconds",
            "tokensPerSecond",
            "waitingRequests",
            "cachePercent");

    public static final Schema<ServingJob> SERVING = new SchemaBuilder<ServingJob>()
            .text("id", ServingJob::id)
            .participant()
            .text("namespace", ServingJob::namespace)
            .text("name", ServingJob::name)
            .text("version", ServingJob::version)
            .text("type", row -> row.type().label())
            .text("workload", ServingJob::workload)
            .text("tenant", ServingJob::tenant)
            .text("user", ServingJob::user)
            .text("model", ServingJob::model)
            .choice("health", ServingHealth.class, ServingJob::health)
            .text("rawState", ServingJob::rawState)
            .text("reason", ServingJob::reason)
            .count("desired", ServingJob::desired)
            .count("available", ServingJob::available)
            .time("belowDesiredSince", ServingJob::belowDesiredSince)
            .number("trafficPercent", Unit.PERCENT, ServingJob::trafficPercent)
            .count("cpus", row -> row.demand().cpus())
            .count("gpus", row -> row.demand().gpus())
            .count("gpusHeld", ServingJob::gpusHeld)
            .count("gpuMemoryGiB", row -> row.demand().gpuMemoryGiB())
            .number("gpuCorePercent", Unit.PERCENT, row -> row.demand().gpuCorePercent())
            .number("gpuLoadPercent", Unit.PERCENT, ServingJob::gpuLoad)
            .number("requestsPerSecond", Unit.RATE, row -> row.metrics().requestsPerSecond())
            .flag("requestsPerSecondAtLeast", row -> ServingVersion.of(row).requestsAtLeast())
            .number("errorPercent", Unit.FINE_PERCENT, row -> row.metrics().errorPercent())
            .number("latencyP95Seconds", Unit.LATENCY, row -> row.metrics().latencyP95Seconds())
            .flag("latencyP95SecondsAtLeast", row -> over(row.metrics().latencyP95()))
            .number("latencyMeanSeconds", Unit.LATENCY, row -> row.metrics().latencyMeanSeconds())
            .number("firstTokenP95Seconds", Unit.LATENCY, row -> row.metrics().firstTokenP95Seconds())
            .flag("firstTokenP95SecondsAtLeast", row -> over(row.metrics().firstTokenP95()))
            .number("tokensPerSecond", Unit.RATE, row -> row.metrics().tokensPerSecond())
            .flag("tokensPerSecondAtLeast", row -> ServingVersion.of(row).partlyMeasured())
            .number(
                    "tokensPerGpuSecond",
                    Unit.RATE,
                    row -> ServingVersion.of(row).tokensPerGpuSecond())
            .count("waitingRequests", row -> row.metrics().waitingRequests())
            .flag("waitingRequestsAtLeast", row -> ServingVersion.of(row).partlyMeasured())
            .count("runningRequests", row -> row.metrics().runningRequests())
            .number("cachePercent", Unit.PERCENT, row -> row.metrics().cachePercent())
            .count("restarts", row -> row.instances().isEmpty() ? null : row.restarts())
            .text("address", ServingJob::address)
            .flag("viaGateway", ServingJob::viaGateway)
            .add(new Field.Parts<>("endpoints", ServingJob::endpoints, ENDPOINT, Endpoint::text))
            .add(new Field.Parts<>("instances", ServingJob::instances, INSTANCE, Instance::name))
            .many(
                    "images",
                    row -> row.containers().stream()
                            .map(Container::image)
                            .filter(Objects::nonNull)
                            .distinct()
                            .toList())
            .time("started", ServingJob::created)
            .rule("type", ServingSchema::ofType)
            .rule("selector", ServingSchema::selectedBy)
            .build(
                    RowKind.SERVING,
                    Fleet::serving,
                    "participant namespace name version type health available desired gpus address endpoints");

    private ServingSchema() {}

    private static boolean over(@Nullable Percentile time) {
        return time != null && time.over();
    }

    private static Predicate<ServingJob> ofType(List<String> values) throws FilterException {
        Set<ServingType> types = EnumSet.noneOf(ServingType.class);
        for (String value : values) {
            List<ServingType> fits = Arrays.stream(ServingType.values())
                    .filter(type -> type.names().stream().anyMatch(new Glob(value)))
                    .toList();
            if (fits.isEmpty()) {
                String known = Arrays.stream(ServingType.values())
                        .map(ServingType::label)
                        .collect(Collectors.joining(", "));
                throw new FilterException(Message.of("filter.unknownChoice", value, "type", known));
            }
            types.addAll(fits);
        }
        return row -> types.contains(row.type());
    }

    private static Predicate<ServingJob> selectedBy(List<String> values) throws FilterException {
        String text = String.join(",", values);
        Predicate<Map<String, String>> selector = LabelSelector.parse(text)
                .orElseThrow(() -> new FilterException(Message.of("serving.badSelector", text)));
        return row -> selector.test(row.labels());
    }
}
