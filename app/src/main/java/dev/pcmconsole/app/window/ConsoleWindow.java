package dev.pcmconsole.app.window;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.shell.Shell;
import dev.pcmconsole.app.shell.Theme;
import dev.pcmconsole.app.shell.ViewId;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.FilePicker;
import dev.pcmconsole.app.ui.Mark;
import dev.pcmconsole.app.ui.Preferences;
import dev.pcmconsole.app.ui.Shown;
import dev.pcmconsole.app.ui.Workers;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.state.WindowStateFile;
import java.util.Arrays;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The console on a stage, with its remembered state and its clock. */
public final class ConsoleWindow implements AutoCloseable {
    private final Workers workers = Workers.forWindow();
    private final Preferences preferences;
    private final Shell shell;
    private final Timeline ticker;

    /** Runs on the FX thread. The state is loaded beforehand, off it. */
    public ConsoleWindow(
            Stage stage,
            Session session,
            WindowStateFile file,
            WindowStateFile.Loaded saved,
            @Nullable ViewId view,
            FilePicker files) {
        Texts texts = session.texts();
        preferences = new Preferences(saved.state(), file::save, workers, problem -> warn(texts, problem));
        Scene scene = new Scene(new Region());
        shell = new Shell(
                scene,
                session,
                workers,
                preferences,
                files,
                Pages::make,
                named(Theme.values(), saved.state().theme()));
        shell.navigator()
                .show(view == null ? named(ViewId.values(), saved.state().view()) : view);
        Optional.ofNullable(saved.problem()).ifPresent(problem -> warn(texts, problem));
        ticker = new Timeline(new KeyFrame(javafx.util.Duration.seconds(1), event -> {
            shell.tick();
            preferences.saveSoon();
        }));
        ticker.setCycleCount(Animation.INDEFINITE);
        ticker.play();
        stage.iconifiedProperty()
                .addListener((property, old, hidden) -> shell.feed().setPaused(hidden));
        stage.setTitle(session.demo() ? texts.get("window.demoTitle") : texts.get("shell.product"));
        stage.setScene(scene);
        Placement.manage(stage, preferences);
        stage.show();
    }

    public Shell shell() {
        return shell;
    }

    /** Whether all background work has reached the nodes. */
    public boolean idle() {
        return workers.idle();
    }

    /** Saves the state, so it belongs off the FX thread. */
    @Override
    public void close() {
        Platform.runLater(ticker::stop);
        workers.close();
        preferences.saveNow();
    }

    private void warn(Texts texts, Message problem) {
        shell.notice(Shown.marked(Mark.WARNING, texts.get(problem)));
    }

    /** The constant of that name, else the first. */
    private static <E extends Enum<E>> E named(E[] constants, @Nullable String name) {
        return Arrays.stream(constants)
                .filter(constant -> Names.of(constant).equals(name))
                .findFirst()
                .orElse(constants[0]);
    }
}
