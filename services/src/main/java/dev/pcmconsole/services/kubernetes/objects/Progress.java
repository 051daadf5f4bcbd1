package dev.pcmconsole.services.kubernetes.objects;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a workload's own spec and status say of it. Its queue and its pods have the rest.
 *
 * @param word its state in the server's word, if it gives one
 * @param reason why it failed, waits or lacks instances, in the server's words
 * @param started for a service, null
 * @param ended for a service, since when the server has reported it as not available
 * @param desired the instances of a service, like {@code available}
 */
public record Progress(
        Phase phase,
        @Nullable String word,
        @Nullable String reason,
        @Nullable Instant started,
        @Nullable Instant ended,
        long desired,
        long available) {

    public enum Phase {
        /** Only its pods tell whether it runs. */
        UNSTATED,
        WAITING,
        /** It runs once none of its pods is pending. */
        STARTED,
        /** It runs, even while some of its pods are pending. */
        RUNNING,
        /** It waits for its time to come. */
        IDLE,
        SUSPENDED,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    public static final Progress UNSTATED = of(Phase.UNSTATED, null, null);

    static Progress of(Phase phase, @Nullable String word, @Nullable String reason) {
        return new Progress(phase, word, reason, null, null, 0, 0);
    }

    public boolean over() {
        return phase == Phase.SUCCEEDED || phase == Phase.FAILED || phase == Phase.CANCELLED;
    }

    Progress between(@Nullable Instant from, @Nullable Instant until) {
        return new Progress(phase, word, reason, from, until, desired, available);
    }

    Progress instances(long wanted, long ready) {
        return new Progress(phase, word, reason, started, ended, wanted, ready);
    }
}
