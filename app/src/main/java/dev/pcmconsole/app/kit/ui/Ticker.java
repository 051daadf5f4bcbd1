package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.services.system.Threads;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;

/** Runs something on the FX thread once a second. An animation would keep JavaFX pulsing sixty times as often. */
public final class Ticker {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads.named("tick"));
    private final Runnable tick;

    public Ticker(Runnable tick) {
        this.tick = tick;
    }

    /** Ticks fall on whole seconds, so that a clock on screen skips none and several tickers share a frame. */
    public void start() {
        timer.execute(this::awaitNextSecond);
    }

    public void stop() {
        timer.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void awaitNextSecond() {
        timer.schedule(
                () -> {
                    Platform.runLater(() -> {
                        if (!timer.isShutdown()) {
                            tick.run();
                        }
                    });
                    awaitNextSecond();
                },
                1005 - System.currentTimeMillis() % 1000,
                TimeUnit.MILLISECONDS);
    }
}
