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
 */
public record Handover(
        Span period,
        List<Span> observed,
        List<Alert> alerts,
        List<Event> changes,
        long changeCount,
        List<Tally> tasks,
        @Nullable Instant tasksSince) {

    /** The tasks that ended on one participant. {@code gone} left its list with no outcome. */
    public record Tally(@Nullable String participant, long succeeded, long failed, long cancelled, long gone) {}
}
