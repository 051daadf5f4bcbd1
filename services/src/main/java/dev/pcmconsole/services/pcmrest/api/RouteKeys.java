package dev.pcmconsole.services.pcmrest.api;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.services.trace.Expected;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys that the console reads in each route's reply. */
final class RouteKeys {
    private static final Expected ENVELOPE =
            Expected.of("code? msg? message? errorMsg? error? errors? success? traceId?");
    static final Expected SIGN_IN = Expected.of("token tokenHead?").within(ENVELOPE);

    private static final String CLUSTER = "id adapterId name nickname? "
            + Stream.of(ClusterField.values()).map(field -> field.key() + "?").collect(Collectors.joining(" "));
    private static final String USAGE = "type name? total{unit value} available?{unit value}";
    private static final String INSTANCE =
            "id instanceId? instanceName? clusterId? clusterName? adapterName? modelName? modelType? inferCard? status? createTime? updateTime?";

    private static final Map<Route, Expected> ALL = Stream.of(Route.values())
            .collect(Collectors.toMap(
                    route -> route, route -> Expected.of(keys(route)).within(ENVELOPE)));

    private RouteKeys() {}

    static Expected of(Route route) {
        return requireNonNull(ALL.get(route));
    }

    private static String keys(Route route) {
        return switch (route) {
            case ADAPTERS -> page("id name|nickname type server version?");
            case CLUSTERS -> page(CLUSTER);
            case CLUSTER -> CLUSTER;
            case TASKS ->
                page(
                        "id name status adapterTypeDict commitTime|createdTime startTime endTime runningTime userName result? yamlString?");
            case TASK_DETAILS -> "name? clusterInfos? subTaskInfos{clusterId clusterName status remark? workDir?}";
            case QUEUES -> """
                    queueAssets{queueName participantId tenantName aclHosts queNodes queFreeNodes queNcpus queFreeNcpus
                    queMaxNgpus queMaxNdcus queMaxWalltime queMinNodect queMaxNodect queMinNcpus queMaxNcpus
                    queMaxPPN|queMaxPpn queMaxGpuPN queMaxDcuPN queChargeRate}""";
            case HPC_LOG -> "jobId outLogs errLogs";
            case RESOURCES ->
                "clusterID|clusterId resources{resource|type{%s} name? total? available? baseResources?{%1$s}}"
                        .formatted(USAGE);
            case CARDS -> "cards";
            case BALANCE -> "balance";
            case STRATEGIES -> "strategies";
            case RESOURCE_TYPES -> "resourceTypes";
            case TASK_TYPES -> "taskTypes";
            case DATASETS -> "datasets";
            case ALGORITHMS -> "algorithms";
            case AI_LOG -> "log";
            case CODE -> "code|algorithms";
            case INSTANCES -> page(INSTANCE + " instanceId|instances{" + INSTANCE + " instanceId clusterId status}");
            default -> "...";
        };
    }

    private static String page(String record) {
        return "list{" + record + "} total pageNum? pageSize?";
    }
}
