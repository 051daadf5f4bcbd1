package dev.pcmconsole.app.shell.window;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Lets a thread outside the toolkit wait for work on the FX thread. */
final class FxCalls {
    private FxCalls() {}

    static <T> T get(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}
