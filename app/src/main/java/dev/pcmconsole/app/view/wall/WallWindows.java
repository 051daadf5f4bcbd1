package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Ticker;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.InvalidationListener;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import org.jspecify.annotations.Nullable;

/** The wall on one or more displays, full screen and with no pointer. Escape on any of them closes all. */
public final class WallWindows {
    private final Background background = Background.forWindow();
    private final Map<Integer, Stage> stages = new TreeMap<>();
    private final List<Wall> walls = new ArrayList<>();
    private final Ticker ticker = new Ticker(() -> walls.forEach(Wall::tick));
    private final InvalidationListener displaysChanged = displays -> stages.forEach(WallWindows::place);
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    /**
     * Where the wall goes and what it shows.
     *
     * @param screen from 1; without it, every display that the configuration names, or else the first
     * @param boards in place of the configured ones, unless it is empty
     */
    public record Request(@Nullable Integer screen, List<Board> boards) {
        Set<Integer> displays(WallPlan plan) {
            if (screen != null) {
                return Set.of(screen);
            }
            return plan.screens().isEmpty() ? Set.of(1) : plan.screens().keySet();
        }

        int firstDisplay(WallPlan plan) {
            return Collections.min(displays(plan));
        }

        public List<Board> boardsOn(int display, WallPlan plan) {
            return boards.isEmpty()
                    ? plan.boardsOn(display)
                    : boards.stream().distinct().toList();
        }
    }

    /** On the FX thread. {@code dress} gives a scene its style sheets. */
    public WallWindows(Backend backend, Texts texts, Request request, Consumer<Scene> dress) {
        WallPlan plan = backend.config().operations().wall();
        for (int screen : request.displays(plan)) {
            Wall wall = new Wall(backend, texts, request.boardsOn(screen, plan), background);
            Stage stage = new Stage(StageStyle.UNDECORATED);
            Scene scene = new Scene(
                    wall, boundsOf(screen).getWidth(), boundsOf(screen).getHeight());
            dress.accept(scene);
            scene.setCursor(Cursor.NONE);
            scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> press(key.getCode()));
            stage.setScene(scene);
            stage.setTitle(texts.get("wall.title", screen));
            stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
            stage.setFullScreenExitHint("");
            stage.setOnHidden(event -> close());
            stages.put(screen, stage);
            walls.add(wall);
        }
        // Show the lowest number last, so that it is on top if a missing display puts two walls on one screen.
        stages.keySet().stream()
                .sorted(Comparator.reverseOrder())
                .forEach(screen -> place(screen, requireNonNull(stages.get(screen))));
        Screen.getScreens().addListener(displaysChanged);

        ticker.start();
    }

    public CompletableFuture<Boolean> whenClosed() {
        return closed.copy();
    }

    public void close() {
        if (closed.complete(true)) {
            ticker.stop();
            Screen.getScreens().removeListener(displaysChanged);
            stages.values().forEach(Stage::close);
            background.close();
        }
    }

    private void press(KeyCode key) {
        if (key == KeyCode.ESCAPE || key == KeyCode.F11) {
            close();
        } else {
            walls.forEach(wall -> wall.press(key));
        }
    }

    /** The bounds of a display, or of the first one while that display is switched off. */
    private static Rectangle2D boundsOf(int screen) {
        List<Screen> screens = Screen.getScreens();
        return (screen <= screens.size() ? screens.get(screen - 1) : Screen.getPrimary()).getBounds();
    }

    private static void place(int screen, Stage stage) {
        Rectangle2D bounds = boundsOf(screen);
        stage.setFullScreen(false);
        stage.setX(bounds.getMinX());
        stage.setY(bounds.getMinY());
        stage.setWidth(bounds.getWidth());
        stage.setHeight(bounds.getHeight());
        stage.show();
        stage.setFullScreen(true);
    }
}
