package dev.pcmconsole.services.kubernetes.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A custom resource is checked only as far as its schema goes, so any field may hold anything. */
class ReadersTest {
    private static final List<String> PATHS = List.of(
            "/metadata/ownerReferences",
            "/metadata/labels/pod-template-hash",
            "/spec/template/spec/containers",
            "/spec/template/spec/resourceClaims",
            "/spec/resourceClaims",
            "/spec/replicas",
            "/spec/parallelism",
            "/spec/replicatedJobs",
            "/spec/tasks",
            "/spec/workerGroupSpecs",
            "/spec/rayClusterSpec/workerGroupSpecs",
            "/spec/trainer/resourcesPerNode",
            "/spec/predictor/model",
            "/spec/leaderWorkerTemplate/size",
            "/spec/tfReplicaSpecs",
            "/spec/resourceGroups",
            "/spec/devices",
            "/spec/driver",
            "/spec/capability",
            "/status/conditions",
            "/status/state",
            "/status/startTime",
            "/status/allocation/devices/results",
            "/status/admissionChecks",
            "/status/flavorsUsage",
            "/status/resourceClaimStatuses");
    private static final List<String> VALUES = List.of(
            "null",
            "-3",
            "1e300",
            "true",
            "'gpu.x'",
            "'2026-13-45T00:00:00Z'",
            "[]",
            "[null, 7, [], 'x']",
            "{'limits': 'x'}",
            "[{'controller': true, 'kind': 'ReplicaSet', 'apiVersion': 'apps/v1', 'name': ''}]",
            "[{'status': 'Pending'}, {'type': 'Failed', 'status': 'True', 'lastTransitionTime': 5}]",
            "[{'replicas': -1, 'numOfHosts': 9e18, 'resources': {'limits': {'nvidia.com/gpu': -2}}, 'template': []}]",
            "[{'flavors': [{'resources': [{'name': 'cpu', 'nominalQuota': {}, 'lendingLimit': 'lots'}]}]}]");

    @Property(tries = 300, seed = "15")
    void anyObjectIsReadOrRefusedAsMalformed(@ForAll Random random) throws IOException {
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (String path : PATHS) {
            if (random.nextInt(4) == 0) {
                JsonPointer pointer = JsonPointer.compile(path);
                object.withObject(pointer.head())
                        .set(
                                pointer.last().getMatchingProperty(),
                                Json.MAPPER.readTree(VALUES.get(random.nextInt(VALUES.size()))
                                        .replace('\'', '"')));
            }
        }
        List<Function<JsonNode, ?>> readers = new ArrayList<>(List.of(
                PodRecord::of,
                Owned.ReplicaSet::of,
                QueueEntry::workload,
                QueueEntry::podGroup,
                VolcanoQueueRecord::of,
                DeviceRecord.Slice::of,
                json -> KueueRecord.of(ApiKind.CLUSTER_QUEUE, json),
                json -> ClaimRecord.of(ApiKind.RESOURCE_CLAIM, json)));
        WorkloadKind.ALL.forEach(kind -> readers.add(json -> Workload.of(kind, json)));

        for (Function<JsonNode, ?> reader : readers) {
            try {
                // An update that changes nothing must give an equal record, or each would make the rows anew.
                assertThat(reader.apply(object)).isEqualTo(reader.apply(object.deepCopy()));
            } catch (RuntimeException e) {
                assertThat(e).isInstanceOfAny(IllegalArgumentException.class, DateTimeException.class);
            }
        }
    }
}
