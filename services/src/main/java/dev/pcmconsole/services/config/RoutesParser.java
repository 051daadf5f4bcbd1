package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Reads paths on a connection's own server. None can name another server, which would then get the credentials. */
final class RoutesParser {
    private RoutesParser() {}

    static String path(Entry entry, String example) throws ConfigException {
        String path = entry.text(example);
        boolean plain = Stream.of(path.replaceFirst("^/", "").split("/", -1))
                .allMatch(segment -> segment.matches("[\\w~-][\\w.~-]*"));
        if (!plain) {
            throw entry.mistake(Message.of("config.notRoute", example));
        }
        return path;
    }

    static Map<String, String> paths(Entry entry, Setting setting) throws ConfigException {
        Map<String, String> paths = new HashMap<>();
        for (Entry route : entry.children(setting.example(), setting.choices()).values()) {
            paths.put(route.key(), path(route, route.key()));
        }
        return paths;
    }
}
