package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Fills a window that has nothing else to show, as when its configuration has a mistake. */
final class StartFailure extends StackPane {
    /** {@code onChoice} is told whether to try again. */
    StartFailure(String problem, Texts texts, Consumer<Boolean> onChoice) {
        EmptyState words = new EmptyState();
        words.set(
                new EmptyState.Words(Feather.ALERT_TRIANGLE, texts.get("window.cannotStart"), Printable.line(problem)));
        Button retry = Styled.button(texts.get("window.retry"), () -> onChoice.accept(true), "accent");
        retry.setDefaultButton(true);
        Button close = Styled.button(texts.get("confirm.close"), () -> onChoice.accept(false));
        close.setCancelButton(true);
        HBox buttons = new HBox(8, retry, close);
        buttons.setAlignment(Pos.CENTER);
        words.getChildren().add(buttons);
        getStyleClass().add("console");
        getChildren().add(words);
    }
}
