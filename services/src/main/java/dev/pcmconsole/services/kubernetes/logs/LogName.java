package dev.pcmconsole.services.kubernetes.logs;

import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import java.util.Map;
import java.util.TreeMap;

/** Names one log of one container. */
record LogName(Ref pod, String container, boolean previous) {
    static LogName parse(String text) {
        String[] parts = text.split(" ", 3);
        return new LogName(Ref.parse(parts[0]), parts[1], Boolean.parseBoolean(parts[2]));
    }

    String text() {
        return pod.text() + " " + container + " " + previous;
    }

    String path(ApiServer server) throws Refusal {
        return server.path(pod) + "/log";
    }

    Map<String, String> query(Map<String, String> more) {
        Map<String, String> query = new TreeMap<>(more);
        query.put("container", container);
        if (previous) {
            query.put("previous", "true");
        }
        return query;
    }
}
