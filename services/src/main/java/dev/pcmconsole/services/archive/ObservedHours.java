package dev.pcmconsole.services.archive;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.Party;
import dev.pcmconsole.model.usage.UsageTally;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The hours that the console saw being held. They stand in for accounting, and give the cards' load beside it. */
final class ObservedHours {
    /** The newest minute is never sampled yet. */
    private static final double WHOLE = 0.98;

    private final Span wholeHours;
    private final UsageTally tally;
    private final Map<Party, Hours> loads = new ConcurrentHashMap<>();
    private final Map<String, Double> watched = new ConcurrentHashMap<>();

    ObservedHours(Span period, UsageTally tally) {
        this.tally = tally;
        wholeHours = new Span(period.from().truncatedTo(ChronoUnit.HOURS), period.to());
    }

    void read(History history, Set<String> accounted) throws HistoryException {
        List<Span> steps = tally.steps();
        for (int step = 0; step < steps.size(); step++) {
            Span span = step == 0 ? new Span(wholeHours.from(), steps.get(0).to()) : steps.get(step);
            for (Use use : history.allocations(span)) {
                String place = requireNonNull(use.party().participant()).key();
                if (accounted.contains(place)) {
                    loads.merge(use.party(), use.gpus(), Hours::plus);
                } else {
                    watched.merge(place, use.observedHours(), Double::sum);
                    tally.addObserved(step, use);
                }
            }
        }
    }

    Map<Party, Hours> loads() {
        return loads;
    }

    /** Whether that participant has no accounting, and was watched all the time. */
    boolean isWhole(String participant) {
        return watched.getOrDefault(participant, 0.0) * 3600
                >= WHOLE * wholeHours.length().toSeconds();
    }
}
