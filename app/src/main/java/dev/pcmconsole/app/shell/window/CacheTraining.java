package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.view.ViewId;
import javafx.application.Platform;
import javafx.stage.Stage;

/** The installer's training run: a look at every view, so that the JVM's cache holds what each of them loads. */
final class CacheTraining {
    static final boolean WANTED = Boolean.getBoolean("pcm.rehearse");

    private CacheTraining() {}

    /** Off the FX thread. It ends by closing the window. */
    static void perform(ConsoleWindow window, Stage stage) {
        try {
            for (ViewId view : ViewId.values()) {
                FxCalls.get(() -> {
                    window.shell().navigator().show(view);
                    return view;
                });
                window.whenIdle().join();
                PaintWaiter.awaitPainted();
            }
        } finally {
            Platform.runLater(stage::close);
        }
    }
}
