package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.serving.Quota;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whoever work belongs to. A source gives the id, name, description and fair shares, and the merge adds the rest.
 *
 * @param gpusAtLeast some of its running tasks have no GPU count, so {@code gpus} is a lower bound
 */
@Buildable
public record Tenant(
        String id,
        String name,
        @Nullable String description,
        @Nullable Long runningTasks,
        @Nullable Long pendingTasks,
        @Nullable Long gpus,
        boolean gpusAtLeast,
        List<Quota> quotas,
        List<ParticipantRef> participants,
        List<Origin> origins,
        List<FairShare> fairShares)
        implements Row {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Tenant(
            String id,
            String name,
            @Nullable String description,
            @Nullable Long runningTasks,
            @Nullable Long pendingTasks,
            @Nullable Long gpus,
            boolean gpusAtLeast,
            List<Quota> quotas,
            List<ParticipantRef> participants,
            List<Origin> origins) {
        this(
                id,
                name,
                description,
                runningTasks,
                pendingTasks,
                gpus,
                gpusAtLeast,
                quotas,
                participants,
                origins,
                List.of());
    }

    @Override
    public String key() {
        return name;
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return null;
    }

    @Override
    public boolean isOn(String participantKey) {
        return participants.stream().anyMatch(place -> place.key().equals(participantKey));
    }
}
