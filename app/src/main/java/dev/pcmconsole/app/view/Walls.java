package dev.pcmconsole.app.view;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.view.wall.Wall;
import dev.pcmconsole.app.view.wall.WallPage;
import dev.pcmconsole.app.view.wall.WallWindows;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Parent;
import javafx.scene.Scene;
import org.jspecify.annotations.Nullable;

/** The wall outside the console's own window: over whole displays, or in a picture. */
public final class Walls {
    private Walls() {}

    /** On the FX thread. The future completes when the wall is closed. */
    public static CompletableFuture<Boolean> open(
            Backend backend, Texts texts, @Nullable Integer screen, List<Board> boards, Theme theme) {
        return new WallWindows(
                        backend,
                        texts,
                        new WallWindows.Request(screen, boards),
                        scene -> StyleSheets.apply(scene, theme))
                .whenClosed();
    }

    /** Opens the wall as the Wall page has chosen it, in the theme of a window. It closes with that window. */
    public static void openOver(Scene window, ViewContext context) {
        Backend present = context.backend().present();
        WallPage.open(
                present,
                context.texts().on(present.clock()),
                context.preferences().get().wall(),
                window);
    }

    /** What the first display would show. */
    public static Parent content(Backend backend, Texts texts, List<Board> boards, Background background) {
        WallPlan plan = backend.config().operations().wall();
        return new Wall(backend, texts, new WallWindows.Request(null, boards).boardsOn(1, plan), background);
    }
}
