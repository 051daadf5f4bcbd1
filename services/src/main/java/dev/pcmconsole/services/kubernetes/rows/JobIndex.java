package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.RouteRecord;
import dev.pcmconsole.services.kubernetes.objects.ServiceRecord;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins to each top owner what else its row needs, always within one namespace. */
final class JobIndex {
    /** After a reboot a node can leave thousands of dead pods behind. */
    private static final int MOST_ENDED_PODS = 50;

    private record Named(String namespace, String name) {}

    private final Snapshot cluster;
    private final Map<JobKey, List<ServiceRecord>> services;
    private final Map<Named, List<ServiceRecord>> seldonServices;
    private final Map<Named, List<RouteRecord>> routes;
    private final Events events;
    private final GpuCounts counts;
    private final QueueIndex queues;
    private final @Nullable ServiceRecord gateway;

    JobIndex(Snapshot cluster, GpuCounts counts, Events events, QueueIndex queues) {
        this.cluster = cluster;
        this.counts = counts;
        this.events = events;
        this.queues = queues;
        services = Groups.by(cluster.services(), ServiceRecord::job);
        seldonServices = Groups.by(cluster.services(), service -> named(service.namespace(), service.seldonApp()));
        routes = Groups.by(cluster.routes(), route -> named(route.namespace(), route.name()));
        gateway = cluster.gateways().stream()
                .filter(service -> service.balancer() != null)
                .findFirst()
                .orElse(null);
    }

    JobObjects of(Tree tree) {
        Ref top = tree.top.ref();
        List<Workload> heads = tree.heads();
        Workload head = heads.isEmpty() ? null : heads.get(0);
        List<PodRecord> pods = withoutOldest(tree.pods);
        Workload.Revisions reported = head == null ? null : head.revisions();
        List<Workload> deployments = reported == null ? List.of() : deployments(tree);
        Amounts total = total(tree, reported == null ? heads : deployments, pods);
        JobKey job = tree.arenaJob();
        RouteRecord route = job == null
                ? null
                : routes.getOrDefault(new Named(job.namespace(), job.name()), List.of()).stream()
                        .findFirst()
                        .orElse(null);
        List<Share> traffic = reported != null ? reported.traffic() : route == null ? List.of() : route.traffic();
        boolean routed = job != null
                && route != null
                && route.exposed()
                && JobLayout.of(job.type()).routed()
                && (traffic.isEmpty()
                        || traffic.stream().anyMatch(share -> share.version().equals(job.version())));
        return new JobObjects(
                tree.top,
                heads,
                deployments,
                pods,
                total,
                counts.of(top.namespace(), total, pods),
                queues.of(tree, head),
                counts.fitsNoNode(pods),
                job == null ? List.of() : services(job, heads.get(0)),
                routed ? gateway : null,
                traffic,
                events.of(tree, pods),
                cluster.unread()
                        .contains(head == null ? ApiKind.POD : head.ref().kind()));
    }

    private @Nullable List<Workload> deployments(Tree tree) {
        List<Workload> found = tree.members.stream()
                .filter(member -> member.ref().kind() == ApiKind.DEPLOYMENT)
                .toList();
        return found.isEmpty() && cluster.unread().contains(ApiKind.DEPLOYMENT) ? null : found;
    }

    private List<ServiceRecord> services(JobKey job, Workload root) {
        return job.type() == ServingType.SELDON
                ? seldonServices.getOrDefault(
                        named(job.namespace(), root.labels().get("seldon-app")), List.of())
                : services.getOrDefault(job, List.of());
    }

    /** What its templates ask for. Where they do not give its GPUs, as when a webhook adds them, its pods do. */
    private Amounts total(Tree tree, @Nullable List<Workload> templates, List<PodRecord> pods) {
        String namespace = tree.top.ref().namespace();
        Amounts total = Amounts.NONE;
        for (Workload each : requireNonNullElse(templates, List.<Workload>of())) {
            Workload sized = sizedBy(each, tree);
            // Of an owner's several runs, those that have ended want nothing more.
            if (tree.own != null || !each.progress().over()) {
                total = total.plus(sized.total());
            }
        }
        boolean stated = templates != null
                && templates.stream()
                        .anyMatch(each ->
                                counts.asks(namespace, sizedBy(each, tree).each()));
        if (tree.arenaJob() != null || (stated && (tree.own != null || !total.equals(Amounts.NONE)))) {
            return total;
        }
        List<PodRecord> live = pods.stream().filter(PodRecord::live).toList();
        Amounts ofPods =
                (live.isEmpty() ? pods : live).stream().map(PodRecord::limits).reduce(Amounts.NONE, Amounts::plus);
        return counts.asks(namespace, ofPods) || total.equals(Amounts.NONE) ? ofPods : total;
    }

    /** A TrainJob's runtime, or Ray's autoscaler, decides what the workload just below asks for. */
    private static Workload sizedBy(Workload head, Tree tree) {
        ApiKind below = switch (head.ref().kind()) {
            case TRAIN_JOB -> ApiKind.JOB_SET;
            case RAY_JOB, RAY_SERVICE -> ApiKind.RAY_CLUSTER;
            default -> null;
        };
        return below == null
                ? head
                : tree.members.stream()
                        .filter(member -> member.ref().kind() == below
                                && member.owner() != null
                                && member.owner().ref().equals(head.ref()))
                        .findFirst()
                        .orElse(head);
    }

    private static List<PodRecord> withoutOldest(List<PodRecord> pods) {
        if (pods.size() <= MOST_ENDED_PODS) {
            return List.copyOf(pods);
        }
        return Stream.concat(
                        pods.stream().filter(pod -> !pod.hasEnded()),
                        pods.stream()
                                .filter(PodRecord::hasEnded)
                                .sorted(Comparator.comparing(
                                        PodRecord::created, Comparator.nullsLast(Comparator.reverseOrder())))
                                .limit(MOST_ENDED_PODS))
                .toList();
    }

    private static @Nullable Named named(String namespace, @Nullable String name) {
        return name == null ? null : new Named(namespace, name);
    }
}
