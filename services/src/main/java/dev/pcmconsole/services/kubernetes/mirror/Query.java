package dev.pcmconsole.services.kubernetes.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One list that is mirrored.
 *
 * @param namespace empty for the whole cluster
 * @param needs the kind without which the list is not worth asking for, which is most often its own
 * @param reader what to keep of an object, or null to keep nothing
 */
record Query<T>(
        ApiKind kind,
        ApiKind needs,
        String namespace,
        Map<String, String> selectors,
        Function<JsonNode, @Nullable T> reader) {
    Map<String, String> with(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(selectors);
        all.putAll(more);
        return all;
    }

    /** ReplicaSets are many, and each repeats a whole pod template. */
    boolean metadataOnly() {
        return kind == ApiKind.REPLICA_SET;
    }

    String label() {
        return kind.resource() + (namespace.isEmpty() ? "" : " (" + namespace + ")");
    }
}
