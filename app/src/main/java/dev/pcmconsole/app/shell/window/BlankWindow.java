package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.services.state.WindowStateFile;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** The window before its content: in its place and theme, with nothing that needs a font or a style sheet. */
record BlankWindow(Stage stage, WindowStateFile file, WindowStateFile.Loaded saved, CompletableFuture<Boolean> closed) {
    /** The page's colours in Primer. */
    private static final Color DARK = Color.web("#0d1117");

    private static final Color LIGHT = Color.WHITE;

    /** Off the FX thread. */
    static BlankWindow show(WindowStateFile file, WindowStateFile.Loaded saved, String title, Icons icons) {
        boolean light = Theme.named(saved.state().theme()) == Theme.LIGHT;
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        return FxCalls.get(() -> {
            Stage stage = new Stage();
            stage.setOnHidden(event -> closed.complete(true));
            stage.setTitle(title);
            stage.setScene(new Scene(new StackPane(new ImageView(icons.large())), light ? LIGHT : DARK));
            Placement.restore(stage, saved.state().place());
            Placement.holdWhileFramed(stage);
            stage.show();
            return new BlankWindow(stage, file, saved, closed);
        });
    }

    /** On the FX thread. Reads the fonts and the style sheets, which the content then finds ready. */
    void dress() {
        StyleSheets.loadFonts();
        StyleSheets.apply(stage.getScene(), Theme.named(saved.state().theme()));
    }
}
