package dev.pcmconsole.services.demo.rest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A method and a path after {@code /pcm/v1}, in which {@code :name} stands for any non-empty segment. */
record Route(String method, String path, Function<Call, Payload> handler) {
    static Route get(String path, Function<Call, Payload> handler) {
        return new Route("GET", path, handler);
    }

    static Route post(String path, Function<Call, Payload> handler) {
        return new Route("POST", path, handler);
    }

    static Route delete(String path, Function<Call, Payload> handler) {
        return new Route("DELETE", path, handler);
    }

    /** The path parameters, if the segments are this route's. */
    Optional<Map<String, String>> match(List<String> segments) {
        String[] parts = ("pcm/v1" + path).split("/", -1);
        if (parts.length != segments.size()) {
            return Optional.empty();
        }
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].startsWith(":") && !segments.get(i).isEmpty()) {
                values.put(parts[i].substring(1), segments.get(i));
            } else if (!parts[i].equals(segments.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(values);
    }
}
