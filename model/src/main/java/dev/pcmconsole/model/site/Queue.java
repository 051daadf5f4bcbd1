package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue or partition. Queues share nodes, so their figures are never added up.
 *
 * @param state the scheduler's own word, such as UP or DRAIN
 * @param chargeRate as reported, in no stated currency
 * @param runningTasks set by the merge, like {@code pendingTasks} and {@code waitingSince}
 */
@Buildable
public record Queue(
        ParticipantRef participant,
        String name,
        @Nullable String description,
        @Nullable String state,
        Pool nodes,
        Pool cpus,
        Pool gpus,
        @Nullable Long dcus,
        QueueLimits limits,
        @Nullable String chargeRate,
        List<String> hosts,
        long runningTasks,
        long pendingTasks,
        @Nullable Instant waitingSince,
        List<Origin> origins)
        implements Row {

    public static QueueBuilder named(ParticipantRef participant, String name) {
        return QueueBuilder.builder()
                .participant(participant)
                .name(name)
                .nodes(Pool.UNKNOWN)
                .cpus(Pool.UNKNOWN)
                .gpus(Pool.UNKNOWN)
                .limits(QueueLimits.UNKNOWN);
    }

    public static String key(ParticipantRef participant, String name) {
        return participant.key() + "/" + name;
    }

    @Override
    public String key() {
        return key(participant, name);
    }
}
