package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the active alerts about a node or a participant, the most urgent first. */
public final class RowAlerts {
    private final Map<String, List<Alert>> byNode = new HashMap<>();
    private final Map<String, List<Alert>> byParticipant = new HashMap<>();
    private final Map<String, List<Alert>> bySource = new HashMap<>();

    public RowAlerts(Fleet fleet) {
        fleet.alerts().stream().filter(Alert::active).sorted(Alert.URGENCY).forEach(this::add);
    }

    /** That it is down, that its disk is full, that its cards are hot or faulty, or that an Alertmanager names it. */
    public List<Alert> of(Node node) {
        List<Alert> named = byNode.getOrDefault(node.key(), List.of());
        if (node.state() != NodeState.DOWN) {
            return named;
        }
        // One alert covers all of a participant's nodes that are down, but it names only the first few hundred.
        return merged(
                named,
                byParticipant.getOrDefault(node.participant().key(), List.of()).stream()
                        .filter(alert -> alert.finding().rule() == AlertRule.NODE_DOWN));
    }

    /** Those about it or anything on it, and those about the connections that report it. */
    public List<Alert> of(Participant site) {
        return merged(
                byParticipant.getOrDefault(site.key(), List.of()),
                site.origins().stream().flatMap(origin -> bySource.getOrDefault(origin.source(), List.of()).stream()));
    }

    private void add(Alert alert) {
        Finding finding = alert.finding();
        ParticipantRef place = finding.participant();
        if (finding.rule() == AlertRule.SOURCE_FAILING) {
            finding.sources().forEach(source -> put(bySource, source, alert));
        } else if (place != null) {
            put(byParticipant, place.key(), alert);
            switch (finding.rule()) {
                case GPU_HOT, GPU_FAULTY -> put(byNode, Node.key(place, finding.subject()), alert);
                case NODE_DOWN, STORAGE_LOW, ALERTMANAGER -> finding.members().forEach(key -> put(byNode, key, alert));
                default -> {}
            }
        }
    }

    private static void put(Map<String, List<Alert>> index, String key, Alert alert) {
        index.computeIfAbsent(key, unseen -> new ArrayList<>()).add(alert);
    }

    private static List<Alert> merged(List<Alert> some, Stream<Alert> more) {
        return Stream.concat(some.stream(), more)
                .distinct()
                .sorted(Alert.URGENCY)
                .toList();
    }
}
