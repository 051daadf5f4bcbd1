package dev.pcmconsole.services.alert;

import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Pulse;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one run of the rules found.
 *
 * @param sources the state of each source in the fleet that was judged; null until that was a whole round
 */
record Verdict(List<Alert> alerts, @Nullable Map<String, SourceState> sources) {
    static final Verdict NONE = new Verdict(List.of(), null);

    static Verdict on(Fleet wholeRound, List<Alert> alerts) {
        return new Verdict(alerts, statesOf(wholeRound));
    }

    Verdict with(List<Alert> others) {
        return new Verdict(others, sources);
    }

    /** The rules trail the merge by a moment. That matters only when a source has changed its state meanwhile. */
    AlertCheck check(Fleet fleet, Function<Fleet, Pulse> pulse) {
        Map<String, SourceState> states = statesOf(fleet);
        if (!states.equals(sources) || states.containsValue(SourceState.LOADING)) {
            return AlertCheck.WAITING;
        }
        boolean complete = states.values().stream().allMatch(SourceState.OK::equals)
                && pulse.apply(fleet).state() == Pulse.State.LIVE;
        return complete ? AlertCheck.CURRENT : AlertCheck.INCOMPLETE;
    }

    private static Map<String, SourceState> statesOf(Fleet fleet) {
        return fleet.sources().stream()
                .collect(Collectors.toMap(SourceStatus::name, SourceStatus::state, (first, same) -> first));
    }
}
