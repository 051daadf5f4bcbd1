package dev.pcmconsole.services.kubernetes.rows;

import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.model.serving.Share;
import dev.pcmconsole.model.serving.Warning;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.EventRecord;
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

/** Joins the objects of a cluster to their serving jobs, always within one namespace. */
final class JobIndex {
    private static final int MOST_WARNINGS = 8;
    private static final Comparator<Warning> NEWEST_FIRST =
            Comparator.comparing(Warning::time, Comparator.nullsLast(Comparator.reverseOrder()));

    private record Named(String namespace, String name) {}

    private final Snapshot cluster;
    private final Map<JobKey, List<PodRecord>> pods;
    private final Map<JobKey, List<Workload>> revisions;
    private final Map<JobKey, List<ServiceRecord>> services;
    private final Map<Named, List<ServiceRecord>> seldonServices;
    private final Map<Named, List<RouteRecord>> routes;
    private final Map<Named, List<EventRecord>> events;
    private final GpuCounts counts;
    private final @Nullable ServiceRecord gateway;

    JobIndex(Snapshot cluster) {
        this.cluster = cluster;
        pods = Groups.by(cluster.pods(), PodRecord::job);
        revisions = Groups.by(cluster.workloads(), part -> isRoot(part) ? null : part.job());
        services = Groups.by(cluster.services(), ServiceRecord::job);
        seldonServices = Groups.by(cluster.services(), service -> named(service.namespace(), service.seldonApp()));
        routes = Groups.by(cluster.routes(), route -> named(route.namespace(), route.name()));
        events = Groups.by(
                cluster.events(),
                event -> named(event.namespace(), event.warning().subject()));
        counts = new GpuCounts(cluster);
        gateway = cluster.gateways().stream()
                .filter(service -> service.balancer() != null)
                .findFirst()
                .orElse(null);
    }

    static boolean isRoot(Workload workload) {
        return JobLayout.of(workload.job().type()).root() == workload.ref().kind();
    }

    JobObjects of(Workload root) {
        JobKey job = root.job();
        Workload.Revisions reported = root.revisions();
        List<PodRecord> own = pods.getOrDefault(job, List.of());
        RouteRecord route = routes.getOrDefault(new Named(job.namespace(), job.name()), List.of()).stream()
                .findFirst()
                .orElse(null);
        List<Share> traffic = reported != null ? reported.traffic() : route == null ? List.of() : route.traffic();
        boolean routed = route != null
                && route.exposed()
                && JobLayout.of(job.type()).routed()
                && (traffic.isEmpty()
                        || traffic.stream().anyMatch(share -> share.version().equals(job.version())));
        List<Workload> deployments = switch (root.ref().kind()) {
            case DEPLOYMENT -> List.of(root);
            case KSERVE ->
                revisions.getOrDefault(job, cluster.unread().contains(ApiKind.DEPLOYMENT) ? null : List.of());
            default -> List.of();
        };
        List<ServiceRecord> reaching = job.type() == ServingType.SELDON
                ? seldonServices.getOrDefault(
                        named(job.namespace(), root.labels().get("seldon-app")), List.of())
                : services.getOrDefault(job, List.of());
        return new JobObjects(
                root,
                deployments,
                own,
                own.stream().map(counts::heldBy).toList(),
                counts.getSlices(own),
                reaching,
                routed ? gateway : null,
                traffic,
                warnings(root, own),
                cluster.unread().contains(root.ref().kind()));
    }

    private List<Warning> warnings(Workload root, List<PodRecord> own) {
        if (events.isEmpty()) {
            return List.of();
        }
        Ref ref = root.ref();
        return Stream.concat(
                        Stream.of(ref.kind().title() + "/" + ref.name()),
                        own.stream().map(pod -> "Pod/" + pod.name()))
                .flatMap(subject -> events.getOrDefault(new Named(ref.namespace(), subject), List.of()).stream())
                .map(EventRecord::warning)
                .sorted(NEWEST_FIRST)
                .limit(MOST_WARNINGS)
                .toList();
    }

    private static @Nullable Named named(String namespace, @Nullable String name) {
        return name == null ? null : new Named(namespace, name);
    }
}
