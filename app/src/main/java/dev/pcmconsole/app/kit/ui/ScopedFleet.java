package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.merge.Narrowing;
import java.util.List;

/** The fleet as a view sees it: cut down to the scope, with the whole at hand for following links. */
public record ScopedFleet(Fleet whole, Fleet scoped, Scope scope, Freshness freshness) {
    private static final int SMALL = 10_000;
    /** A card brings its hour of samples along, so it counts for several tasks. */
    private static final int CARD_WEIGHT = 8;

    public static ScopedFleet of(Fleet fleet, Scope scope) {
        return new ScopedFleet(fleet, Narrowing.apply(fleet, scope), scope, Freshness.of(fleet));
    }

    /**
     * Lets a view that goes out of sight drop this fleet, by showing it one that is still loading. Otherwise each view
     * would keep a fleet of its own for as long as the window is open. A small one stays, so that its view returns at once.
     */
    public void takeFrom(View view) {
        if (whole.tasks().size()
                        + whole.serving().size()
                        + CARD_WEIGHT * whole.gpus().size()
                > SMALL) {
            List<SourceStatus> loading = whole.sources().stream()
                    .map(source -> SourceStatusBuilder.builder(source)
                            .state(SourceState.LOADING)
                            .lastGood(null)
                            .build())
                    .toList();
            view.show(of(
                    FleetBuilder.builder(Fleet.empty(whole.time()))
                            .sources(loading)
                            .build(),
                    scope));
        }
    }
}
