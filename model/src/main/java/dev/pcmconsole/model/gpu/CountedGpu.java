package dev.pcmconsole.model.gpu;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A card that a scheduler counts and nothing measures. It stands for any one of its node's cards, since the scheduler's
 * numbers need not be the driver's.
 *
 * @param card all that is known of it, for a filter to test: it has no index and no figures, and is in no fleet
 */
public record CountedGpu(Gpu card, Allocation allocation) implements Row {
    public enum Allocation {
        ALLOCATED,
        /** The scheduler could hand it out. Nothing is known of what runs on it. */
        UNALLOCATED,
        /** Neither held nor on offer, as on a drained node. */
        UNAVAILABLE,
        /** Taken out of service by its device plugin. */
        UNHEALTHY,
        UNKNOWN
    }

    @Override
    public String key() {
        return card.key();
    }

    @Override
    public String name() {
        return requireNonNullElse(card.node(), requireNonNullElse(participantName(), ""));
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return card.participant();
    }

    @Override
    public List<Origin> origins() {
        return card.origins();
    }
}
