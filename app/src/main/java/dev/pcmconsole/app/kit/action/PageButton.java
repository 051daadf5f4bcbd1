package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.Styled;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;

/** A view's main button. With several actions, or a refused one, it opens a menu that names them and says why. */
public final class PageButton extends StackPane {
    private final Button button = Styled.button("", () -> {}, "accent");
    private final MenuButton menu = Styled.as(new MenuButton(), "accent");
    private List<Offered> choices = List.of();

    /** {@code label} is shown when there are several actions. A single action shows its own label. */
    public PageButton(String label) {
        menu.setText(label);
        menu.setOnShowing(event ->
                menu.getItems().setAll(choices.stream().map(Offered::asMenuItem).toList()));
        menu.getItems().add(new MenuItem());
        button.setOnAction(event -> choices.get(0).start().run());
        getChildren().addAll(button, menu);
        Styled.rigid(this);
        show(List.of());
    }

    public void show(List<Offered> next) {
        choices = next;
        boolean possible = next.stream().anyMatch(choice -> choice.refusal() == null);
        if (next.size() == 1) {
            button.setText(next.get(0).label());
            menu.setText(next.get(0).label());
        }
        menu.pseudoClassStateChanged(PseudoClass.getPseudoClass("refused"), !possible);
        Styled.show(button, next.size() == 1 && possible);
        Styled.show(menu, !button.isVisible());
        Styled.show(this, !next.isEmpty());
    }
}
