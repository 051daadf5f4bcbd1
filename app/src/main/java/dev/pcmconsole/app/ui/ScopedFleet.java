package dev.pcmconsole.app.ui;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.merge.Narrowing;

/** The fleet as a view sees it: cut down to the scope, with the whole at hand for following links. */
public record ScopedFleet(Fleet whole, Fleet scoped, Scope scope, Freshness freshness) {
    public static ScopedFleet of(Fleet fleet, Scope scope) {
        return new ScopedFleet(fleet, Narrowing.apply(fleet, scope), scope, Freshness.of(fleet));
    }
}
