package dev.pcmconsole.model.merge;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.gpu.CardJoin;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.site.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each card to a participant, and makes one row of a card that several sources report. */
final class CardPlacement {
    private record Host(@Nullable ParticipantRef place, String name) {}

    private final Map<Host, String> nodeNames = new HashMap<>();
    private final ParticipantResolver resolver;
    private final NodeNames nodes;
    private final Reading reading;
    private final Map<Claim, ParticipantRef> claimed = new LinkedHashMap<>();

    private CardPlacement(Reading reading, ParticipantResolver resolver, NodeNames nodes) {
        this.reading = reading;
        this.resolver = resolver;
        this.nodes = nodes;
        for (Claim claim : reading.claims()) {
            // A connection that names no participant gets its own only when one of its cards fits no other.
            if (claim.participant() != null || !claim.selector().isEmpty()) {
                claimed.put(claim, resolver.resolve(claim, reading));
            }
        }
    }

    static List<Gpu> cards(List<Reading> readings, ParticipantResolver resolver, List<Node> nodes) {
        NodeNames names = new NodeNames(nodes);
        Map<String, Gpu> cards = new LinkedHashMap<>();
        Set<String> live = new HashSet<>();
        readings.stream()
                .filter(reading -> reading.is(SourceRole.METRICS))
                .sorted(Comparator.comparing(reading -> !reading.live()))
                .forEach(reading -> {
                    CardPlacement placement = new CardPlacement(reading, resolver, names);
                    for (Gpu card : reading.rows(Report::gpus)) {
                        boolean outdated = !reading.live() && live.contains(card.key());
                        cards.merge(
                                card.key(), placement.place(card), outdated ? CardJoin::withIdentity : CardJoin::of);
                        if (reading.live()) {
                            live.add(card.key());
                        }
                    }
                });
        return List.copyOf(cards.values());
    }

    private Gpu place(Gpu card) {
        ParticipantRef resolved = homeOf(card);
        String node =
                card.node() == null ? null : nodeNames.computeIfAbsent(new Host(resolved, card.node()), this::nameOf);
        return GpuBuilder.builder(card).participant(resolved).node(node).build();
    }

    private String nameOf(Host host) {
        return nodes.find(host.name(), place -> place.equals(host.place()))
                .map(Node::name)
                .orElse(host.name());
    }

    private @Nullable ParticipantRef homeOf(Gpu card) {
        for (Map.Entry<Claim, ParticipantRef> entry : claimed.entrySet()) {
            Claim claim = entry.getKey();
            if (claim.selector().isEmpty() ? soleHome() : claim.selects(card)) {
                return entry.getValue();
            }
        }
        Optional<Node> node =
                nodes.find(card.node(), claimed::containsValue).or(() -> nodes.find(card.node(), any -> true));
        if (node.isPresent()) {
            return node.get().participant();
        }
        return claimed.isEmpty() && reading.claims().size() == 1
                ? resolver.resolve(reading.claims().get(0), reading)
                : null;
    }

    /** Whether every claim on this server names the same participant, so that it is not shared. */
    private boolean soleHome() {
        return claimed.size() == 1 || Set.copyOf(claimed.values()).size() == 1;
    }
}
