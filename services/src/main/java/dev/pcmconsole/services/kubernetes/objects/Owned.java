package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import org.jspecify.annotations.Nullable;

/** An object on the way from a pod to its top owner. */
public interface Owned {
    /** What is kept of a ReplicaSet, which only leads from pods to their Deployment. */
    record ReplicaSet(Ref ref, @Nullable Owner owner) implements Owned {
        public static ReplicaSet of(JsonNode object) {
            return new ReplicaSet(Ref.of(ApiKind.REPLICA_SET, object), Owner.controllerOf(object));
        }
    }

    Ref ref();

    /** Its controller. */
    @Nullable
    Owner owner();

    /** An owner further up that its labels name, for when its controller cannot be read. It has no uid. */
    default @Nullable Ref labelled() {
        return null;
    }

    /** The serving job of arena's that its labels name. */
    default @Nullable JobKey job() {
        return null;
    }
}
