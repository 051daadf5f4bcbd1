package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts what the namespaces with a ResourceQuota use. */
final class Quotas {
    private static final Map<String, Integer> CARDS =
            new TreeMap<>(Map.of("language-lab", 40, "imaging", 40, "speech", 24));

    private Quotas() {}

    static void count(ObjectStore store, long now) {
        CARDS.forEach((namespace, cards) -> {
            Address list = Address.pod(namespace, "");
            List<StoredObject> pods = store.after(list, namespace + "/").stream()
                    .takeWhile(pod -> pod.fits(list, List.of()))
                    .filter(pod -> !pod.fits(list, List.of("status.phase=Succeeded")))
                    .toList();
            int used = pods.stream()
                    .mapToInt(pod -> pod.tree()
                            .at("/spec/containers/0/resources/requests")
                            .path(Manifests.GPU)
                            .asInt())
                    .sum();
            ObjectNode quota = Manifests.of("v1", "ResourceQuota", namespace, "compute", Map.of());
            quota.withObject("/spec/hard")
                    .put("requests." + Manifests.GPU, String.valueOf(cards))
                    .put("pods", "200");
            quota.withObject("/status/used")
                    .put("requests." + Manifests.GPU, String.valueOf(used))
                    .put("pods", String.valueOf(pods.size()));
            store.put(quota, null, now);
        });
    }
}
