package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import org.jspecify.annotations.Nullable;

/** What is kept of a ReplicaSet, which only leads from pods to their Deployment. */
public record ReplicaSetRecord(Ref ref, @Nullable Owner owner) implements Owned {
    public static ReplicaSetRecord of(JsonNode object) {
        return new ReplicaSetRecord(Ref.of(ApiKind.REPLICA_SET, object), Owner.controllerOf(object));
    }
}
