package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.serving.Demand;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.mirror.Snapshot;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.PodStatus;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the rows of serving jobs. A job whose objects did not change keeps its row, so that a push costs little. */
public final class ServingRows {
    private record Cached(JobObjects objects, ServingJob row) {}

    private final ParticipantRef place;
    private Map<String, Cached> byUid = Map.of();

    public ServingRows(String source) {
        place = ParticipantRef.direct(source);
    }

    public List<ServingJob> of(Snapshot cluster, Instant now) {
        JobIndex index = new JobIndex(cluster);
        Map<String, Cached> next = new HashMap<>();
        List<ServingJob> rows = new ArrayList<>();
        for (Workload root : cluster.workloads()) {
            if (JobIndex.isRoot(root)) {
                JobObjects objects = index.of(root);
                Cached cached = byUid.get(root.ref().uid());
                if (cached == null || !cached.objects.equals(objects)) {
                    cached = new Cached(objects, row(objects, cached == null ? null : cached.row, now));
                }
                next.put(root.ref().uid(), cached);
                rows.add(cached.row);
            }
        }
        byUid = next;
        return rows;
    }

    private ServingJob row(JobObjects objects, @Nullable ServingJob before, Instant now) {
        Workload root = objects.root();
        Ref ref = root.ref();
        JobKey job = root.job();
        Workload.Revisions revisions = root.revisions();
        JobAddress where = JobAddress.of(objects);
        ServingJobBuilder row = ServingJob.of(
                        ref.namespace() + "/" + job.type().label() + "/" + ref.name(),
                        ref.uid(),
                        job.name(),
                        job.type())
                .participant(place)
                .namespace(ref.namespace())
                .tenant(ref.namespace())
                .version(revisions == null ? job.version() : revisions.latest())
                .user(root.user())
                .model(root.labels().get("modelName"))
                .created(root.created())
                .labels(root.labels())
                .address(where.address())
                .viaGateway(where.viaGateway())
                .endpoints(where.endpoints())
                .traffic(objects.traffic())
                .containers(root.containers())
                .warnings(objects.warnings())
                .instances(instances(objects))
                .parts(parts(objects))
                .origins(List.of(new Origin(place.name(), ref.text(), objects.carried())));
        List<Workload> counted = revisions == null ? List.of(root) : objects.deployments();
        if (counted != null) {
            long desired = counted.stream().mapToLong(Workload::desired).sum();
            long available = counted.stream().mapToLong(Workload::available).sum();
            Amounts total = counted.stream().map(Workload::total).reduce(Amounts.NONE, Amounts::plus);
            // KServe has made no Deployment yet. One that it scaled to zero would still be there.
            ServingHealth health = counted.isEmpty() ? ServingHealth.NOT_READY : ServingHealth.of(desired, available);
            // arena counts no cards for a job that shares them by memory, and shows that memory instead.
            Double gpus = total.gpuMemoryGiB() > 0
                    ? Double.valueOf(total.gpus())
                    : GpuCounts.wanted(total, objects.getsSlices());
            row.desired(desired)
                    .available(available)
                    .health(health)
                    .demand(new Demand(total.cpus(), gpus, total.gpuMemoryGiB(), total.gpuCorePercent()));
            if (health.belowDesired()) {
                row.reason(reason(objects, counted)).belowDesiredSince(shortSince(objects, counted, before, now));
            }
        }
        return row.build();
    }

    /**
     * Since when a job has lacked instances. If the console saw that begin, its own time is used, and otherwise the
     * earliest time that the server gives.
     */
    private static Instant shortSince(
            JobObjects objects, List<Workload> counted, @Nullable ServingJob before, Instant now) {
        if (before != null && before.health() != ServingHealth.UNKNOWN) {
            return requireNonNullElse(before.belowDesiredSince(), now);
        }
        Workload root = objects.root();
        return Stream.of(
                        Stream.concat(Stream.of(root), counted.stream()).map(Workload::unavailableSince),
                        objects.pods().stream().filter(pod -> !pod.deleting()).map(PodRecord::unreadySince),
                        Stream.ofNullable(counted.isEmpty() ? root.created() : null))
                .flatMap(times -> times)
                .filter(time -> time != null && time.isBefore(now))
                .min(Comparator.naturalOrder())
                .orElse(now);
    }

    private static @Nullable String reason(JobObjects objects, List<Workload> counted) {
        return Stream.concat(
                        Stream.concat(counted.stream(), Stream.of(objects.root()))
                                .map(Workload::trouble),
                        objects.pods().stream()
                                .filter(pod -> !pod.ready()
                                        && !pod.deleting()
                                        && !pod.status().text().equals("Running"))
                                .sorted(Comparator.comparing(pod -> pod.unreadySince() == null))
                                .map(pod -> requireNonNullElse(
                                        pod.trouble(), pod.status().text())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static List<Instance> instances(JobObjects objects) {
        List<Instance> instances = new ArrayList<>();
        for (int i = 0; i < objects.pods().size(); i++) {
            PodRecord pod = objects.pods().get(i);
            PodStatus status = pod.status();
            instances.add(new Instance(
                    pod.name(),
                    status.text(),
                    pod.ready(),
                    status.readyContainers(),
                    pod.containers(),
                    status.restarts(),
                    pod.node(),
                    pod.nodeIp(),
                    pod.ip(),
                    pod.created(),
                    objects.podGpus().get(i),
                    pod.limits().gpuMemoryGiB(),
                    pod.limits().gpuCorePercent(),
                    List.of(),
                    null));
        }
        instances.sort(Comparator.comparing(Instance::name, Names::compare));
        return instances;
    }

    private static List<Part> parts(JobObjects objects) {
        Stream<Part> workloads = Stream.concat(
                        Stream.of(objects.root()),
                        Stream.ofNullable(objects.deployments())
                                .flatMap(List::stream)
                                .filter(part ->
                                        !part.ref().equals(objects.root().ref())))
                .map(part -> new Part(
                        part.ref().kind().title(),
                        part.ref().name(),
                        part.revisions() == null ? part.available() + "/" + part.desired() : ""));
        return Stream.concat(
                        workloads,
                        objects.services().stream().map(service -> new Part("Service", service.name(), service.type())))
                .toList();
    }
}
