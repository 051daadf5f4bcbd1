package dev.pcmconsole.model.insight;

import static dev.pcmconsole.model.insight.Concern.Severity.CRITICAL;
import static dev.pcmconsole.model.insight.Concern.Severity.WARNING;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what is wrong in a fleet, gravest first. One cause gives one concern, and stale rows give none. */
public final class Attention {
    private static final int BACKED_UP = 10;
    private static final double FULL_BELOW = 0.05;
    private static final int NAMED = 3;

    private final Fleet fleet;
    private final Freshness freshness;

    private Attention(Fleet fleet) {
        this.fleet = fleet;
        freshness = Freshness.of(fleet);
    }

    public static List<Concern> of(Fleet fleet) {
        Attention rules = new Attention(fleet);
        return Stream.of(
                        rules.sources(),
                        rules.silence(),
                        rules.heat(),
                        rules.idleCards(),
                        rules.fullQueues(),
                        rules.downNodes())
                .flatMap(Function.identity())
                .sorted(Comparator.comparing(Concern::severity))
                .toList();
    }

    private Stream<Concern> sources() {
        return fleet.sources().stream()
                .filter(source -> !source.messages().isEmpty())
                .map(source -> new Concern(
                        source.state().failing() && !source.followed() ? CRITICAL : WARNING,
                        source.state().failing()
                                ? Message.of("attention.sourceFailing", source.name())
                                : Message.of("attention.sourcePartial", source.name()),
                        source.messages().get(0),
                        source.failingSince(),
                        null));
    }

    private Stream<Concern> silence() {
        return fleet.participants().stream()
                .filter(row -> row.state() == ParticipantState.OFFLINE || row.state() == ParticipantState.LATE)
                .map(row -> {
                    List<Task> hit = fleet.tasks().stream()
                            .filter(task ->
                                    task.isOn(row.key()) && !task.state().finished())
                            .toList();
                    long tenants = hit.stream()
                            .map(Task::tenant)
                            .filter(Objects::nonNull)
                            .distinct()
                            .count();
                    boolean offline = row.state() == ParticipantState.OFFLINE;
                    return new Concern(
                            offline ? CRITICAL : WARNING,
                            offline
                                    ? Message.of("attention.silent", row.name())
                                    : Message.of("attention.late", row.name()),
                            Message.of(
                                    "attention.affected",
                                    Message.of("common.tasks", hit.size()),
                                    Message.of("common.tenants", tenants)),
                            row.lastHeard(),
                            Link.toRow(RowKind.PARTICIPANTS, row.key()));
                });
    }

    private Stream<Concern> heat() {
        return groups(fleet.gpus(), Gpu::hot, card -> card.participantName() + "/" + card.node())
                .map(cards -> {
                    Gpu hottest = Collections.max(cards, Comparator.comparing(Attention::celsius));
                    Message headline = cards.size() == 1
                            ? Message.of("attention.hot", hottest.name(), celsius(hottest))
                            : Message.of(
                                    "attention.severalHot",
                                    cards.size(),
                                    requireNonNullElse(hottest.node(), "?"),
                                    celsius(hottest));
                    Stream<String> holders = hottest.owners().stream().map(GpuOwner::name);
                    return new Concern(
                            CRITICAL, headline, line(hottest, holders), null, Link.toRow(RowKind.GPUS, hottest.key()));
                });
    }

    private Stream<Concern> idleCards() {
        return groups(fleet.gpus(), card -> card.idleSince() != null, Attention::placeOf)
                .map(cards -> {
                    Gpu first = cards.get(0);
                    ParticipantRef place = first.participant();
                    return new Concern(
                            WARNING,
                            Message.of("attention.idle", cards.size()),
                            line(first, cards.stream().flatMap(card -> card.tenants().stream())),
                            earliest(cards.stream().map(Gpu::idleSince)),
                            Link.toRows(
                                    RowKind.GPUS, "state:idle" + (place == null ? "" : " " + Filter.on(place, fleet))));
                });
    }

    private Stream<Concern> fullQueues() {
        return fleet.queues().stream()
                .filter(queue -> queue.pendingTasks() >= BACKED_UP && !freshness.isStale(queue))
                .filter(queue -> exhausted(queue.cpus()) || exhausted(queue.gpus()))
                .sorted(Comparator.comparingLong(Queue::pendingTasks).reversed())
                .map(queue -> new Concern(
                        WARNING,
                        Message.of(
                                "attention.queueFull",
                                queue.name(),
                                queue.participant().name()),
                        Message.of("attention.waiting", queue.pendingTasks(), queue.runningTasks()),
                        queue.waitingSince(),
                        Link.toRow(RowKind.QUEUES, queue.key())));
    }

    private Stream<Concern> downNodes() {
        return groups(fleet.nodes(), node -> node.state() == NodeState.DOWN, Attention::placeOf)
                .map(nodes -> {
                    Node first = nodes.get(0);
                    Instant since = earliest(nodes.stream().map(Node::since));
                    if (nodes.size() == 1) {
                        Message reason = line(first, Stream.ofNullable(first.reason()));
                        return new Concern(
                                WARNING,
                                Message.of("attention.nodeDown", first.name()),
                                reason,
                                since,
                                Link.toRow(RowKind.NODES, first.key()));
                    }
                    Link link = Link.toRows(RowKind.NODES, "state:down " + Filter.on(first.participant(), fleet));
                    return new Concern(
                            WARNING,
                            Message.of("attention.nodesDown", nodes.size()),
                            line(first, nodes.stream().map(Node::name)),
                            since,
                            link);
                });
    }

    private <R extends Row> Stream<List<R>> groups(List<R> rows, Predicate<R> troubled, Function<R, String> cause) {
        return rows.stream()
                .filter(troubled.and(row -> !freshness.isStale(row)))
                .collect(Collectors.groupingBy(cause, TreeMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static String placeOf(Row row) {
        ParticipantRef place = row.participant();
        return place == null ? "" : place.key();
    }

    private static Message line(Row row, Stream<String> names) {
        List<String> all = names.distinct().toList();
        String some = String.join(", ", all.subList(0, Math.min(NAMED, all.size()))) + (all.size() > NAMED ? " …" : "");
        return Message.verbatim(Stream.of(row.participantName(), Names.blankToNull(some))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · ")));
    }

    private static @Nullable Instant earliest(Stream<@Nullable Instant> times) {
        return times.filter(Objects::nonNull).min(Comparator.naturalOrder()).orElse(null);
    }

    private static long celsius(Gpu card) {
        return Math.round(requireNonNull(card.temperatureC()));
    }

    private static boolean exhausted(Pool pool) {
        Long total = pool.total();
        Long free = pool.free();
        return total != null && free != null && total > 0 && free <= total * FULL_BELOW;
    }
}
