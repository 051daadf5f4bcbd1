package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.alert.RowAlerts;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the map of nodes: a cell for each, by participant, in the shape and colour of its state. */
public final class NodeMap {
    private final Presenter show;
    private final Texts texts;
    private final Freshness freshness;
    private final RowAlerts alerts;

    private NodeMap(Fleet fleet, Texts texts) {
        this.texts = texts;
        show = new Presenter(texts);
        freshness = Freshness.of(fleet);
        alerts = new RowAlerts(fleet);
    }

    /** The participants, and the nodes of each, are drawn in the order of {@code nodes}. Call it off the FX thread. */
    public static MapContent of(Fleet fleet, List<Node> nodes, Texts texts) {
        return new NodeMap(fleet, texts).content(nodes);
    }

    private MapContent content(List<Node> nodes) {
        List<MapContent.Section> sections = nodes.stream()
                .collect(Collectors.groupingBy(Node::participant, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::section)
                .toList();
        Map<CellStyle, String> legend = new EnumMap<>(CellStyle.class);
        nodes.stream()
                .collect(Collectors.groupingBy(this::look))
                .forEach((look, alike) -> legend.put(
                        look,
                        texts.get(
                                "table.tab",
                                look == CellStyle.ALARM
                                        ? texts.get("nodes.map.alarm")
                                        : texts.word(alike.get(0).state()),
                                alike.size())));
        return new MapContent(texts.get("gpus.map.nodes", nodes.size()), sections, legend);
    }

    private MapContent.Section section(List<Node> nodes) {
        String count = texts.get("gpus.map.nodes", nodes.size());
        long down =
                nodes.stream().filter(node -> node.state() == NodeState.DOWN).count();
        String trouble = texts.get("nodes.map.down", down);
        return new MapContent.Section(
                nodes.get(0).participant().name(),
                down == 0 ? count : count + " · " + trouble,
                down == 0 ? texts.formats().number(nodes.size()) : trouble,
                nodes.stream().map(this::block).toList());
    }

    private MapContent.Block block(Node node) {
        CellStyle look = look(node);
        Shown state = show.state(node);
        String note = look == CellStyle.ALARM && !node.hasFaultyGpus()
                ? texts.get("nodes.map.alarm")
                : node.stateInferred() ? state.asText() : state.text();
        return new MapContent.Block(
                node.name(), note, List.of(new MapContent.Cell(node, look, 0, freshness.isStale(node))));
    }

    private CellStyle look(Node node) {
        if (node.state() != NodeState.DOWN
                && (node.hasFaultyGpus()
                        || alerts.of(node).stream().anyMatch(alert -> alert.severity() == Severity.CRITICAL))) {
            return CellStyle.ALARM;
        }
        return switch (node.state()) {
            case IDLE -> CellStyle.NODE_IDLE;
            case MIXED -> CellStyle.NODE_MIXED;
            case ALLOCATED -> CellStyle.NODE_FULL;
            case DRAINING -> CellStyle.NODE_DRAINING;
            case DRAINED -> CellStyle.NODE_DRAINED;
            case UNAVAILABLE -> CellStyle.UNAVAILABLE;
            case DOWN -> CellStyle.FAULT;
            case UNKNOWN -> CellStyle.NO_DATA;
        };
    }
}
