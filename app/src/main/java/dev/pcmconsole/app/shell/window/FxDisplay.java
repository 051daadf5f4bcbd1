package dev.pcmconsole.app.shell.window;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.Walls;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.system.Threads;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, for a window or for a picture. */
public final class FxDisplay implements Display {

    private static final Executor ASIDE =
            work -> Threads.named("opening").newThread(work).start();

    private final Path stateFile;
    private @Nullable CompletableFuture<Icons> toolkit;
    private @Nullable CompletableFuture<BlankWindow> prepared;

    public FxDisplay(Path stateFile) {
        this.stateFile = stateFile;
    }

    /** Shows the window, still empty. The next {@link #open} fills it, or says why there is none. */
    public void prepare(Texts texts) {
        prepared = begin(texts);
        prepared.handle((opening, failure) -> true).join();
    }

    @Override
    public void open(Backend backend, Locale locale, @Nullable String viewName) throws Unavailable {
        ViewId view = viewName == null ? null : ViewId.named(viewName);
        BlankWindow opening = await(prepared != null ? prepared : begin(new Texts(locale, backend.clock())));
        prepared = null;
        Stage stage = opening.stage();
        backend.fleets().start();
        CompletableFuture<Boolean> demoLeft = backend.connections().demoLeft();
        var unused = demoLeft.thenRun(() -> Platform.runLater(stage::close));
        ConsoleWindow window = FxCalls.get(() -> {
            ConsoleWindow made = new ConsoleWindow(
                    stage, backend, locale, opening.file(), opening.saved(), view, new FileDialogs(stage));
            if (opening.closed().isDone()) {
                stage.close();
            }
            return made;
        });
        DesktopNotices notices = FxCalls.get(() -> new DesktopNotices(
                backend.present(),
                () -> window.shell().texts().on(backend.present().clock()),
                window::bringForward));
        ASIDE.execute(() -> {
            StartupLog.follow(backend.fleets(), window);
            if (CacheTraining.WANTED) {
                CacheTraining.perform(window, stage);
            }
        });
        opening.closed().join();
        notices.close();
        window.close();
        if (!demoLeft.isDone()) {
            Platform.exit();
        }
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 always have one, so there only standard error tells.
    public boolean offerRetry(String problem, Texts texts) {
        if (prepared == null || prepared.isCompletedExceptionally() || System.console() != null) {
            return false;
        }
        BlankWindow opening = prepared.join();
        CompletableFuture<Boolean> retry = opening.closed().thenApply(closed -> false);
        Platform.runLater(() -> opening.stage().getScene().setRoot(new StartFailure(problem, texts, retry::complete)));
        return retry.join();
    }

    @Override
    public void wall(Backend backend, Texts texts, @Nullable Integer screen, List<Board> boards, Theme theme)
            throws Unavailable {
        await(toolkit());
        StyleSheets.loadFonts();
        backend.fleets().start();
        FxCalls.get(() -> Walls.open(backend, texts, screen, boards, theme)).join();
        Platform.exit();
    }

    @Override
    public Fleet snapshot(
            Backend backend,
            Texts texts,
            String view,
            List<Board> boards,
            int width,
            int height,
            Theme theme,
            Path file)
            throws IOException, Unavailable {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        System.setProperty("java.awt.headless", "true");
        await(toolkit());
        StyleSheets.loadFonts();
        try {
            return Pictures.take(backend, texts, ViewId.named(view), boards, width, height, theme, file);
        } finally {
            Platform.exit();
        }
    }

    /** The toolkit starts while the state is read. */
    private CompletableFuture<BlankWindow> begin(Texts texts) {
        CompletableFuture<Icons> icons = toolkit();
        return CompletableFuture.supplyAsync(
                () -> {
                    WindowStateFile file = new WindowStateFile(stateFile);
                    BlankWindow opening = BlankWindow.show(file, file.load(), texts.get("shell.product"), icons.join());
                    PaintWaiter.awaitPainted();
                    // The FX thread has nothing else to do while the back end is opened.
                    Platform.runLater(opening::dress);
                    return opening;
                },
                ASIDE);
    }

    private CompletableFuture<Icons> toolkit() {
        if (toolkit == null) {
            // Coloured fringes look wrong on a dark theme, and in any picture.
            System.setProperty("prism.lcdtext", "false");
            // With no graphics card, stretching a cached picture over a panel takes far longer than filling it.
            System.setProperty("prism.disableRegionCaching", "true");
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
}
