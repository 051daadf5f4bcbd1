package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.services.state.WindowState;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Puts the window where it was, if that is still on a screen, and keeps track of where it goes. */
final class Placement {
    private static final double WIDTH = 1600;
    private static final double HEIGHT = 900;
    private static final double GRIP = 80;

    private Placement() {}

    static void restore(Stage stage, WindowState.@Nullable Place saved) {
        WindowState.Place start = choose(
                saved,
                Screen.getPrimary().getVisualBounds(),
                Screen.getScreens().stream().map(Screen::getVisualBounds).toList());
        stage.setMinWidth(1024);
        stage.setMinHeight(600);
        stage.setX(start.x());
        stage.setY(start.y());
        stage.setWidth(start.width());
        stage.setHeight(start.height());
        stage.setMaximized(start.maximized());
    }

    /** A stage that is already showing stays where it is. */
    static void manage(Stage stage, Preferences preferences) {
        if (!stage.isShowing()) {
            restore(stage, preferences.get().place());
        }
        WindowState.Place start =
                new WindowState.Place(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
        InvalidationListener track = moved -> {
            // While it is maximised, keep the saved size, to which it returns afterwards.
            WindowState.Place last = requireNonNullElse(preferences.get().place(), start);
            WindowState.Place now = stage.isMaximized() || stage.isIconified()
                    ? new WindowState.Place(last.x(), last.y(), last.width(), last.height(), stage.isMaximized())
                    : new WindowState.Place(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
            preferences.change(state -> state.place(now));
        };
        Stream.of(
                        stage.xProperty(),
                        stage.yProperty(),
                        stage.widthProperty(),
                        stage.heightProperty(),
                        stage.maximizedProperty())
                .forEach(property -> property.addListener(track));
    }

    /** The saved place holds only if its title bar can be reached. */
    static WindowState.Place choose(WindowState.@Nullable Place saved, Rectangle2D primary, List<Rectangle2D> screens) {
        if (saved != null
                && saved.width() > 2 * GRIP
                && saved.height() > 2 * GRIP
                && screens.stream()
                        .anyMatch(screen ->
                                screen.intersects(saved.x() + GRIP, saved.y(), saved.width() - 2 * GRIP, GRIP / 4))) {
            return saved;
        }
        double width = Math.min(WIDTH, primary.getWidth());
        double height = Math.min(HEIGHT, primary.getHeight());
        return new WindowState.Place(
                primary.getMinX() + (primary.getWidth() - width) / 2,
                primary.getMinY() + (primary.getHeight() - height) / 2,
                width,
                height,
                false);
    }
}
