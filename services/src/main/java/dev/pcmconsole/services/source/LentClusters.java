package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Opens a Kubernetes connection for the sources that read through it. It is not polled, so it costs nothing until used. */
final class LentClusters implements Clusters {
    private final Function<Connection, SourceOpener.Opened> open;
    private final Map<String, SourceOpener.Opened> lent = new HashMap<>();
    private List<Connection> configured = List.of();

    LentClusters(Function<Connection, SourceOpener.Opened> open) {
        this.open = open;
    }

    synchronized void configure(List<Connection> connections) {
        configured = connections.stream().map(Connection::withoutLine).toList();
        for (SourceOpener.Opened opened : List.copyOf(lent.values())) {
            if (!configured.contains(opened.connection())) {
                lent.remove(opened.connection().name());
                opened.close();
            }
        }
    }

    synchronized void reconnect() {
        lent.values().forEach(opened -> opened.source().reconnect());
    }

    @Override
    public synchronized KubernetesReads named(String name) throws SourceException {
        return configured.stream()
                .filter(connection -> connection.name().equals(name))
                .findFirst()
                .flatMap(connection -> lent.computeIfAbsent(name, unseen -> open.apply(connection))
                        .capability(KubernetesReads.class))
                .orElseThrow(() -> SourceException.error(Message.of("source.noCluster", name)));
    }
}
