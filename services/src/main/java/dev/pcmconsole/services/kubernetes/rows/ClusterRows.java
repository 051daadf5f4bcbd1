package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
import dev.pcmconsole.services.kubernetes.objects.NodeRecord;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a cluster. A workload or node whose objects did not change keeps its row, so that a push costs little. */
public final class ClusterRows {
    /** A top that is no GPU work has no objects and no row. */
    private record Made(
            Tree tree,
            @Nullable JobObjects objects,
            @Nullable Row row) {}

    private record MadeNode(NodeRecord node, List<PodRecord> pods, Node row) {}

    private final String source;
    private volatile Map<Ref, Made> byTop = Map.of();
    /** The same in the order of the owners' trees. */
    private List<Made> inOrder = List.of();

    private final PodsByNode podsByNode = new PodsByNode();
    private @Nullable Owners owners;
    private Map<String, MadeNode> byNode = Map.of();
    private Map<String, List<EventRecord>> eventsBefore = Map.of();
    private List<Object> cardsBefore = List.of();
    private List<Object> restBefore = List.of();

    public ClusterRows(String source) {
        this.source = source;
    }

    /** Adds the tasks, serving jobs, queues, quotas, nodes and tenants to a report. */
    public ReportBuilder addTo(ReportBuilder report, Snapshot cluster, Instant now) {
        Claims claims = new Claims(cluster);
        GpuCounts counts = new GpuCounts(cluster, claims);
        Events events = new Events(cluster.events());
        QueueIndex queues = new QueueIndex(cluster, events);
        JobIndex index = new JobIndex(cluster, counts, events, queues);

        // Beside its own objects, a row depends on these and on the events of its namespace.
        List<Object> cards = List.of(cluster.claims(), cluster.slices(), claims.sharing(), cluster.unread());
        List<Object> rest = List.of(
                cluster.nodes(),
                cluster.services(),
                cluster.gateways(),
                cluster.routes(),
                cluster.kueues(),
                cluster.localQueues(),
                cluster.volcanoQueues(),
                cluster.pods().isEmpty());
        Map<String, List<EventRecord>> byNamespace = Groups.by(cluster.events(), EventRecord::namespace);
        Map<String, Boolean> quiet = new HashMap<>();
        boolean sameCards = cards.equals(cardsBefore);
        boolean same = sameCards && rest.equals(restBefore);

        List<Task> tasks = new ArrayList<>();
        List<ServingJob> serving = new ArrayList<>();
        Set<String> namespaces = new LinkedHashSet<>();
        boolean followed = owners != null && owners.follow(cluster);
        if (owners == null || !followed) {
            owners = new Owners(cluster);
        }
        boolean allQuiet = byNamespace.equals(eventsBefore);
        // While the owners stay, so do their trees, and a top need not be looked up.
        List<Made> before = followed ? inOrder : List.of();
        // If this round fails half way, the next one starts from the map.
        inOrder = List.of();
        Map<Ref, Made> next = before.isEmpty() ? new ConcurrentHashMap<>(2 * byTop.size()) : byTop;
        List<Made> nextInOrder = new ArrayList<>(before.size());
        for (Tree tree : owners.trees()) {
            Ref top = tree.top.ref();
            Made earlier = nextInOrder.size() < before.size() ? before.get(nextInOrder.size()) : byTop.get(top);
            Made made = earlier;
            if (made == null
                    || !same
                    || !tree.sameAs(made.tree)
                    || !(allQuiet
                            || quiet.computeIfAbsent(
                                    top.namespace(),
                                    name -> Objects.equals(byNamespace.get(name), eventsBefore.get(name))))) {
                made = isListed(tree, counts) ? make(tree, index.of(tree), made, now) : new Made(tree, null, null);
            } else if (!made.tree.equals(tree)) {
                made = new Made(tree, made.objects, made.row);
            }
            tree.changed = false;
            if (before.isEmpty() || !Objects.equals(made, earlier)) {
                next.put(top, made);
            }
            nextInOrder.add(made);
            if (made.row instanceof Task task) {
                tasks.add(task);
            } else if (made.row instanceof ServingJob job) {
                serving.add(job);
            }
            if (made.row != null) {
                namespaces.add(top.namespace());
            }
        }
        List<Node> nodes = nodes(cluster, claims, sameCards ? byNode : Map.of());
        byTop = next;
        inOrder = nextInOrder;
        cardsBefore = cards;
        restBefore = rest;
        eventsBefore = byNamespace;
        QuotaRows quotas = new QuotaRows(source, cluster, queues);
        tasks.replaceAll(quotas::withFigures);
        return report.tasks(tasks)
                .quotas(quotas.all())
                .serving(serving)
                .queues(QueueRows.of(source, cluster, queues))
                .nodes(nodes)
                .tenants(TenantRows.of(source, namespaces, cluster));
    }

    /** The pods under a top owner, as of the latest round. */
    public List<PodRecord> podsOf(Ref top) {
        Made made = byTop.get(top);
        JobObjects objects = made == null ? null : made.objects;
        return objects == null ? List.of() : objects.pods();
    }

    /** The highest workloads of a row of the latest round, and then its pods, the unready first. */
    public List<Ref> partsOf(Ref top) {
        Made made = byTop.get(top);
        JobObjects objects = made == null ? null : made.objects;
        return objects == null
                ? List.of()
                : Stream.<Owned>concat(
                                objects.heads().stream(),
                                objects.pods().stream().sorted(Comparator.comparing(PodRecord::ready)))
                        .map(Owned::ref)
                        .toList();
    }

    private static boolean isListed(Tree tree, GpuCounts counts) {
        Workload own = tree.own;
        return counts.asks(tree)
                || tree.arenaJob() != null
                || (own != null
                        && requireNonNull(WorkloadKind.of(own.ref().kind())).kubeflow());
    }

    private Made make(Tree tree, JobObjects objects, @Nullable Made before, Instant now) {
        if (before != null && objects.equals(before.objects)) {
            return new Made(tree, objects, before.row);
        }
        ServingType type = tree.servingType();
        return new Made(
                tree,
                objects,
                type == null
                        ? new TaskRow(objects).build(source, tree.id())
                        : ServingRow.of(
                                source,
                                tree,
                                type,
                                objects,
                                before != null && before.row instanceof ServingJob job ? job : null,
                                now));
    }

    private List<Node> nodes(Snapshot cluster, Claims claims, Map<String, MadeNode> before) {
        Map<String, List<PodRecord>> pods = podsByNode.follow(cluster.pods());
        Map<String, MadeNode> next = new LinkedHashMap<>();
        for (NodeRecord node : cluster.nodes()) {
            String name = node.ref().name();
            List<PodRecord> own = pods.getOrDefault(name, List.of());
            MadeNode made = before.get(name);
            if (made == null || !Objects.equals(made.node, node) || !Objects.equals(made.pods, own)) {
                made = new MadeNode(node, own, NodeRows.of(source, cluster, claims, node, own));
            }
            next.put(name, made);
        }
        byNode = next;
        return next.values().stream().map(MadeNode::row).toList();
    }
}
