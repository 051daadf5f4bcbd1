package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Fleets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Brings the engine's newest fleet, cut down to the scope, onto the FX thread. */
public final class FleetFeed {
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.ALL);
    private final List<Consumer<ScopedFleet>> listeners = new ArrayList<>();
    private final Fleets fleets;
    private final LatestJob<ScopedFleet> latest;
    private volatile Scope wanted = Scope.ALL;
    private volatile boolean paused;
    private @Nullable ScopedFleet current;

    public FleetFeed(Fleets fleets, Background background) {
        this.fleets = fleets;
        latest = new LatestJob<>(background, this::receive);
        fleets.subscribe(this::update);
        scope.addListener((property, old, now) -> {
            wanted = now;
            update();
        });
    }

    public ObjectProperty<Scope> scope() {
        return scope;
    }

    /** Null until the engine has published. */
    public @Nullable ScopedFleet current() {
        return current;
    }

    public void subscribe(Consumer<ScopedFleet> listener) {
        listeners.add(listener);
    }

    /** Runs an action once the views have the newest fleet. */
    public void afterwards(Runnable action) {
        latest.afterwards(action);
    }

    /** A minimised window draws nothing. The engine goes on, so the charts have no gap afterwards. */
    public void setPaused(boolean hidden) {
        paused = hidden;
        update();
    }

    /** Drops the listeners and the fleet, so that the views can be collected. */
    public void close() {
        paused = true;
        current = null;
        listeners.clear();
    }

    private void update() {
        if (!paused) {
            latest.submit(() -> ScopedFleet.of(fleets.latest(), wanted));
        }
    }

    private void receive(ScopedFleet fleet) {
        if (fleet.scope().equals(wanted)) {
            current = fleet;
            listeners.forEach(listener -> listener.accept(fleet));
        }
    }
}
