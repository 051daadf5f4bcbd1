package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every route that the console calls, after {@code /pcm/v1}. Path parameters follow the path, in order. */
public enum Route {
    ADAPTERS("GET", "adapter/list", "list"),
    CLUSTERS("GET", "adapter/cluster/list", "list"),
    CLUSTER("GET", "adapter/cluster/get"),
    TASKS("GET", "core/task/list", "list"),
    TASK_DETAILS("GET", "core/task/details"),
    QUEUES("GET", "hpc/queueAssets", "queueAssets"),
    HPC_LOG("GET", "hpc/jobLogs"),
    RESOURCES("POST", "schedule/queryResources", "data"),
    CARDS("GET", "schedule/getComputeCardsByCluster"),
    BALANCE("GET", "schedule/getClusterBalanceById"),
    STRATEGIES("GET", "schedule/ai/getStrategies"),
    RESOURCE_TYPES("GET", "schedule/ai/getResourceTypes"),
    TASK_TYPES("GET", "schedule/ai/getTaskTypes"),
    DATASETS("GET", "schedule/ai/getDatasets"),
    ALGORITHMS("GET", "schedule/ai/getAlgorithms"),
    AI_LOG("GET", "schedule/ai/getJobLog"),
    CODE("GET", "schedule/downloadAlgorithmCode"),
    INSTANCES("GET", "inference/deployInstanceList", "list"),

    CREATE_CLUSTER("POST", "adapter/cluster/create"),
    UPDATE_CLUSTER("PUT", "adapter/cluster/update"),
    DELETE_CLUSTER("DELETE", "adapter/cluster/delete"),
    DELETE_TASK("DELETE", "core/deleteTask"),
    SUBMIT_HPC("POST", "hpc/commitHpcTask"),
    CANCEL_JOB("DELETE", "hpc/cancelJob"),
    SUBMIT_AI("POST", "schedule/submit"),
    UPLOAD_CODE("POST", "schedule/uploadAlgorithmCode"),
    START_INSTANCE("POST", "inference/startDeployInstance"),
    STOP_INSTANCE("POST", "inference/stopDeployInstance");

    public final String method;
    public final String path;

    /** For a route whose records become rows: the field that holds them, unless the payload is the list itself. */
    final @Nullable String list;

    Route(String method, String path) {
        this(method, path, null);
    }

    Route(String method, String path, @Nullable String list) {
        this.list = list;
        this.method = method;
        this.path = path;
    }

    public boolean reads() {
        return method.equals("GET") || this == RESOURCES;
    }

    public RouteRequest with(String... pathValues) {
        return new RouteRequest(this, List.of(pathValues), Map.of(), null);
    }

    public RouteRequest query(String name, Object value) {
        return with().query(name, value);
    }

    public RouteRequest body(ObjectNode body) {
        return new RouteRequest(this, List.of(), Map.of(), body);
    }
}
