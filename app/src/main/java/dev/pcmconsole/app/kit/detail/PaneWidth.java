package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.Preferences;
import javafx.geometry.Bounds;
import javafx.scene.Parent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The grip at a detail pane's left edge. All panes share the one width that the operator chose. */
final class PaneWidth extends Region {
    private static final double STEP = 80;
    private static final double LEAST = 300;
    private static final double LEFT_FOR_ROWS = 320;

    private final Region pane;
    private final Preferences preferences;
    private double grabbedAt;
    private double widthWhenGrabbed;

    PaneWidth(Region pane, Preferences preferences) {
        this.pane = pane;
        this.preferences = preferences;
        getStyleClass().add("pane-grip");
        setManaged(false);
        pane.parentProperty()
                .flatMap(Parent::layoutBoundsProperty)
                .map(Bounds::getWidth)
                .addListener((property, old, now) -> fit());
        // Another view's pane may have changed the width while this one was out of sight.
        pane.sceneProperty().addListener((property, old, now) -> fit());
        setOnMousePressed(press -> {
            grabbedAt = press.getSceneX();
            widthWhenGrabbed = pane.getWidth();
        });
        setOnMouseDragged(drag -> choose(bounded(widthWhenGrabbed + grabbedAt - drag.getSceneX())));
        setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                choose(null);
            }
        });
        fit();
    }

    void widen() {
        choose(bounded(pane.getPrefWidth() + STEP));
    }

    void narrow() {
        choose(bounded(pane.getPrefWidth() - STEP));
    }

    private void choose(@Nullable Double width) {
        preferences.change(state -> state.detailWidth(width));
        fit();
    }

    /** A small window narrows the pane, but does not change the width that is remembered. */
    private void fit() {
        Double chosen = preferences.get().detailWidth();
        pane.setPrefWidth(bounded(chosen == null ? Math.max(340, Math.min(560, room() * 0.29)) : chosen));
    }

    private double bounded(double width) {
        return Math.rint(Math.max(LEAST, Math.min(room() - LEFT_FOR_ROWS, width)));
    }

    private double room() {
        return pane.getParent() == null ? 0 : pane.getParent().getLayoutBounds().getWidth();
    }
}
