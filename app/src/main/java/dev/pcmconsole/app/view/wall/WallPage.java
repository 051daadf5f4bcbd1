package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.event.EventHandler;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** The window's way to the wall: a live preview, and a button for each display. */
public final class WallPage implements View {
    private final VBox root = Styled.as(new VBox(), "page");

    public WallPage(ViewContext context) {
        Texts texts = context.texts();
        Backend backend = context.backend();
        Wall preview = Styled.grow(
                new Wall(backend, texts, backend.config().operations().wall().boards(), context.background()));
        HBox bar = Styled.as(new HBox(Styled.label(texts.get("wall.keys"), "muted"), Styled.spacer()), "table-toolbar");
        for (int i = 1;
                Screen.getScreens().size() > 1 && i <= Screen.getScreens().size();
                i++) {
            int screen = i;
            bar.getChildren()
                    .add(Styled.button(
                            texts.get("wall.onDisplay", screen), () -> open(backend, texts, screen, root.getScene())));
        }
        bar.getChildren()
                .add(Styled.button(
                        texts.get("wall.open"), () -> open(backend, texts, null, root.getScene()), "accent"));
        bar.setMinHeight(Region.USE_PREF_SIZE);
        root.getChildren().addAll(bar, Styled.as(preview, "preview"));
        context.seconds().addListener((property, old, now) -> {
            if (root.getScene() != null) {
                preview.tick();
            }
        });
    }

    /** Opens the wall in the theme of the window. It closes with the window. */
    public static void open(Backend backend, Texts texts, @Nullable Integer screen, Scene window) {
        WallWindows wall = new WallWindows(
                backend,
                texts,
                new WallWindows.Request(screen, List.of()),
                scene -> scene.getStylesheets().setAll(window.getStylesheets()));
        EventHandler<WindowEvent> follow = event -> wall.close();
        javafx.stage.Window owner = window.getWindow();
        owner.addEventHandler(WindowEvent.WINDOW_HIDING, follow);
        CompletableFuture<?> unused =
                wall.whenClosed().thenRun(() -> owner.removeEventHandler(WindowEvent.WINDOW_HIDING, follow));
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet fleet) {
        // The wall has a scope of its own, and takes the newest fleet at each tick.
    }
}
