package dev.pcmconsole.app.kit.ui;

import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What stands where there is nothing to show, and says why. */
public final class EmptyState extends VBox {
    /** The words and icon of one such state. */
    public record Words(Feather icon, String title, String explanation) {}

    private final FontIcon icon = new FontIcon(Feather.LOADER);
    private final Label title = Styled.label("", "heading");
    private final Label explanation = Styled.label("", "muted");

    public EmptyState() {
        getStyleClass().add("empty-state");
        explanation.setWrapText(true);
        getChildren().addAll(icon, title, explanation);
    }

    public void set(Words words) {
        icon.setIconCode(words.icon());
        title.setText(words.title());
        explanation.setText(words.explanation());
    }
}
