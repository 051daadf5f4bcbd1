package dev.pcmconsole.app.window;

import dev.pcmconsole.app.Display;
import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.alerts.DesktopNotices;
import dev.pcmconsole.app.shell.Looks;
import dev.pcmconsole.app.shell.Theme;
import dev.pcmconsole.app.shell.ViewId;
import dev.pcmconsole.app.wall.WallWindows;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.state.WindowStateFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, for a window or for a picture. */
public final class FxDisplay implements Display {
    private boolean started;

    @Override
    public void open(Session session, @Nullable ViewId view) throws Unavailable {
        if (!started) {
            startToolkit();
            started = true;
        }
        WindowStateFile file = new WindowStateFile(session.stateFile());
        WindowStateFile.Loaded saved = file.load();
        session.engine().start();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        ConsoleWindow window = FxCalls.get(() -> {
            Stage stage = new Stage();
            stage.setOnHidden(event -> closed.complete(true));
            session.setup().whenDemoIsLeft(() -> Platform.runLater(stage::close));
            return new ConsoleWindow(stage, session, file, saved, view, name -> askWhereToSave(stage, name));
        });
        DesktopNotices notices = FxCalls.get(
                () -> new DesktopNotices(session, () -> window.shell().texts(), window::bringForward));
        closed.join();
        notices.close();
        window.close();
        if (!session.setup().leftDemo()) {
            Platform.exit();
        }
    }

    @Override
    public void wall(Session session, WallWindows.Request request, Theme theme) throws Unavailable {
        startToolkit();
        session.engine().start();
        FxCalls.get(() -> new WallWindows(session, request, scene -> Looks.apply(scene, theme)))
                .whenClosed()
                .join();
        Platform.exit();
    }

    @Override
    public Fleet snapshot(
            Session session, ViewId view, WallWindows.Request wall, int width, int height, Theme theme, Path file)
            throws IOException, Unavailable {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        System.setProperty("java.awt.headless", "true");
        startToolkit();
        try {
            return Pictures.take(session, view, wall, width, height, theme, file);
        } finally {
            Platform.exit();
        }
    }

    private static void startToolkit() throws Unavailable {
        // Coloured fringes look wrong on a dark theme, and in any picture.
        System.setProperty("prism.lcdtext", "false");
        try {
            Platform.setImplicitExit(false);
            Platform.startup(() -> {});
            Looks.loadFonts();
        } catch (RuntimeException | LinkageError e) {
            throw new Unavailable(e);
        }
    }

    private static Optional<Path> askWhereToSave(Stage owner, String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }
}
