package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;

/**
 * How a pod asks for devices through DRA, within its namespace.
 *
 * @param template it names a template, from which each pod gets a claim of its own
 */
public record ClaimName(String name, boolean template) {
    /** {@code made} is a pod's {@code resourceClaimStatuses}, which name the claims that were made from templates. */
    static Map<ClaimName, Double> in(JsonNode podSpec, JsonNode made) {
        Map<ClaimName, Double> claims = new HashMap<>();
        for (JsonNode entry : podSpec.path("resourceClaims")) {
            JsonNode named = made.valueStream()
                    .filter(status -> status.path("name").equals(entry.path("name")) && status.has("resourceClaimName"))
                    .findFirst()
                    .orElse(entry);
            boolean template = !named.has("resourceClaimName");
            String name = named.path(template ? "resourceClaimTemplateName" : "resourceClaimName")
                    .asText();
            claims.merge(new ClaimName(name, template), 1.0, Double::sum);
        }
        return Map.copyOf(claims);
    }
}
