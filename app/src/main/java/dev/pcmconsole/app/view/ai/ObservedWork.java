package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.usage.ClusterWork;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clusters' hours and completed tasks of the past week, read from the history as often as it is sampled. */
final class ObservedWork {
    private static final Duration PERIOD = Duration.ofDays(7);
    private static final Duration READ_EVERY = Duration.ofMinutes(1);

    private final ViewContext context;
    private final AskedMoment moment;
    private final Runnable changed;
    private volatile Map<String, ClusterWork> work = Map.of();
    private volatile @Nullable Message failure;
    private List<String> asked = List.of();
    private Instant askedAt = Instant.EPOCH;
    private boolean busy;

    ObservedWork(ViewContext context, Runnable changed) {
        this.context = context;
        moment = new AskedMoment(context.backend());
        this.changed = changed;
    }

    void follow(Fleet fleet) {
        Instant now = context.backend().clock().instant();
        List<String> clusters =
                AiSchema.clustersOf(fleet).stream().map(Participant::key).toList();
        boolean fresh = !moment.changed()
                && clusters.equals(asked)
                && Duration.between(askedAt, now).abs().compareTo(READ_EVERY) < 0;
        if (moment.jumped()) {
            work = Map.of();
        }
        if (busy || fresh || clusters.isEmpty()) {
            return;
        }
        busy = true;
        moment.mark();
        asked = clusters;
        askedAt = now;
        Span period = new Span(now.minus(PERIOD).truncatedTo(ChronoUnit.HOURS), now);
        context.background()
                .ask(
                        () -> context.backend().archive().clusterWork(period, fleet),
                        read -> end(read, null),
                        reason -> end(Map.of(), reason));
    }

    /** Any thread may call it. */
    void describe(Participant row, DetailBuilder detail) {
        Presenter show = context.presenter();
        ClusterWork seen = work.get(row.key());
        Message why = failure;
        detail.section("ai.observed", Shown.NOTHING.withAside(show.texts().get("ai.observed.period", PERIOD.toDays())));
        if (why != null) {
            detail.fact("ai.observed.failed", Shown.text(show.texts().get(why)));
        } else if (seen != null) {
            detail.fact("ai.observed.cards", show.hours(seen.cards()))
                    .fact("hours.field.cpuHours", show.hours(seen.cores()))
                    .fact(
                            "ai.observed.completed",
                            seen.completed() == 0 && seen.moreCompleted()
                                    ? Shown.text(null)
                                    : show.count(seen.completed(), seen.moreCompleted()))
                    .fact("ai.observed.watched", show.hours(seen.observedHours(), false));
        }
    }

    private void end(Map<String, ClusterWork> read, @Nullable Message reason) {
        busy = false;
        work = read;
        failure = reason;
        if (moment.changed()) {
            follow(context.backend().fleets().latest());
        }
        changed.run();
    }
}
