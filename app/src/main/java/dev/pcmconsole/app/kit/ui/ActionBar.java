package dev.pcmconsole.app.kit.ui;

import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The buttons for the chosen rows. A disabled one has its reason written below. */
public final class ActionBar extends VBox {
    private final FlowPane row = Styled.as(new FlowPane(), "action-row");
    private final List<Button> buttons = new ArrayList<>();
    private final Label reasons = Styled.label("", "muted", "field-note");

    public ActionBar() {
        getStyleClass().add("action-bar");
        reasons.setWrapText(true);
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(row, reasons);
        show(List.of());
    }

    public void show(List<Offered> choices) {
        Styled.resize(row, buttons, choices.size(), () -> Styled.button("", () -> {}));
        for (int i = 0; i < choices.size(); i++) {
            Offered choice = choices.get(i);
            Button button = buttons.get(i);
            button.setText(choice.label());
            button.setDisable(choice.refusal() != null);
            Styled.tip(button, choice.key() == null ? "" : choice.key().keyText());
            Optional.ofNullable(choice.refusal()).ifPresent(button::setAccessibleHelp);
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("destructive"), choice.destructive());
            button.setOnAction(event -> choice.start().run());
        }
        reasons.setText(choices.stream()
                .flatMap(choice -> Stream.ofNullable(choice.refusal()))
                .distinct()
                .map(Printable::line)
                .collect(Collectors.joining("\n")));
        Styled.show(reasons, !reasons.getText().isEmpty());
        Styled.show(this, !choices.isEmpty());
    }
}
