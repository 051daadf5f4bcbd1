package dev.pcmconsole.app.kit.archive;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.event.Moments;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;

/** A period to choose or to type. It takes effect with Enter, since reading one is costly. */
public final class PeriodBox extends ComboBox<String> {
    /** The first of the choices is chosen, and last month is added to them. */
    public PeriodBox(List<String> choices, ViewContext context, Consumer<String> chosen) {
        LocalDate month = LocalDate.now(context.backend().clock()).withDayOfMonth(1);
        getItems().addAll(choices);
        getItems().add(month.minusMonths(1) + Moments.UNTIL + month);
        setEditable(true);
        setValue(choices.get(0));
        // The skin would set the editor's text, but only once it is drawn.
        getEditor().setText(getValue());
        getEditor().setId("period");
        getStyleClass().add("period");
        setMinWidth(USE_PREF_SIZE);
        setAccessibleText(context.texts().get("accounting.period"));
        Styled.tip(this, context.texts().get("accounting.badPeriod"));
        // The arrow keys pass through the choices of an open list.
        valueProperty().addListener((property, old, typed) -> {
            pseudoClassStateChanged(PseudoClass.getPseudoClass("long"), text().length() > 10);
            if (!isShowing()) {
                chosen.accept(text());
            }
        });
        showingProperty().addListener((property, old, open) -> {
            if (!open) {
                chosen.accept(text());
            }
        });
    }

    private String text() {
        return requireNonNullElse(getValue(), "").strip();
    }
}
