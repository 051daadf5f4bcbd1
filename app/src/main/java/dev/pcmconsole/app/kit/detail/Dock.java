package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The bottom half of a view, where a tab of the detail pane goes on following the chosen row. */
final class Dock extends VBox {
    private final DetailTab tab;
    private final Texts texts;
    private final Label title = Styled.grow(Styled.label("", "heading"));
    private final Label nothing;
    private final StackPane body = Styled.grow(new StackPane());

    Dock(DetailTab tab, Texts texts, Runnable close) {
        this.tab = tab;
        this.texts = texts;
        nothing = Styled.label(texts.get("detail.dock.nothing", tab.label()), "muted");
        title.setMaxWidth(Double.MAX_VALUE);
        Button back = Styled.iconButton(Feather.X, texts.get("detail.dock.close"), close);
        HBox header = Styled.as(new HBox(title, back), "panel-header");
        header.setMinHeight(USE_PREF_SIZE);
        getStyleClass().addAll("panel", "dock");
        getChildren().addAll(header, body);
        Styled.show(this, false);
    }

    DetailTab tab() {
        return tab;
    }

    void show(Row row, ScopedFleet fleet) {
        title.setText(Printable.line(texts.get("detail.summary.pair", tab.label(), row.label())));
        Styled.show(this, true);
        boolean offered = tab.offers(row);
        Node content = offered ? tab.node() : nothing;
        if (!body.getChildren().equals(List.of(content))) {
            body.getChildren().setAll(content);
        }
        if (offered) {
            tab.show(row, fleet);
        } else {
            tab.hide();
        }
    }

    void hide() {
        if (isVisible()) {
            tab.hide();
        }
        Styled.show(this, false);
    }
}
