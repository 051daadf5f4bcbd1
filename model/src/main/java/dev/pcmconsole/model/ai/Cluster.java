package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a REST coordinator knows of a participant.
 *
 * @param fields its record without the secrets
 * @param hasToken the record came with its token, so that an edit can send that back
 * @param sameAs the id or name of the participant of another coordinator that the configuration pairs it with
 * @param resources its capacity, rate and balance
 * @param failure why its resources could not be read
 * @param cards the names by which a task may ask for its cards
 * @param balance in no stated currency, unless it has a unit
 * @param sizes what it offers to a single job, which is part of no total
 */
@Buildable
public record Cluster(
        String id,
        Adapter adapter,
        Map<ClusterField, String> fields,
        boolean hasToken,
        @Nullable String sameAs,
        List<Resource> resources,
        @Nullable String failure,
        List<String> cards,
        @Nullable Amount balance,
        List<JobSize> sizes) {
    /** A cluster that offers no sizes. */
    public Cluster(
            String id,
            Adapter adapter,
            Map<ClusterField, String> fields,
            boolean hasToken,
            @Nullable String sameAs,
            List<Resource> resources,
            @Nullable String failure,
            List<String> cards,
            @Nullable Amount balance) {
        this(id, adapter, fields, hasToken, sameAs, resources, failure, cards, balance, List.of());
    }

    public String field(ClusterField field) {
        return fields.getOrDefault(field, "");
    }

    public boolean isAi() {
        return adapter.type() == ParticipantType.AI;
    }

    public List<Usage> usages(Usage.Kind kind) {
        return resources.stream()
                .map(Resource::usage)
                .filter(usage -> usage.kind() == kind)
                .toList();
    }

    /** The smallest first. */
    public List<JobSize> sizesFor(JobSize.Purpose purpose) {
        return sizes.stream()
                .filter(size -> size.purpose() == purpose)
                .sorted(JobSize.SMALLEST_FIRST)
                .toList();
    }

    /** The models of card in its capacity and in its sizes. */
    public List<String> models() {
        return Stream.concat(
                        usages(Usage.Kind.CARD).stream(),
                        sizes.stream().flatMap(size -> size.part(Usage.Kind.CARD).stream()))
                .map(Usage::label)
                .distinct()
                .toList();
    }

    public Pool pool(Usage.Kind kind) {
        return usages(kind).stream().map(Usage::pool).reduce(Pool.UNKNOWN, Pool::plus);
    }

    /** The first of its rates. */
    public Optional<Amount> rate() {
        return usages(Usage.Kind.RATE).stream().findFirst().map(Usage::total);
    }
}
