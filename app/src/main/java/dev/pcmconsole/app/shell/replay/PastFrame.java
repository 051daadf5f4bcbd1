package dev.pcmconsole.app.shell.replay;

import java.util.Optional;
import javafx.scene.layout.Region;

/** A coloured edge around the whole window while it shows the past. */
public final class PastFrame extends Region {
    public PastFrame(ReplayModel model) {
        getStyleClass().add("past-frame");
        setMouseTransparent(true);
        visibleProperty().bind(model.shown.map(Optional::isPresent));
    }
}
