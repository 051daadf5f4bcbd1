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
    private record Made(Family family, ServingJob row) {}

    private final ParticipantRef place;
    private Map<String, Made> byUid = Map.of();

    public ServingRows(String source) {
        place = ParticipantRef.direct(source);
    }

    public List<ServingJob> of(Snapshot cluster, Instant now) {
        Families families = new Families(cluster);
        Map<String, Made> next = new HashMap<>();
        List<ServingJob> rows = new ArrayList<>();
        for (Workload root : cluster.workloads()) {
            if (Families.isRoot(root)) {
                Family family = families.of(root);
                Made made = byUid.get(root.ref().uid());
                if (made == null || !made.family.equals(family)) {
                    made = new Made(family, row(family, made == null ? null : made.row, now));
                }
                next.put(root.ref().uid(), made);
                rows.add(made.row);
            }
        }
        byUid = next;
        return rows;
    }

    private ServingJob row(Family family, @Nullable ServingJob before, Instant now) {
        Workload root = family.root();
        Ref ref = root.ref();
        JobKey job = root.job();
        Workload.Revisions revisions = root.revisions();
        Reach reach = Reach.of(family);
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
                .address(reach.address())
                .viaGateway(reach.viaGateway())
                .endpoints(reach.endpoints())
                .traffic(family.traffic())
                .containers(root.containers())
                .warnings(family.warnings())
                .instances(instances(family))
                .parts(parts(family))
                .origins(List.of(new Origin(place.name(), ref.text(), family.carried())));
        List<Workload> counted = revisions == null ? List.of(root) : family.deployments();
        if (counted != null) {
            long desired = counted.stream().mapToLong(Workload::desired).sum();
            long available = counted.stream().mapToLong(Workload::available).sum();
            Amounts total = counted.stream().map(Workload::total).reduce(Amounts.NONE, Amounts::plus);
            // KServe has made no Deployment yet. One that it scaled to zero would still be there.
            ServingHealth health = counted.isEmpty() ? ServingHealth.NOT_READY : ServingHealth.of(desired, available);
            // arena counts no cards for a job that shares them by memory, and shows that memory instead.
            Double gpus = total.gpuMemoryGiB() > 0
                    ? Double.valueOf(total.gpus())
                    : GpuCounts.wanted(total, family.getsSlices());
            row.desired(desired)
                    .available(available)
                    .health(health)
                    .demand(new Demand(total.cpus(), gpus, total.gpuMemoryGiB(), total.gpuCorePercent()));
            if (health.belowDesired()) {
                row.reason(reason(family, counted)).belowDesiredSince(shortSince(family, counted, before, now));
            }
        }
        return row.build();
    }

    /** A shortfall that began while the console watched is dated by that. An older one is dated by what the server says. */
    private static Instant shortSince(Family family, List<Workload> counted, @Nullable ServingJob before, Instant now) {
        if (before != null && before.health() != ServingHealth.UNKNOWN) {
            return requireNonNullElse(before.belowDesiredSince(), now);
        }
        Workload root = family.root();
        return Stream.of(
                        Stream.concat(Stream.of(root), counted.stream()).map(Workload::unavailableSince),
                        family.pods().stream().filter(pod -> !pod.deleting()).map(PodRecord::unreadySince),
                        Stream.ofNullable(counted.isEmpty() ? root.created() : null))
                .flatMap(times -> times)
                .filter(time -> time != null && time.isBefore(now))
                .min(Comparator.naturalOrder())
                .orElse(now);
    }

    private static @Nullable String reason(Family family, List<Workload> counted) {
        return Stream.concat(
                        Stream.concat(counted.stream(), Stream.of(family.root()))
                                .map(Workload::trouble),
                        family.pods().stream()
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

    private static List<Instance> instances(Family family) {
        List<Instance> instances = new ArrayList<>();
        for (int i = 0; i < family.pods().size(); i++) {
            PodRecord pod = family.pods().get(i);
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
                    family.podGpus().get(i),
                    pod.limits().gpuMemoryGiB(),
                    pod.limits().gpuCorePercent(),
                    List.of(),
                    null));
        }
        instances.sort(Comparator.comparing(Instance::name, Names::compare));
        return instances;
    }

    private static List<Part> parts(Family family) {
        Stream<Part> workloads = Stream.concat(
                        Stream.of(family.root()),
                        Stream.ofNullable(family.deployments())
                                .flatMap(List::stream)
                                .filter(part -> !part.ref().equals(family.root().ref())))
                .map(part -> new Part(
                        part.ref().kind().title(),
                        part.ref().name(),
                        part.revisions() == null ? part.available() + "/" + part.desired() : ""));
        return Stream.concat(
                        workloads,
                        family.services().stream().map(service -> new Part("Service", service.name(), service.type())))
                .toList();
    }
}
