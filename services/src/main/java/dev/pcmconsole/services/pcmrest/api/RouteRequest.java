package dev.pcmconsole.services.pcmrest.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request to a route. */
public record RouteRequest(
        Route route,
        List<String> pathValues,
        Map<String, String> query,
        @Nullable ObjectNode body) {
    public RouteRequest query(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(query);
        more.put(name, value.toString());
        return new RouteRequest(route, pathValues, more, body);
    }

    /** A body may hold secrets. */
    @Override
    public String toString() {
        return route.path;
    }
}
