package dev.pcmconsole.services.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.serving.Share;
import java.util.List;

/**
 * What is kept of an Istio VirtualService.
 *
 * @param exposed a gateway, and not only the mesh, routes through it
 * @param traffic empty where it does not tell versions apart
 */
public record RouteRecord(String namespace, String name, boolean exposed, List<Share> traffic) {
    public static final String SUBSET = "subset-";

    public static RouteRecord of(JsonNode service) {
        JsonNode routes = service.at("/spec/http").path(splitRule(service)).path("route");
        List<Share> traffic = routes.valueStream()
                .map(route -> new Share(
                        subsetOf(route).substring(SUBSET.length()),
                        route.path("weight").asInt(routes.size() == 1 ? 100 : 0)))
                .toList();
        return new RouteRecord(
                service.at("/metadata/namespace").asText(),
                service.at("/metadata/name").asText(),
                service.at("/spec/gateways")
                        .valueStream()
                        .anyMatch(gateway -> !gateway.asText().equals("mesh")),
                traffic);
    }

    /**
     * The index of the last rule that routes by version, or -1. Istio tries rules in order, so that one gets all
     * remaining requests.
     */
    public static int splitRule(JsonNode service) {
        JsonNode rules = service.at("/spec/http");
        for (int i = rules.size() - 1; i >= 0; i--) {
            JsonNode routes = rules.path(i).path("route");
            if (!routes.isEmpty()
                    && routes.valueStream().allMatch(route -> subsetOf(route).startsWith(SUBSET))) {
                return i;
            }
        }
        return -1;
    }

    private static String subsetOf(JsonNode route) {
        return route.at("/destination/subset").asText();
    }
}
