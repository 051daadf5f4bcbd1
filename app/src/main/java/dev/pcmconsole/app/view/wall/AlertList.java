package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.alerts.AlertLine;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.tiles.FittingColumn;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** As many alerts as fit. Nobody can scroll a wall, so the heading says how many there are. */
final class AlertList extends VBox {
    private static final int MOST = 12;

    private final Texts texts;
    private final Label count = Styled.label("", "muted");
    private final FittingColumn list = Styled.grow(new FittingColumn());
    private final EmptyState calm = Styled.grow(new EmptyState());
    private final List<AlertLine> lines = new ArrayList<>();
    private final IntegerProperty total = new SimpleIntegerProperty();

    AlertList(Texts texts) {
        this.texts = texts;
        getStyleClass().addAll("panel", "attention");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        Styled.label(texts.get("overview.attention"), "heading"),
                                        Styled.spacer(),
                                        count),
                                "panel-header"),
                        list,
                        calm);
        count.textProperty().bind(list.summary(total, texts));
    }

    void show(List<Alert> alerts, Fleet whole) {
        total.set(alerts.size());
        Styled.resize(list, lines, Math.min(MOST, alerts.size()), () -> new AlertLine(true));
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).set(alerts.get(i), texts);
        }
        Styled.show(list, !alerts.isEmpty());
        Styled.show(calm, alerts.isEmpty());
        calm.set(AlertWords.whenNone(whole, texts.get("alerts.calm"), "", texts));
    }
}
