package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.Owned;
import dev.pcmconsole.services.kubernetes.objects.Owner;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.QueueEntry;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import dev.pcmconsole.services.kubernetes.objects.WorkloadKind;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the owner references of a cluster's objects, and groups them under their top owners. */
final class Owners {
    /** Also ends a circle of references. */
    private static final int MOST_STEPS = 10;

    private Snapshot cluster;
    private final Map<String, Owned> byUid;
    private final Map<JobKey, Workload> arenaRoots = new HashMap<>();
    private final Map<Ref, Tree> trees;
    private final Map<ApiKind, Map<Ref, Workload>> byName = new EnumMap<>(ApiKind.class);
    /** The tree that an object's uid leads to, so that the pods of one owner share the walk. */
    private final Map<String, Tree> reached;

    private boolean knowsPods;

    Owners(Snapshot cluster) {
        this.cluster = cluster;
        int room = 2 * (cluster.replicaSets().size() + cluster.workloads().size());
        byUid = new HashMap<>(room);
        reached = new HashMap<>(room);
        trees = new LinkedHashMap<>(room);
        cluster.replicaSets().forEach(link -> byUid.put(link.ref().uid(), link));
        for (Workload workload : cluster.workloads()) {
            byUid.put(workload.ref().uid(), workload);
            JobKey job = rootOf(workload);
            if (job != null) {
                arenaRoots.putIfAbsent(job, workload);
            }
        }
        group();
    }

    /** Every top that a workload or a pod leads to. */
    Collection<Tree> trees() {
        return trees.values();
    }

    /**
     * Takes in a later snapshot in which objects have changed, and none has come, gone or got another owner. Most
     * changes are such. If it returns false, these owners are of no more use.
     */
    boolean follow(Snapshot next) {
        boolean followed = next.unread().equals(cluster.unread())
                && next.replicaSets().equals(cluster.replicaSets())
                && next.entries().equals(cluster.entries())
                && replace(cluster.workloads(), next.workloads())
                && replace(cluster.pods(), next.pods());
        cluster = next;
        return followed;
    }

    /** The key of arena's serving job, if this is its root. */
    static @Nullable JobKey rootOf(Workload workload) {
        JobKey job = workload.job();
        return job != null && JobLayout.of(job.type()).root() == workload.ref().kind() ? job : null;
    }

    private void group() {
        for (Workload workload : cluster.workloads()) {
            Tree tree = above(workload, 0);
            if (!workload.equals(tree.own)) {
                tree.members.add(workload);
            }
        }
        Map<Ref, Tree> byGroup = new HashMap<>();
        PodRecord last = null;
        Tree tree = null;
        for (PodRecord pod : cluster.pods()) {
            // The pods of one owner are mostly listed together.
            if (tree == null || last == null || tree.top.ref().kind() == ApiKind.POD || !sameWayUp(pod, last)) {
                tree = climb(pod, 0);
            }
            last = pod;
            tree.pods.add(pod);
            if (pod.group() != null) {
                byGroup.put(pod.ref().beside(ApiKind.POD_GROUP, pod.group()), tree);
            }
        }
        for (QueueEntry entry : cluster.entries()) {
            Ref ref = entry.ref();
            Stream.concat(
                            Stream.ofNullable(byGroup.get(ref.beside(ref.kind(), ref.name()))),
                            entry.owners().stream().map(this::treeOf))
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(queued -> queued.entries.add(entry));
        }
    }

