package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.FilePicker;
import dev.pcmconsole.app.kit.ui.PngExport;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.shell.Shell;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.Walls;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import javafx.stage.Stage;

/** Draws a view with no window, from the default state. */
public final class Pictures {
    private static final int PLAIN_WIDTH = 1920;
    private static final int PLAIN_HEIGHT = 1080;

    private Pictures() {}

    /** Starts the engine. The toolkit must be running, and this must not be its thread. */
    public static Fleet take(
            Backend backend,
            Texts texts,
            ViewId view,
            List<Board> boards,
            int width,
            int height,
            Theme theme,
            Path file)
            throws IOException {
        // A large picture is drawn as a HiDPI screen would draw it.
        int scale = Math.max(1, Math.min(width / PLAIN_WIDTH, height / PLAIN_HEIGHT));
        try (Background background = Background.forWindow()) {
            Scene scene = FxCalls.get(() ->
                    new Scene(new Region(), Math.ceil((double) width / scale), Math.ceil((double) height / scale)));
            backend.fleets().start();
            Fleet fleet = backend.fleets().firstRound().join();
            FxCalls.get(() -> {
                Stage unshown = new Stage();
                unshown.setRenderScaleX(scale);
                unshown.setRenderScaleY(scale);
                unshown.setScene(scene);
                if (view == ViewId.WALL) {
                    StyleSheets.apply(scene, theme);
                    scene.setRoot(Walls.content(backend, texts, boards, background));
                    return scene;
                }
                Preferences defaults =
                        new Preferences(WindowState.DEFAULT, state -> Optional.empty(), background, problem -> {});
                Shell shell = new Shell(scene, backend.replay(), texts, background, defaults, FilePicker.NONE, theme);
                shell.navigator().show(view);
                shell.feed().setPaused(false);
                return scene;
            });
            background.whenIdle().join();
            PngExport.write(FxCalls.get(() -> render(scene, width, height, scale)), file);
            return fleet;
        }
    }

    private static Image render(Scene scene, int width, int height, int scale) {
        Parent root = scene.getRoot();
        // Sizes that are bound to other sizes settle over a few passes, as they would over a few frames.
        for (int pass = 0; pass < 5; pass++) {
            root.resize(scene.getWidth(), scene.getHeight());
            root.applyCss();
            root.layout();
        }
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(scale, scale));
        parameters.setViewport(new Rectangle2D(0, 0, width, height));
        return root.snapshot(parameters, null);
    }
}
