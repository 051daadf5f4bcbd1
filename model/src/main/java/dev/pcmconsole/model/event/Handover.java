package dev.pcmconsole.model.event;

import dev.pcmconsole.model.alert.Alert;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened in a period.
 *
 * @param observed when a console was recording
 * @param alerts those that were firing at any time in it
 * @param changes the newest changes of participants, nodes and serving jobs
 * @param changeCount how many of those there were in all
 * @param tasksSince the oldest task event that is still kept, if older ones of the period had to go
 * @param earlierAlerts how many more were resolved in it, before those that are listed
 */
public record Handover(
        Span period,
        List<Span> observed,
        List<Alert> alerts,
        List<Event> changes,
        long changeCount,
        List<Tally> tasks,
        @Nullable Instant tasksSince,
        long earlierAlerts) {

    /** One that lists every alert. */
    public Handover(
            Span period,
            List<Span> observed,
            List<Alert> alerts,
            List<Event> changes,
            long changeCount,
            List<Tally> tasks,
            @Nullable Instant tasksSince) {
        this(period, observed, alerts, changes, changeCount, tasks, tasksSince, 0);
    }

    /** The tasks that ended on one participant. {@code gone} left its list with no outcome. */
    public record Tally(@Nullable String participant, long succeeded, long failed, long cancelled, long gone) {
        /** Of two names of the participant it keeps the greater, so that the order of adding does not matter. */
        public Tally plus(Tally other) {
            boolean keepsName =
                    other.participant == null || (participant != null && participant.compareTo(other.participant) >= 0);
            return new Tally(
                    keepsName ? participant : other.participant,
                    succeeded + other.succeeded,
                    failed + other.failed,
                    cancelled + other.cancelled,
                    gone + other.gone);
        }
    }
}
