package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Opens a Kubernetes connection for other sources that read through it, such as TensorFusion. It is opened on first
 * use, and is not polled.
 */
final class SharedClusters implements Clusters {
    private final Function<Connection, SourceOpener.Opened> open;
    private final Map<String, SourceOpener.Opened> inUse = new HashMap<>();
    private List<Connection> configured = List.of();

    SharedClusters(Function<Connection, SourceOpener.Opened> open) {
        this.open = open;
    }

    synchronized void configure(List<Connection> connections) {
        configured = connections.stream().map(Connection::withoutLine).toList();
        for (SourceOpener.Opened opened : List.copyOf(inUse.values())) {
            if (!configured.contains(opened.connection())) {
                inUse.remove(opened.connection().name());
                opened.close();
            }
        }
    }

    synchronized void reconnect() {
        inUse.values().forEach(opened -> opened.source().reconnect());
    }

    @Override
    public synchronized KubernetesReads named(String name) throws SourceException {
        return configured.stream()
                .filter(connection -> connection.name().equals(name))
                .findFirst()
                .flatMap(connection -> inUse.computeIfAbsent(name, unseen -> open.apply(connection))
                        .capability(KubernetesReads.class))
                .orElseThrow(() -> SourceException.error(Message.of("source.noCluster", name)));
    }
}
