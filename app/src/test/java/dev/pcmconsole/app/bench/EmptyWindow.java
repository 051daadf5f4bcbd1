package dev.pcmconsole.app.bench;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import javafx.util.Duration;

/** What start-up is compared with: a window of the console's size and place, with no node and no style sheet. */
public final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Group(), 1600, 900, Color.web("#0d1117")));
            stage.setX(160);
            stage.setY(90);
            stage.show();
            if (Boolean.getBoolean("pcm.rehearse")) {
                PauseTransition wait = new PauseTransition(Duration.seconds(2));
                wait.setOnFinished(event -> Platform.exit());
                wait.play();
            }
        });
    }
}
