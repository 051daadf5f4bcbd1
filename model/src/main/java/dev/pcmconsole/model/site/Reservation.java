package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that are set aside for a time, for maintenance or for some tenants and users.
 *
 * @param end null if it has none
 * @param cpus the cores that it takes, which may be only a part of its nodes
 * @param tenants those that may use it; one with a leading minus may not, like such a user
 * @param flags the scheduler's own words, such as {@code DAILY}
 */
@Buildable
public record Reservation(
        ParticipantRef participant,
        String name,
        Instant start,
        @Nullable Instant end,
        @Nullable Long nodes,
        @Nullable Long cpus,
        List<String> hosts,
        @Nullable String queue,
        boolean maintenance,
        List<String> tenants,
        List<String> users,
        List<String> flags,
        List<Origin> origins)
        implements Row {

    public static String key(ParticipantRef participant, String name) {
        return participant.key() + "/" + name;
    }

    @Override
    public String key() {
        return key(participant, name);
    }

    public boolean endedBy(Instant time) {
        return end != null && !end.isAfter(time);
    }

    public boolean activeAt(Instant time) {
        return !start.isAfter(time) && !endedBy(time);
    }
}
