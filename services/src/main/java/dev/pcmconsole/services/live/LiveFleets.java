package dev.pcmconsole.services.live;

import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.engine.Engine;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The engine's fleets with the watch's alerts. A back end that does not stay open judges only its first round. */
record LiveFleets(
        Engine engine,
        Watch watch,
        StoredNotes notes,
        @Nullable TeamMember member,
        boolean stays,
        AtomicBoolean begun) implements Fleets {
    @Override
    public void start() {
        if (!begun.getAndSet(true)) {
            if (member != null) {
                member.start(stays);
            }
            engine.start();
        }
    }

    @Override
    public boolean started() {
        return begun.get();
    }

    @Override
    public Fleet latest() {
        return watch.withAlerts(engine.shown());
    }

    @Override
    public void subscribe(Runnable listener) {
        engine.subscribe(fleet -> listener.run());
        watch.subscribe(changes -> listener.run());
        notes.subscribe(listener);
    }

    @Override
    public CompletableFuture<Fleet> firstRound() {
        return engine.firstRound().thenApply(fleet -> stays ? watch.fleet() : watch.once(fleet));
    }

    @Override
    public Pulse pulse(Fleet fleet) {
        return watch.pulse(fleet);
    }

    @Override
    public void refresh() {
        engine.refresh();
    }
}
