package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request to a route. */
record Ask(
        Route route,
        List<String> pathValues,
        Map<String, String> query,
        @Nullable ObjectNode body) {
    Ask query(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(query);
        more.put(name, value.toString());
        return new Ask(route, pathValues, more, body);
    }

    /** A body may hold secrets. */
    @Override
    public String toString() {
        return route.path;
    }
}
