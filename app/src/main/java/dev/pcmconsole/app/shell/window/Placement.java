package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.services.state.WindowState;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Puts the window where it was, if that is still on a screen, and keeps track of where it goes. */
final class Placement {
    private static final double WIDTH = 1600;
    private static final double HEIGHT = 900;
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 600;
    private static final double GRIP = 80;
    private static final Duration FRAMING = Duration.seconds(2);
    private static final Duration REST = Duration.millis(400);

    private Placement() {}

    /** For a stage that is about to be shown. */
    static void restore(Stage stage, WindowState.@Nullable Place saved) {
        WindowState.Place start = choose(saved);
        move(stage, start);
        stage.setMaximized(start.maximized());
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
    }

    /**
     * For a stage that is placed and about to be shown. GTK creates a window at 200x200. When the window manager then reports
     * its frame for the first time, JavaFX asks for that size again, and the window shrinks to its minimum. So the minimum is
     * the wanted size until that is over.
     */
    static void holdWhileFramed(Stage stage) {
        double x = stage.getX();
        double y = stage.getY();
        stage.setMinWidth(stage.getWidth());
        stage.setMinHeight(stage.getHeight());
        // In the same way it now and then asks for the screen's corner, where the window was created.
        EventHandler<ActionEvent> leaveCorner = event -> {
            if (stage.getX() == 0 && stage.getY() == 0 && !stage.isMaximized()) {
                stage.setX(x);
                stage.setY(y);
            }
        };
        Timeline framing = new Timeline(new KeyFrame(REST, leaveCorner), new KeyFrame(FRAMING, leaveCorner));
        framing.setOnFinished(event -> {
            stage.setMinWidth(MIN_WIDTH);
            stage.setMinHeight(MIN_HEIGHT);
        });
        stage.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> framing.play());
    }

    /** A stage that is already showing stays where it is. */
    static void manage(Stage stage, Preferences preferences) {
        if (!stage.isShowing()) {
            restore(stage, preferences.get().place());
        }
        // A window manager reports the new bounds and the new state one after the other, so only their end result
        // counts.
        PauseTransition rest = new PauseTransition(REST);
        rest.setOnFinished(event -> settle(stage, preferences));
        Stream.of(
                        stage.xProperty(),
                        stage.yProperty(),
                        stage.widthProperty(),
                        stage.heightProperty(),
                        stage.maximizedProperty())
                .forEach(property -> property.addListener((changed, old, value) -> rest.playFromStart()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> settle(stage, preferences));
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> rest.stop());
        rest.play();
    }

    private static void settle(Stage stage, Preferences preferences) {
        if (stage.isIconified()) {
            return;
        }
        WindowState.Place now =
                new WindowState.Place(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
        WindowState.Place last = requireNonNullElse(preferences.get().place(), now);
        // On GTK, a window that is no longer maximised can keep the screen's size, since its frame has changed again.
        boolean stuck = last.maximized() && !stage.isMaximized() && fillsItsScreen(now);
        if (stuck) {
            move(stage, choose(last));
        }
        // While it is maximised, keep the saved size, to which it returns afterwards.
        WindowState.Place kept = stage.isMaximized() || stuck
                ? new WindowState.Place(last.x(), last.y(), last.width(), last.height(), stage.isMaximized())
                : now;
        preferences.change(state -> state.place(kept));
    }

    private static boolean fillsItsScreen(WindowState.Place place) {
        return Screen.getScreensForRectangle(place.x(), place.y(), place.width(), place.height()).stream()
                .map(Screen::getVisualBounds)
                .anyMatch(screen -> place.width() >= screen.getWidth() && place.height() >= screen.getHeight());
    }

    private static void move(Stage stage, WindowState.Place place) {
        stage.setX(place.x());
        stage.setY(place.y());
        stage.setWidth(place.width());
        stage.setHeight(place.height());
    }

    /** The saved place holds only if its title bar can be reached. */
    private static WindowState.Place choose(WindowState.@Nullable Place saved) {
        if (saved != null
                && saved.width() > 2 * GRIP
                && saved.height() > 2 * GRIP
                && Screen.getScreens().stream()
                        .map(Screen::getVisualBounds)
                        .anyMatch(screen ->
                                screen.intersects(saved.x() + GRIP, saved.y(), saved.width() - 2 * GRIP, GRIP / 4))) {
            return saved;
        }
        Rectangle2D primary = Screen.getPrimary().getVisualBounds();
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
