package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a ResourceClaim, or of a template for one.
 *
 * @param cards the whole cards that it asks for; null where the request leaves the number open
 * @param slices it asks for MIG slices
 * @param allocated the {@linkplain DeviceRecord#id GPU devices} that it was given; null before that
 */
public record ClaimRecord(
        String namespace,
        ClaimName name,
        @Nullable Long cards,
        boolean slices,
        @Nullable List<String> allocated) {
    public static ClaimRecord of(ApiKind kind, JsonNode claim) {
        boolean template = kind == ApiKind.RESOURCE_CLAIM_TEMPLATE;
        long cards = 0;
        boolean open = false;
        boolean slices = false;
        for (JsonNode request : claim.at(template ? "/spec/spec/devices/requests" : "/spec/devices/requests")) {
            // v1beta1 has the fields of "exactly" on the request itself.
            JsonNode exactly = request.has("exactly") ? request.path("exactly") : request;
            String deviceClass = exactly.path("deviceClassName").asText();
            if (exactly.path("adminAccess").asBoolean()) {
                continue;
            }
            if (deviceClass.startsWith("mig.")) {
                slices = true;
            } else if (deviceClass.contains("gpu")) {
                cards += exactly.path("count").asLong(1);
                open |= exactly.path("allocationMode").asText().equals("All");
            }
            open |= request.path("firstAvailable")
                    .valueStream()
                    .anyMatch(choice -> choice.path("deviceClassName").asText().matches(".*gpu.*|mig\\..*"));
        }
        JsonNode allocation = claim.at("/status/allocation");
        Ref ref = Ref.of(kind, claim);
        return new ClaimRecord(
                ref.namespace(),
                new ClaimName(ref.name(), template),
                open ? null : cards,
                slices,
                allocation.isObject() ? devices(allocation.at("/devices/results")) : null);
    }

    private static List<String> devices(JsonNode results) {
        return results.valueStream()
                .filter(result -> DeviceRecord.isGpuDriver(result)
                        && !result.path("adminAccess").asBoolean())
                .map(result -> DeviceRecord.id(result, result.path("pool"), result.path("device")))
                .distinct()
                .toList();
    }
}
