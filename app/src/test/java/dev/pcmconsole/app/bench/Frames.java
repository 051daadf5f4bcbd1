package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.image.WritableImage;

/** Times frames: a change, its layout, and its painting into a picture. */
final class Frames {
    private Frames() {}

    static Readings millis(Supplier<? extends Parent> root, int width, int height, int frames, IntConsumer change) {
        Scene scene = fx(() -> new Scene(root.get(), width, height));
        fx(() -> StyleSheets.apply(scene, Theme.DARK));
        WritableImage picture = new WritableImage(width, height);
        return Readings.warm(
                "ms",
                frames,
                frame -> Gauges.millisOf(() -> fx(() -> {
                    change.accept(frame);
                    scene.snapshot(picture);
                })));
    }
}
