package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.site.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the scheduler's node for a host name, which an exporter may give with its domain or in another case. */
final class NodeNames {
    private final Map<String, List<Node>> byShortName = new HashMap<>();

    NodeNames(List<Node> nodes) {
        nodes.forEach(node -> byShortName
                .computeIfAbsent(shorten(node.name()), name -> new ArrayList<>(1))
                .add(node));
    }

    /**
     * The node of that name on the admitted participants. Empty if several have the name, since a guess could mislead.
     */
    Optional<Node> find(@Nullable String host, Predicate<ParticipantRef> admitted) {
        if (host == null) {
            return Optional.empty();
        }
        List<Node> fits = byShortName.getOrDefault(shorten(host), List.of()).stream()
                .filter(node -> admitted.test(node.participant()))
                .filter(node ->
                        node.name().equalsIgnoreCase(host) || node.name().contains(".") != host.contains("."))
                .toList();
        return fits.size() == 1 ? Optional.of(fits.get(0)) : Optional.empty();
    }

    private static String shorten(String host) {
        int dot = host.indexOf('.');
        return Names.lower(dot < 0 ? host : host.substring(0, dot));
    }
}
