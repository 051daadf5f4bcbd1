package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One version of a model service.
 *
 * @param localKey tells it from the other jobs of its participant, and outlasts a new revision
 * @param id the uid of its root object, or the coordinator's id
 * @param tenant as the source names it; the merge applies aliases
 * @param reason why it is not ready, in the server's words
 * @param belowDesiredSince since when it has had fewer instances than desired; null while it has enough
 * @param viaGateway the address is that of the Istio gateway which routes to it
 * @param traffic how the requests to its name are split, if they are
 * @param gpuLoad mean load of its measured cards in percent, set by the merge
 * @param workload the Kubernetes kind of its top owner, such as Deployment
 * @param gpusHeld the cards that its pods hold now, while {@code demand} has those that it wants
 * @param metrics how it answers its requests, set by the merge
 */
@Buildable
public record ServingJob(
        @Nullable ParticipantRef participant,
        String localKey,
        String id,
        String name,
        @Nullable String namespace,
        @Nullable String version,
        ServingType type,
        @Nullable String tenant,
        @Nullable String user,
        @Nullable String model,
        @Nullable Instant created,
        @Nullable Long desired,
        @Nullable Long available,
        ServingHealth health,
        @Nullable String rawState,
        @Nullable String reason,
        @Nullable Instant belowDesiredSince,
        @Nullable String address,
        boolean viaGateway,
        List<Endpoint> endpoints,
        Demand demand,
        List<Share> traffic,
        List<Container> containers,
        List<Instance> instances,
        List<Part> parts,
        List<Warning> warnings,
        Map<String, String> labels,
        @Nullable Double gpuLoad,
        List<Origin> origins,
        @Nullable String workload,
        @Nullable Double gpusHeld,
        ServingMetrics metrics)
        implements Row {

    public ServingJob {
        // The builder leaves it null in a job that nothing measures.
        metrics = Objects.requireNonNullElse(metrics, ServingMetrics.UNKNOWN);
    }

    /** The constructor of release 0.1.0. New code uses the builder. */
    public ServingJob(
            @Nullable ParticipantRef participant,
            String localKey,
            String id,
            String name,
            @Nullable String namespace,
            @Nullable String version,
            ServingType type,
            @Nullable String tenant,
            @Nullable String user,
            @Nullable String model,
            @Nullable Instant created,
            @Nullable Long desired,
            @Nullable Long available,
            ServingHealth health,
            @Nullable String rawState,
            @Nullable String reason,
            @Nullable Instant belowDesiredSince,
            @Nullable String address,
            boolean viaGateway,
            List<Endpoint> endpoints,
            Demand demand,
            List<Share> traffic,
            List<Container> containers,
            List<Instance> instances,
            List<Part> parts,
            List<Warning> warnings,
            Map<String, String> labels,
            @Nullable Double gpuLoad,
            List<Origin> origins) {
        this(
                participant,
                localKey,
                id,
                name,
                namespace,
                version,
                type,
                tenant,
                user,
                model,
                created,
                desired,
                available,
                health,
                rawState,
                reason,
                belowDesiredSince,
                address,
                viaGateway,
                endpoints,
                demand,
                traffic,
                containers,
                instances,
                parts,
                warnings,
                labels,
                gpuLoad,
                origins,
                null,
                null,
                ServingMetrics.UNKNOWN);
    }

    public static ServingJobBuilder of(String localKey, String id, String name, ServingType type) {
        return ServingJobBuilder.builder()
                .localKey(localKey)
                .id(id)
                .name(name)
                .type(type)
                .health(ServingHealth.UNKNOWN)
                .demand(Demand.UNKNOWN);
    }

    @Override
    public String key() {
        return (participant == null ? origins.get(0).source() : participant.key()) + "/" + localKey;
    }

    @Override
    public String label() {
        return (namespace == null ? "" : namespace + "/") + name + (version == null ? "" : " " + version) + " ("
                + (type == ServingType.INFERENCE ? id : type.label()) + ")";
    }

    /** Its pods as a card names its owners: {@code namespace/pod}. */
    public List<String> pods() {
        return instances.stream()
                .map(instance -> namespace + "/" + instance.name())
                .toList();
    }

    /**
     * Its percent of the requests, where they are split between versions. A version that the split leaves out gets
     * nothing.
     */
    public @Nullable Integer trafficPercent() {
        return traffic.isEmpty()
                ? null
                : traffic.stream()
                        .filter(share -> share.version().equals(version))
                        .mapToInt(Share::percent)
                        .sum();
    }

    public long restarts() {
        return instances.stream().mapToLong(Instance::restarts).sum();
    }

    /** Whether the two are versions of one service. */
    public boolean sameService(ServingJob other) {
        return name.equals(other.name)
                && type == other.type
                && Objects.equals(namespace, other.namespace)
                && Objects.equals(participant, other.participant);
    }
}
