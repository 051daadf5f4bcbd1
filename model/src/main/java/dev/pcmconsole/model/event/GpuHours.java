package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A participant's or tenant's use over a period. Nothing is estimated for the time that was not observed.
 *
 * @param id the participant's key, or the tenant's name
 * @param observedPercent the share of the period for which there were fresh figures of it
 */
public record GpuHours(
        Span period,
        Holder holder,
        String id,
        String name,
        @Nullable Double allocated,
        @Nullable Double used,
        @Nullable Double idle,
        double observedPercent)
        implements Row {
    @Override
    public String key() {
        return holder + "/" + id;
    }

    @Override
    public @Nullable ParticipantRef participant() {
        return holder == Holder.PARTICIPANT ? new ParticipantRef(id, name) : null;
    }

    @Override
    public List<Origin> origins() {
        return List.of();
    }

    /** A scope picks whole rows and cannot split one, because a tenant's use is not stored by participant. */
    public boolean isIn(Scope scope) {
        return scope.equals(Scope.ALL)
                || id.equals(holder == Holder.PARTICIPANT ? scope.participant() : scope.tenant());
    }
}