    private boolean replace(List<? extends Owned> before, List<? extends Owned> after) {
        if (before.size() != after.size()) {
            return false;
        }
        for (int i : Groups.differing(before, after)) {
            Owned old = before.get(i);
            Owned fresh = after.get(i);
            Tree tree = old instanceof PodRecord ? climb(old, 0) : above(old, 0);
            if (!old.ref().equals(fresh.ref()) || !sameWayUp(old, fresh) || !tree.replace(old, fresh)) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameWayUp(Owned one, Owned other) {
        return Objects.equals(one.owner(), other.owner())
                && Objects.equals(one.job(), other.job())
                && Objects.equals(one.labelled(), other.labelled());
    }

    private @Nullable Tree treeOf(Owner owner) {
        Owned object = find(owner.ref());
        return object == null ? trees.get(owner.ref()) : above(object, 0);
    }

    private Tree above(Owned object, int steps) {
        Tree tree = reached.get(object.ref().uid());
        if (tree == null) {
            tree = climb(object, steps);
            reached.put(object.ref().uid(), tree);
        }
        return tree;
    }

    private Tree climb(Owned object, int steps) {
        if (steps == MOST_STEPS || (object instanceof Workload workload && rootOf(workload) != null)) {
            return treeAt(object);
        }
        Owner owner = object.owner();
        // Each Kubeflow job of an experiment or a pipeline keeps a row, since only that row can be acted on.
        if (owner != null
                && owner.ref().kind() == ApiKind.OTHER
                && object instanceof Workload job
                && requireNonNull(WorkloadKind.of(job.ref().kind())).kubeflow()) {
            return treeAt(object);
        }
        Owned controller = owner == null ? null : find(owner.ref());
        // arena joins the objects of a job by their labels, whether or not they have owners.
        Workload root = object.job() == null ? null : arenaRoots.get(object.job());
        if (controller != null) {
            Tree tree = above(controller, steps + 1);
            return root == null || tree.arenaJob() != null ? tree : above(root, steps + 1);
        }
        if (root != null) {
            return above(root, steps + 1);
        }
        Ref labelled = object.labelled();
        if (labelled != null && mayStandIn(labelled, owner)) {
            Workload named = named(labelled);
            if (named != null) {
                return above(named, steps + 1);
            }
            if (owner != null && cluster.unread().contains(labelled.kind())) {
                return unreadable(Owner.named(labelled));
            }
        }
        return owner == null ? treeAt(object) : unreadable(owner);
    }

    /**
     * A reference to the kind that the label names knows better, since it has the uid. With no reference, only a
     * training job claims an object by its labels, as in arena.
     */
    private static boolean mayStandIn(Ref labelled, @Nullable Owner owner) {
        return owner == null
                ? requireNonNull(WorkloadKind.of(labelled.kind())).kubeflow()
                : owner.ref().kind() != labelled.kind();
    }

    private Tree treeAt(Owned top) {
        return trees.computeIfAbsent(
                top.ref(),
                ref -> top instanceof Workload own
                        ? new Tree(new Owner(ref, own.apiVersion(), ref.kind().title()), own)
                        : new Tree(Owner.named(ref), null));
    }

    /** Objects that name one unreadable owner by reference and by label are still under the same top. */
    private Tree unreadable(Owner top) {
        Ref ref = top.ref();
        WorkloadKind kind = WorkloadKind.of(ref.kind());
        boolean byName =
                kind != null && kind.podLabel() != null && cluster.unread().contains(ref.kind());
        return trees.computeIfAbsent(byName ? ref.beside(ref.kind(), ref.name()) : ref, unseen -> new Tree(top, null));
    }

    /** Pods are many and seldom own anything, so they are indexed only once one is asked for. */
    private @Nullable Owned find(Ref owner) {
        if (owner.kind() == ApiKind.POD && !knowsPods) {
            knowsPods = true;
            cluster.pods().forEach(pod -> byUid.put(pod.ref().uid(), pod));
        }
        return byUid.get(owner.uid());
    }

    private @Nullable Workload named(Ref name) {
        return byName.computeIfAbsent(
                        name.kind(),
                        kind -> cluster.workloads().stream()
                                .filter(workload -> workload.ref().kind() == kind)
                                .collect(Collectors.toMap(
                                        workload -> workload.ref()
                                                .beside(kind, workload.ref().name()),
                                        workload -> workload,
                                        (one, other) -> one)))
                .get(name);
    }
}
