package dev.pcmconsole.app.shell.window;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/** Lets a thread outside the toolkit wait until the screen shows what the nodes hold. */
final class PaintWaiter extends AnimationTimer {
    private static final int LONGEST_WAIT_SECONDS = 2;
    private final CompletableFuture<Boolean> painted = new CompletableFuture<>();
    /** One pulse lays the nodes out, and the next waits for their painting. */
    private int pulses = 3;

    private PaintWaiter() {}

    /** It gives up after a while, since a toolkit that has ended paints no more. */
    static void awaitPainted() {
        PaintWaiter frames = new PaintWaiter();
        Platform.runLater(frames::start);
        frames.painted
                .completeOnTimeout(false, LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void handle(long now) {
        if (--pulses == 0) {
            stop();
            painted.complete(true);
        }
    }
}
