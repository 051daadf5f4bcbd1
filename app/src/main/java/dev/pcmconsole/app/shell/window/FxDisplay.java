package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.cli.Display;
import dev.pcmconsole.app.kit.ui.Looks;
import dev.pcmconsole.app.kit.ui.Theme;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.Walls;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.system.Threads;
import dev.pcmconsole.services.text.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javafx.application.Platform;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, for a window or for a picture. */
public final class FxDisplay implements Display {

    private static final Executor ASIDE =
            work -> Threads.named("opening").newThread(work).start();

    private @Nullable CompletableFuture<Icons> toolkit;
    private @Nullable CompletableFuture<Opening> prepared;

    /** Shows the window, still empty. The next {@link #open} fills it, or says why there is none. */
    public void prepare(Path stateFile, Texts texts) {
        prepared = begin(stateFile, texts);
        prepared.handle((opening, failure) -> true).join();
    }

    @Override
    public void open(Session session, @Nullable String viewName) throws Unavailable {
        ViewId view = viewName == null ? null : ViewId.named(viewName);
        Opening opening = await(prepared != null ? prepared : begin(session.stateFile(), session.texts()));
        prepared = null;
        Stage stage = opening.stage();
        session.engine().start();
        session.setup().whenDemoIsLeft(() -> Platform.runLater(stage::close));
        ConsoleWindow window = FxCalls.get(() -> {
            ConsoleWindow made = new ConsoleWindow(
                    stage, session, opening.file(), opening.saved(), view, name -> askWhereToSave(stage, name));
            if (opening.closed().isDone()) {
                stage.close();
            }
            return made;
        });
        DesktopNotices notices = FxCalls.get(
                () -> new DesktopNotices(session, () -> window.shell().texts(), window::bringForward));
        ASIDE.execute(() -> {
            Arrival.follow(session.engine(), window);
            if (Rehearsal.WANTED) {
                Rehearsal.perform(window, stage);
            }
        });
        opening.closed().join();
        notices.close();
        window.close();
        if (!session.setup().leftDemo()) {
            Platform.exit();
        }
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 always have one, so there only standard error tells.
    public boolean offerRetry(String problem, Texts texts) {
        if (prepared == null || prepared.isCompletedExceptionally() || System.console() != null) {
            return false;
        }
        Opening opening = prepared.join();
        CompletableFuture<Boolean> retry = opening.closed().thenApply(closed -> false);
        Platform.runLater(() -> opening.stage().getScene().setRoot(new StartFailure(problem, texts, retry::complete)));
        return retry.join();
    }

    @Override
    public void wall(Session session, @Nullable Integer screen, List<Board> boards, Theme theme) throws Unavailable {
        await(toolkit());
        Looks.loadFonts();
        session.engine().start();
        FxCalls.get(() -> Walls.open(session, screen, boards, theme)).join();
        Platform.exit();
    }

    @Override
    public Fleet snapshot(
            Session session, String view, List<Board> boards, int width, int height, Theme theme, Path file)
            throws IOException, Unavailable {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        System.setProperty("java.awt.headless", "true");
        await(toolkit());
        Looks.loadFonts();
        try {
            return Pictures.take(session, ViewId.named(view), boards, width, height, theme, file);
        } finally {
            Platform.exit();
        }
    }

    /** The toolkit starts while the state is read. */
    private CompletableFuture<Opening> begin(Path stateFile, Texts texts) {
        CompletableFuture<Icons> icons = toolkit();
        return CompletableFuture.supplyAsync(
                () -> {
                    WindowStateFile file = new WindowStateFile(stateFile);
                    Opening opening = Opening.show(file, file.load(), texts.get("shell.product"), icons.join());
                    Frames.awaitPainted();
                    // The FX thread has nothing else to do while the session is opened.
                    Platform.runLater(opening::dress);
                    return opening;
                },
                ASIDE);
    }

    private CompletableFuture<Icons> toolkit() {
        if (toolkit == null) {
            // Coloured fringes look wrong on a dark theme, and in any picture.
            System.setProperty("prism.lcdtext", "false");
            toolkit = CompletableFuture.supplyAsync(
                    () -> {
                        Platform.setImplicitExit(false);
                        Platform.startup(() -> {});
                        return FxCalls.get(Icons::new);
                    },
                    ASIDE);
        }
        return toolkit;
    }

    private static <T> T await(CompletableFuture<T> started) throws Unavailable {
        try {
            return started.join();
        } catch (CompletionException e) {
            throw new Unavailable(requireNonNullElse(e.getCause(), e));
        }
    }

    private static Optional<Path> askWhereToSave(Stage owner, String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }
}
