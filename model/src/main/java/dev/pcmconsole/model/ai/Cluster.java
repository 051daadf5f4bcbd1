package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Pool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a REST coordinator knows of a participant.
 *
 * @param fields its record without the secrets
 * @param hasToken the record came with its token, so that an edit can send that back
 * @param sameAs the id or name of the participant of another coordinator that the configuration pairs it with
 * @param failure why its resources could not be read
 * @param cards the names by which a task may ask for its cards
 * @param balance in no stated currency, unless it has a unit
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
        @Nullable Amount balance) {

    public String field(ClusterField field) {
        return fields.getOrDefault(field, "");
    }

    public boolean isAi() {
        return adapter.type() == ParticipantType.AI;
    }

    /**
     * A top-level entry covers the whole cluster, so the base resources listed under cards count only where there is
     * none.
     */
    public List<Usage> usages(Usage.Kind kind) {
        List<Usage> own = resources.stream()
                .map(Resource::usage)
                .filter(usage -> usage.kind() == kind)
                .toList();
        return own.isEmpty()
                ? resources.stream()
                        .flatMap(resource -> resource.base().stream())
                        .filter(usage -> usage.kind() == kind)
                        .toList()
                : own;
    }

    public Pool pool(Usage.Kind kind) {
        return usages(kind).stream().map(Usage::pool).reduce(Pool.UNKNOWN, Pool::plus);
    }

    /** The first of its rates. */
    public Optional<Amount> rate() {
        return usages(Usage.Kind.RATE).stream().findFirst().map(Usage::total);
    }
}
