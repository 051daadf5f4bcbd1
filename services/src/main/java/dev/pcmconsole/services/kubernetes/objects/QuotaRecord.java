package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.Quota;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.util.List;

/**
 * What is kept of a ResourceQuota.
 *
 * @param scoped it counts only some pods, such as those of one priority class
 */
public record QuotaRecord(Ref ref, boolean scoped, List<Quota> limits) {
    public String namespace() {
        return ref.namespace();
    }

    public static QuotaRecord of(String source, JsonNode quota) {
        Ref ref = Ref.of(ApiKind.QUOTA, quota);
        JsonNode used = quota.at("/status/used");
        return new QuotaRecord(
                ref,
                !quota.at("/spec/scopes").isEmpty()
                        || !quota.at("/spec/scopeSelector").isEmpty(),
                quota.at("/spec/hard")
                        .propertyStream()
                        .map(limit -> new Quota(
                                source,
                                ref.namespace(),
                                ref.name(),
                                limit.getKey(),
                                Attributes.quantity(limit.getValue()),
                                used.has(limit.getKey()) ? Attributes.quantity(used.path(limit.getKey())) : null))
                        .toList());
    }
}
