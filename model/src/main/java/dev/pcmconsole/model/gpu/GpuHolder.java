package dev.pcmconsole.model.gpu;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task, a serving job, a lone pod or a user's processes that holds GPUs now, whether or not anything measures them.
 *
 * @param gpus a fraction for a share of a card, and null where the size of the share is not known
 * @param load the mean of its measured cards, in percent
 */
public record GpuHolder(
        GpuOwner owner,
        @Nullable ParticipantRef participant,
        @Nullable String user,
        @Nullable Double gpus,
        List<String> nodes,
        @Nullable Instant since,
        @Nullable Double load,
        List<Origin> origins)
        implements Row {

    /** The schedulers' word comes first. The nodes' pods and the cards' owners add those that no listed job covers. */
    public static List<GpuHolder> of(Fleet fleet) {
        GpuAllocations allocations = new GpuAllocations(fleet);
        Map<String, GpuHolder> found = new LinkedHashMap<>();
        fleet.tasks().stream()
                .filter(GpuAllocations::holdsCards)
                .map(GpuHolder::of)
                .forEach(holder -> found.put(holder.key(), holder));
        fleet.serving().stream().flatMap(job -> of(job).stream()).forEach(holder -> found.put(holder.key(), holder));
        Stream<GpuHolder> pods = fleet.nodes().stream()
                .flatMap(node -> Stream.ofNullable(node.cards())
                        .flatMap(cards -> cards.holders().stream())
                        .map(pod -> on(node, node.name(), allocations.ownerOf(node, pod), pod.gpus(), allocations)));
        Stream<GpuHolder> owners = fleet.gpus().stream()
                .flatMap(card -> card.namedHolders().stream()
                        .filter(owner -> !owner.equals(GpuOwner.UNNAMED))
                        .map(owner ->
                                on(card, card.node(), owner, card.holders().size() == 1 ? 1 : 0, allocations)));
        Stream.of(pods, owners)
                .forEach(parts -> parts.filter(part -> !found.containsKey(part.key()))
                        .collect(Collectors.toMap(GpuHolder::key, part -> part, GpuHolder::plus))
                        .forEach(found::put));
        return List.copyOf(found.values());
    }

    /** The key of the holder that this owner of a card is, or is a pod of. */
    public static String keyOf(GpuOwner owner, @Nullable ParticipantRef place) {
        String job = owner.task() == null ? owner.serving() : owner.task();
        return job != null ? job : (place == null ? "" : place.key()) + "/" + owner.id();
    }

    @Override
    public String key() {
        return keyOf(owner, participant);
    }

    @Override
    public String name() {
        return owner.name();
    }

    private static GpuHolder of(Task task) {
        return new GpuHolder(
                GpuAllocations.ownerOf(task),
                task.participant(),
                task.user(),
                known(
                        task.podReport() == null
                                ? (double) requireNonNullElse(task.gpus(), 0L)
                                : task.podReport().cards()),
                task.hosts(),
                task.started(),
                task.gpuLoad(),
                task.origins());
    }

    private static Optional<GpuHolder> of(ServingJob job) {
        List<Instance> pods = job.instances().stream()
                .filter(pod -> pod.node() != null
                        && (pod.gpus() > 0
                                || pod.gpuMemoryGiB() > 0
                                || !pod.cards().isEmpty()))
                .toList();
        return pods.isEmpty()
                ? Optional.empty()
                : Optional.of(new GpuHolder(
                        new GpuOwner(
                                requireNonNullElse(job.version(), ""),
                                false,
                                job.name(),
                                job.tenant(),
                                null,
                                job.key(),
                                false),
                        job.participant(),
                        job.user(),
                        known(pods.stream().mapToDouble(Instance::gpus).sum()),
                        pods.stream()
                                .map(Instance::node)
                                .filter(Objects::nonNull)
                                .distinct()
                                .toList(),
                        pods.stream()
                                .map(Instance::created)
                                .filter(Objects::nonNull)
                                .min(Comparator.naturalOrder())
                                .orElse(null),
                        job.gpuLoad(),
                        job.origins()));
    }

    private static GpuHolder on(
            Row row, @Nullable String node, GpuOwner owner, double gpus, GpuAllocations allocations) {
        return new GpuHolder(
                owner,
                row.participant(),
                allocations.userOf(owner),
                known(gpus),
                Stream.ofNullable(node).toList(),
                null,
                null,
                row.origins());
    }

    private GpuHolder plus(GpuHolder other) {
        Double more = other.gpus;
        return new GpuHolder(
                owner,
                participant,
                user,
                gpus == null || more == null ? null : gpus + more,
                Stream.concat(nodes.stream(), other.nodes.stream()).distinct().toList(),
                since,
                load,
                origins);
    }

    private static @Nullable Double known(double gpus) {
        return gpus > 0 ? gpus : null;
    }
}
