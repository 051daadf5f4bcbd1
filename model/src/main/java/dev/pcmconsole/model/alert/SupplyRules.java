package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Storage and money that run low. Each clears only a fifth above its threshold. */
final class SupplyRules {
    private static final double SLACK = 0.2;

    private SupplyRules() {}

    static Stream<Finding> disks(RuleInput input) {
        Predicate<Node> low = node -> isLow(input, AlertRule.STORAGE_LOW, disksOf(node), freePercent(node));
        return input.groups(input.fleet().nodes(), low, SupplyRules::disksOf).map(group -> {
            List<Node> nodes = group.getValue();
            return RuleInput.about(AlertRule.STORAGE_LOW, group.getKey(), nodes)
                    .headline(Message.of("alerts.disks", nodes.size()))
                    .detail(RuleInput.line(nodes.get(0), nodes.stream().map(Node::name)))
                    .link(input.link(
                            RowKind.NODES,
                            nodes,
                            "diskUsedPercent>"
                                    + (long) (99
                                            - input.rules()
                                                            .of(AlertRule.STORAGE_LOW)
                                                            .threshold()
                                                    * (1 + SLACK))))
                    .build();
        });
    }

    static Stream<Finding> participants(RuleInput input) {
        return Stream.of(
                        low(input, AlertRule.STORAGE_LOW, "alerts.storage", "alerts.percentLeft"),
                        low(input, AlertRule.FREE_STORAGE_LOW, "alerts.storage", "alerts.left"),
                        low(input, AlertRule.BALANCE_LOW, "alerts.balance", "alerts.balanceLeft"))
                .flatMap(Function.identity());
    }

    /** The figure of a node or participant that one of these rules looks at, if it has it. */
    static @Nullable Number figure(AlertRule rule, Row row) {
        if (!(row instanceof Participant site)) {
            return row instanceof Node node ? freePercent(node) : null;
        }
        Cluster cluster = site.cluster();
        if (rule == AlertRule.FREE_STORAGE_LOW) {
            return site.storageFree();
        }
        if (rule == AlertRule.BALANCE_LOW) {
            Amount balance = cluster == null ? null : cluster.balance();
            return balance == null ? null : balance.value();
        }
        Pool storage = cluster == null ? Pool.UNKNOWN : cluster.pool(Usage.Kind.STORAGE);
        Long total = storage.total();
        Long free = storage.free();
        return total == null || free == null || total == 0 ? null : 100.0 * free / total;
    }

    private static Stream<Finding> low(RuleInput input, AlertRule rule, String headline, String detail) {
        return input.fleet().participants().stream()
                .filter(row -> isLow(input, rule, row.key(), figure(rule, row))
                        && !input.freshness().isStale(row))
                .map(row -> RuleInput.about(rule, row.key(), List.of(row))
                        .headline(Message.of(headline, row.name()))
                        .detail(Message.of(detail, requireNonNull(figure(rule, row))))
                        .link(Link.toRow(RowKind.PARTICIPANTS, row.key()))
                        .build());
    }

    private static boolean isLow(RuleInput input, AlertRule rule, String cause, @Nullable Number figure) {
        double limit = input.rules().of(rule).threshold();
        return figure != null
                && figure.doubleValue() < limit * (1 + SLACK)
                && figure.doubleValue() < input.threshold(rule, cause, limit * SLACK);
    }

    private static String disksOf(Node node) {
        return RuleInput.placeOf(node) + "/disks";
    }

    private static @Nullable Double freePercent(Node node) {
        Space disk = node.disk();
        Double used = disk == null ? null : disk.usedPercent();
        return used == null ? null : 100 - used;
    }
}
