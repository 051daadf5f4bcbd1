package dev.pcmconsole.model.alert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cards that are hot, faulty, or held and idle. Heat and faults raise one alert for each node. */
final class CardRules {
    private static final double COOLED_BY = 5;

    private CardRules() {}

    static Stream<Finding> heat(RuleInput input) {
        double limit = input.rules().of(AlertRule.GPU_HOT).threshold();
        Predicate<Gpu> hot = card -> celsius(card) >= limit - COOLED_BY
                && celsius(card) >= input.threshold(AlertRule.GPU_HOT, nodeOf(card), -COOLED_BY);
        return input.groups(input.fleet().gpus(), hot, CardRules::nodeOf).map(group -> {
            List<Gpu> cards = group.getValue();
            Gpu hottest = Collections.max(cards, Comparator.comparingDouble(CardRules::celsius));
            long degrees = Math.round(celsius(hottest));
            // A firing alert already knows when it began, so the samples need not be searched again.
            boolean dated = input.raised().contains(RuleInput.id(AlertRule.GPU_HOT, group.getKey()));
            return onNode(AlertRule.GPU_HOT, group.getKey(), cards, hottest)
                    .headline(
                            cards.size() == 1
                                    ? Message.of("alerts.hot", hottest.name(), degrees)
                                    : Message.of(
                                            "alerts.severalHot",
                                            cards.size(),
                                            requireNonNullElse(hottest.node(), "?"),
                                            degrees))
                    .detail(RuleInput.line(hottest, hottest.owners().stream().map(GpuOwner::certainName)))
                    .since(
                            dated
                                    ? null
                                    : RuleInput.earliest(
                                            cards.stream().map(card -> hotSince(input.fleet(), card, limit))))
                    .build();
        });
    }

    static Stream<Finding> faults(RuleInput input) {
        return input.groups(input.fleet().gpus(), card -> !card.faults().isEmpty(), CardRules::nodeOf)
                .map(group -> {
                    List<Gpu> cards = group.getValue();
                    Gpu first = cards.get(0);
                    return onNode(AlertRule.GPU_FAULTY, group.getKey(), cards, first)
                            .headline(
                                    cards.size() == 1
                                            ? Message.of("alerts.faulty", first.name())
                                            : Message.of(
                                                    "alerts.severalFaulty",
                                                    cards.size(),
                                                    requireNonNullElse(first.node(), "?")))
                            .detail(
                                    first.participant() == null
                                                    && first.owners().isEmpty()
                                            ? first.faults().get(0).describe()
                                            : Message.of(
                                                    "history.with",
                                                    first.faults().get(0).describe(),
                                                    RuleInput.line(
                                                            first,
                                                            first.owners().stream()
                                                                    .map(GpuOwner::certainName))))
                            .build();
                });
    }

    static Stream<Finding> idleness(RuleInput input) {
        return input.groups(input.fleet().gpus(), card -> card.idleSince() != null, RuleInput::placeOf)
                .filter(group -> group.getValue().size()
                        >= input.rules().of(AlertRule.GPU_IDLE).threshold())
                .map(group -> {
                    List<Gpu> cards = group.getValue();
                    long seconds = cards.stream()
                            .mapToLong(card -> Duration.between(requireNonNull(card.idleSince()), input.now())
                                    .toSeconds())
                            .sum();
                    return RuleInput.about(AlertRule.GPU_IDLE, group.getKey(), cards)
                            .headline(Message.of("alerts.idle", cards.size()))
                            .detail(Message.of(
                                    "alerts.wasted",
                                    RuleInput.line(cards.get(0), tenants(cards).stream()),
                                    Math.floor(seconds / 360.0) / 10))
                            .since(RuleInput.earliest(cards.stream().map(Gpu::idleSince)))
                            .tenants(tenants(cards))
                            .link(input.link(RowKind.GPUS, cards, "state:idle"))
                            .build();
                });
    }

    private static FindingBuilder onNode(AlertRule rule, String cause, List<Gpu> cards, Gpu worst) {
        return RuleInput.about(rule, cause, cards)
                .severity(Severity.CRITICAL)
                .subject(requireNonNullElse(worst.node(), worst.name()))
                .tenants(tenants(cards))
                .link(Link.toRow(RowKind.GPUS, worst.key()));
    }

    /** The start of the unbroken run of hot samples that ends with the newest. */
    private static @Nullable Instant hotSince(Fleet fleet, Gpu card, double limit) {
        Series past = fleet.history().mean(List.of(card), GpuMetric.TEMPERATURE);
        int first = past.size();
        while (first > 0 && past.value(first - 1) >= limit) {
            first--;
        }
        return first == past.size() ? null : Instant.ofEpochMilli(past.millis(first));
    }

    private static List<String> tenants(List<Gpu> cards) {
        return cards.stream()
                .flatMap(card -> card.tenants().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static String nodeOf(Gpu card) {
        return RuleInput.placeOf(card) + "/" + requireNonNullElse(card.node(), card.key());
    }

    private static double celsius(Gpu card) {
        return requireNonNullElse(card.temperatureC(), Double.NaN);
    }
}
