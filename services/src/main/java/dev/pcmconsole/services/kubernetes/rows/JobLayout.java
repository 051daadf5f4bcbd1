package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one type of serving job is made of objects.
 *
 * @param ports the names of its serving ports, with how each is shown
 * @param routed Istio may route to it
 * @param maker the custom resource from which an operator makes the Deployment; the operator undoes changes to it
 */
public record JobLayout(
        ApiKind root,
        Map<String, String> ports,
        boolean routed,
        @Nullable ApiKind maker) {
    private static final Map<String, String> USUAL = Map.of("grpc-serving", "GRPC", "http-serving", "RESTFUL");
    private static final JobLayout PLAIN = new JobLayout(ApiKind.DEPLOYMENT, USUAL, false, null);
    private static final Map<ServingType, JobLayout> ALL = Map.of(
            ServingType.CUSTOM, PLAIN,
            ServingType.TENSORRT, PLAIN,
            ServingType.TRITON, PLAIN,
            ServingType.TENSORFLOW, new JobLayout(ApiKind.DEPLOYMENT, USUAL, true, null),
            ServingType.KFSERVING, new JobLayout(ApiKind.DEPLOYMENT, USUAL, true, ApiKind.KFSERVING),
            ServingType.SELDON,
                    new JobLayout(ApiKind.DEPLOYMENT, Map.of("grpc", "GRPC", "http", "RESTFUL"), true, ApiKind.SELDON),
            ServingType.KSERVE, new JobLayout(ApiKind.KSERVE, Map.of(), false, null),
            ServingType.DISTRIBUTED, new JobLayout(ApiKind.LEADER_WORKER_SET, USUAL, false, null));

    public static JobLayout of(ServingType type) {
        return ALL.getOrDefault(type, PLAIN);
    }
}
