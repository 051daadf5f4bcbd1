package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.FilePicker;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.Ticker;
import dev.pcmconsole.app.shell.Shell;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.text.Texts;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The console on a stage, with its remembered state and its clock. */
public final class ConsoleWindow implements AutoCloseable {
    private final Background background = Background.forWindow();
    private final Stage stage;
    private final Replay backend;
    private final Locale locale;
    private final FilePicker files;
    private final Preferences preferences;
    private final Ticker ticker;
    private Shell shell;

    /** Runs on the FX thread. The state is loaded beforehand, off it. */
    public ConsoleWindow(
            Stage stage,
            Backend backend,
            Locale locale,
            WindowStateFile file,
            WindowStateFile.Loaded saved,
            @Nullable ViewId view,
            FilePicker files) {
        this.stage = stage;
        this.backend = backend.replay();
        this.locale = locale;
        this.files = files;
        preferences = new Preferences(saved.state(), file::save, background, this::warn);
        shell = build(view);
        Optional.ofNullable(saved.problem()).ifPresent(this::warn);
        ticker = new Ticker(() -> {
            if (!stage.isIconified()) {
                shell().tick();
            }
            preferences.saveSoon();
        });

        ticker.start();
        stage.iconifiedProperty()
                .addListener((property, old, hidden) -> shell().feed().setPaused(hidden));
        Placement.manage(stage, preferences);
        stage.show();
    }

    void bringForward(Link link) {
        stage.setIconified(false);
        stage.toFront();
        shell.returnToPresent();
        shell.feed().afterwards(() -> shell.navigator().follow(link));
    }

    public Shell shell() {
        return shell;
    }

    /** Whether all background work has reached the nodes. */
    public boolean idle() {
        return background.idle();
    }

    public CompletableFuture<Boolean> whenIdle() {
        return background.whenIdle();
    }

    /** Saves the state, so it belongs off the FX thread. */
    @Override
    public void close() {
        Platform.runLater(() -> {
            ticker.stop();
            shell.close();
        });
        background.close();
        preferences.saveNow();
    }

    private Shell build(@Nullable ViewId view) {
        WindowState state = preferences.get();
        String language = Names.blankToNull(state.language());
        Texts texts = new Texts(language == null ? locale : Locale.forLanguageTag(language), backend.clock());
        // The stage keeps its scene. On GTK, a new scene of a maximised window would take the size from before.
        Scene scene = stage.getScene() == null ? new Scene(new Region()) : stage.getScene();
        Shell made = new Shell(scene, backend, texts, background, preferences, files, Theme.named(state.theme()));
        made.setOnLanguageSwitch(() -> switchLanguage(texts));
        made.navigator().show(view == null ? ViewId.named(state.view()) : view);
        made.feed().setPaused(false);
        stage.setTitle(backend.demo() ? texts.get("window.demoTitle") : texts.get("shell.product"));
        stage.setScene(scene);
        return made;
    }

    /** Every text is fixed when its node is made, so the content is made anew. The engine and its data stay. */
    private void switchLanguage(Texts current) {
        Scope scope = shell.feed().scope().get();
        preferences.change(state -> state.language(current.get("keys.otherLanguage")));
        shell.close();
        shell = build(null);
        shell.feed().scope().set(scope);
    }

    private void warn(Message problem) {
        shell().warn(problem);
    }
}
