package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Link;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One headline figure. Pressing it opens the rows behind it. */
public final class TileNode extends VBox {
    private final Label title = Styled.label("", "muted");
    private final Label figure = Styled.rigid(Styled.label("", "figure"));
    private final Label unit = Styled.label("", "muted", "unit");
    private final ShownNode note = new ShownNode(null);
    private @Nullable Link link;

    public TileNode(Consumer<Link> links) {
        getStyleClass().addAll("panel", "tile-box");
        setMinWidth(0);
        setPrefWidth(0);
        HBox.setHgrow(this, Priority.ALWAYS);
        getChildren().addAll(title, Styled.as(new HBox(figure, unit), "figure-line"), note);
        Pressable.make(this, () -> Optional.ofNullable(link).ifPresent(links));
    }

    public void set(Tiles.Tile tile) {
        link = tile.link();
        title.setText(tile.title());
        figure.setText(tile.figure());
        unit.setText(tile.unit());
        note.set(tile.note());
        setAccessibleText(String.join(
                " ", tile.title(), tile.figure(), tile.unit(), tile.note().asText()));
    }
}
