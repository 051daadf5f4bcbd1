package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An adapter as its coordinator lists it, with the clusters that are reached through it.
 *
 * @param server its address, without any password or query
 */
public record ListedAdapter(
        Adapter adapter,
        @Nullable String server,
        @Nullable String version,
        List<ParticipantRef> clusters,
        List<Origin> origins)
        implements Row {
    public static String keyOf(Adapter adapter) {
        return adapter.connection() + "/adapter/" + adapter.id();
    }

    @Override
    public String key() {
        return keyOf(adapter);
    }

    @Override
    public String name() {
        return adapter.name();
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return null;
    }

    @Override
    public boolean isOn(String participantKey) {
        return clusters.stream().anyMatch(cluster -> cluster.key().equals(participantKey));
    }

    public ListedAdapter withClusters(List<ParticipantRef> others) {
        return new ListedAdapter(adapter, server, version, others, origins);
    }
}
