package dev.pcmconsole.services.kubernetes.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.serving.Demand;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingJobBuilder;
import dev.pcmconsole.model.serving.ServingType;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.objects.Amounts;
import dev.pcmconsole.services.kubernetes.objects.JobKey;
import dev.pcmconsole.services.kubernetes.objects.PodRecord;
import dev.pcmconsole.services.kubernetes.objects.Progress;
import dev.pcmconsole.services.kubernetes.objects.Workload;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the serving job of one top owner. */
final class ServingRow {
    private ServingRow() {}

    static ServingJob of(
            String source, Tree tree, ServingType type, JobObjects objects, @Nullable ServingJob before, Instant now) {
        Ref ref = objects.top().ref();
        Workload head = objects.head();
        JobKey job = tree.arenaJob();
        Workload.Revisions revisions = head == null ? null : head.revisions();
        Map<String, String> labels = head == null ? Map.of() : head.labels();
        JobAddress where = JobAddress.of(objects, type, revisions);
        ServingJobBuilder row = ServingJob.of(
                        ref.namespace() + "/"
                                + (job == null ? Names.lower(objects.top().title()) : type.label()) + "/" + ref.name(),
                        tree.id(),
                        job == null ? ref.name() : job.name(),
                        type)
                .participant(ParticipantRef.direct(source))
                .namespace(ref.namespace())
                .tenant(ref.namespace())
                .workload(objects.top().title())
                .version(revisions != null ? revisions.latest() : job == null ? null : job.version())
                .user(head == null ? null : head.user())
                .model(labels.get("modelName"))
                .created(objects.created())
                .labels(labels)
                .address(where.address())
                .viaGateway(where.viaGateway())
                .endpoints(where.endpoints())
                .traffic(objects.traffic())
                .containers(head == null ? List.of() : head.containers())
                .rawState(head == null ? null : head.progress().word())
                .warnings(objects.warnings())
                .instances(objects.instances())
                .gpusHeld(objects.holding().cards())
                .parts(parts(objects))
                .origins(List.of(new Origin(source, ref.text(), objects.carried())));
        List<Workload> counted = revisions == null ? objects.heads() : objects.deployments();
        if (counted == null) {
            return row.build();
        }
        // For a top that cannot be read, the pods that exist are all that is known to be desired.
        long desired = head == null
                ? objects.pods().stream().filter(PodRecord::live).count()
                : counted.stream().mapToLong(each -> each.progress().desired()).sum();
        long available = head == null
                ? objects.pods().stream().filter(PodRecord::ready).count()
                : counted.stream()
                        .mapToLong(each -> each.progress().available())
                        .sum();
        boolean stopped = head != null && head.progress().phase() == Progress.Phase.SUSPENDED;
        // KServe has made no Deployment yet. One that it scaled to zero would still be there.
        ServingHealth health = stopped
                ? ServingHealth.STOPPED
                : head != null && counted.isEmpty() ? ServingHealth.NOT_READY : ServingHealth.of(desired, available);
        Amounts total = objects.total();
        // arena counts no cards for a job that shares them by memory, and shows that memory instead.
        Double gpus = total.gpuMemoryGiB() > 0
                ? Double.valueOf(total.gpus())
                : objects.holding().wanted();
        row.desired(desired)
                .available(available)
                .health(health)
                .demand(new Demand(total.cpus(), gpus, total.gpuMemoryGiB(), total.gpuCorePercent()));
        if (health.belowDesired()) {
            row.reason(reason(objects, counted)).belowDesiredSince(shortSince(objects, counted, before, now));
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
        return Stream.of(
                        Stream.concat(objects.heads().stream(), counted.stream())
                                .map(each -> each.progress().ended()),
                        objects.pods().stream().filter(pod -> !pod.deleting()).map(PodRecord::unreadySince),
                        Stream.ofNullable(counted.isEmpty() && objects.head() != null ? objects.created() : null))
                .flatMap(times -> times)
                .filter(time -> time != null && time.isBefore(now))
                .min(Comparator.naturalOrder())
                .orElse(now);
    }

    private static @Nullable String reason(JobObjects objects, List<Workload> counted) {
        return Stream.concat(
                        Stream.of(objects.queueing().reason()),
                        Stream.concat(counted.stream(), objects.heads().stream())
                                .map(each -> each.progress().reason()))
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> objects.podTrouble(pod -> true))
                .or(objects::failedCreate)
                .orElse(null);
    }

    private static List<Part> parts(JobObjects objects) {
        Stream<Part> workloads = Stream.concat(
                        objects.heads().stream(),
                        Stream.ofNullable(objects.deployments()).flatMap(List::stream))
                .map(part -> new Part(
                        part.ref().kind().title(),
                        part.ref().name(),
                        part.revisions() == null
                                ? part.progress().available() + "/"
                                        + part.progress().desired()
                                : ""));
        return Stream.concat(
                        workloads,
                        objects.services().stream().map(service -> new Part("Service", service.name(), service.type())))
                .toList();
    }
}
