package dev.pcmconsole.app.kit.alerts;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A headline with its mark and its time, over a muted explanation. */
public final class AlertLine extends VBox {
    /** Its two lines of text. */
    public static final double LEAST_HEIGHT = 36;

    private static final int LONGEST_NOTES = 120;

    private final ShownNode headline = Styled.grow(Styled.as(new ShownNode(null), "headline"));
    private final Label time = Styled.rigid(Styled.label("", "muted"));
    private final Label detail = Styled.label("", "muted", "explanation");

    public AlertLine(boolean wraps) {
        getStyleClass().add("concern");
        if (wraps) {
            headline.wrapping();
        }
        detail.setWrapText(wraps);
        getChildren().addAll(Styled.as(new HBox(headline, time), "gapped"), detail);
    }

    public void set(Alert alert, Texts texts) {
        String notes = AlertWords.shortened(AlertWords.notes(alert, texts), LONGEST_NOTES);
        set(
                AlertWords.mark(alert),
                texts.get(alert.finding().headline()),
                texts.formats().age(alert.since()),
                AlertWords.explanation(alert, texts) + (notes.isEmpty() ? "" : " · " + notes));
        setAccessibleText(texts.word(alert.severity()) + ". " + getAccessibleText());
    }

    public void set(Mark mark, String title, String when, String explanation) {
        headline.set(Shown.marked(mark, title));
        time.setText(when);
        detail.setText(Printable.line(explanation));
        setAccessibleText(title + ". " + detail.getText());
    }
}
