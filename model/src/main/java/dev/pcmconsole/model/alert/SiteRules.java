package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sources that fail, participants that fall silent, and nodes that are down. */
final class SiteRules {
    private SiteRules() {}

    /**
     * The metrics servers that participants name share one alert, because they all fail when the console's own network
     * does.
     */
    static Stream<Finding> sources(RuleInput input) {
        return input.fleet().sources().stream()
                .filter(source -> !source.messages().isEmpty())
                .collect(Collectors.groupingBy(source -> source.followed() ? "/followed" : source.name()))
                .entrySet()
                .stream()
                .map(group -> failing(group.getKey(), group.getValue()));
    }

    private static Finding failing(String cause, List<SourceStatus> sources) {
        SourceStatus first = sources.get(0);
        List<String> names = sources.stream().map(SourceStatus::name).toList();
        boolean lost = first.state().failing();
        Message one = lost
                ? Message.of("alerts.sourceFailing", first.name())
                : Message.of("alerts.sourcePartial", first.name());
        return FindingBuilder.builder()
                .id(RuleInput.id(AlertRule.SOURCE_FAILING, cause))
                .rule(AlertRule.SOURCE_FAILING)
                .severity(lost && !first.followed() ? Severity.CRITICAL : Severity.WARNING)
                .subject(first.name())
                .headline(sources.size() == 1 ? one : Message.of("alerts.followedFailing", sources.size()))
                .detail(first.messages().get(0))
                .since(RuleInput.earliest(sources.stream().map(SourceStatus::failingSince)))
                .members(names)
                .sources(names)
                .build();
    }

    static Stream<Finding> silence(RuleInput input) {
        List<Participant> silent = input.fleet().participants().stream()
                .filter(row -> row.state() == ParticipantState.OFFLINE || row.state() == ParticipantState.LATE)
                .toList();
        Map<String, List<Task>> hit = new HashMap<>();
        silent.forEach(row -> hit.put(row.key(), new ArrayList<>()));
        for (Task task : silent.isEmpty() ? List.<Task>of() : input.fleet().tasks()) {
            List<Task> tasks = hit.get(RuleInput.placeOf(task));
            if (tasks != null && !task.state().finished()) {
                tasks.add(task);
            }
        }
        return silent.stream().map(row -> silent(row, hit.getOrDefault(row.key(), List.of())));
    }

    private static Finding silent(Participant row, List<Task> hit) {
        boolean offline = row.state() == ParticipantState.OFFLINE;
        List<String> tenants = RuleInput.tenants(hit);
        return RuleInput.about(AlertRule.PARTICIPANT_SILENT, row.key(), List.of(row))
                .severity(offline ? Severity.CRITICAL : Severity.WARNING)
                .headline(offline ? Message.of("alerts.silent", row.name()) : Message.of("alerts.late", row.name()))
                .detail(Message.of(
                        "alerts.affected",
                        Message.of(
                                "common.tasks",
                                hit.stream().mapToLong(Task::count).sum()),
                        Message.of("common.tenants", tenants.size())))
                .since(row.lastHeard())
                .tenants(tenants)
                .sources(row.origins().stream().map(Origin::source).toList())
                .link(Link.toRow(RowKind.PARTICIPANTS, row.key()))
                .build();
    }

    static Stream<Finding> downNodes(RuleInput input) {
        return input.groups(input.fleet().nodes(), node -> node.state() == NodeState.DOWN, RuleInput::placeOf)
                .map(group -> {
                    List<Node> nodes = group.getValue();
                    Node first = nodes.get(0);
                    boolean alone = nodes.size() == 1;
                    return RuleInput.about(AlertRule.NODE_DOWN, group.getKey(), nodes)
                            .headline(
                                    alone
                                            ? Message.of("alerts.nodeDown", first.name())
                                            : Message.of("alerts.nodesDown", nodes.size()))
                            .detail(RuleInput.line(
                                    first,
                                    alone
                                            ? Stream.ofNullable(first.reason())
                                            : nodes.stream().map(Node::name)))
                            .since(RuleInput.earliest(nodes.stream().map(Node::since)))
                            .link(input.link(RowKind.NODES, nodes, "state:down"))
                            .build();
                });
    }
}
