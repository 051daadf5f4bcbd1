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
 * @param gpus for Kueue and Volcano, the total is the most that it may use, and null where nothing limits that
 * @param quotaGpus the cards that are its own, without borrowing
 * @param borrowedGpus the part of the cards in use that other queues have lent it
 * @param chargeRate as reported, in no stated currency
 * @param runningTasks set by the merge, like {@code pendingTasks} and {@code waitingSince}
 * @param open whether it both accepts new work and starts it; null if the source does not tell
 * @param tasksUnknown set by the merge when its tasks cannot be counted, so that the two counts mean nothing
 */
@Buildable
public record Queue(
        ParticipantRef participant,
        String name,
        QueueKind kind,
        @Nullable String description,
        @Nullable String state,
        @Nullable Boolean open,
        Pool nodes,
        Pool cpus,
        Pool gpus,
        @Nullable Long quotaGpus,
        @Nullable Long borrowedGpus,
        @Nullable Long dcus,
        QueueLimits limits,
        @Nullable String chargeRate,
        List<String> hosts,
        long runningTasks,
        long pendingTasks,
        boolean tasksUnknown,
        @Nullable Instant waitingSince,
        List<Origin> origins)
        implements Row {

    /** The constructor of release 0.1.0. New code uses the builder. */
    public Queue(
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
            List<Origin> origins) {
        this(
                participant,
                name,
                QueueKind.UNKNOWN,
                description,
                state,
                null,
                nodes,
                cpus,
                gpus,
                null,
                null,
                dcus,
                limits,
                chargeRate,
                hosts,
                runningTasks,
                pendingTasks,
                false,
                waitingSince,
                origins);
    }

    public static QueueBuilder named(ParticipantRef participant, String name) {
        return QueueBuilder.builder()
                .participant(participant)
                .name(name)
                .kind(QueueKind.UNKNOWN)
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

    /** As {@link #runningTasks}, but null where they cannot be counted. */
    public @Nullable Long running() {
        return tasksUnknown ? null : runningTasks;
    }

    /** As {@link #pendingTasks}, but null where they cannot be counted. */
    public @Nullable Long pending() {
        return tasksUnknown ? null : pendingTasks;
    }

    /** Whether it is known to refuse new work, or to start none. */
    public boolean closed() {
        return open == null ? state != null && !state.equalsIgnoreCase("UP") : !open;
    }

    /** A queue that is down still accepts work, and starts none of it. */
    public boolean down() {
        return "DOWN".equalsIgnoreCase(state);
    }
}
