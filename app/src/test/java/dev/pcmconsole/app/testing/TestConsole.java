package dev.pcmconsole.app.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.javafx.tk.Toolkit;
import dev.pcmconsole.app.kit.ui.FilePicker;
import dev.pcmconsole.app.kit.ui.PngExport;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.shell.Shell;
import dev.pcmconsole.app.shell.window.ConsoleWindow;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.Executable;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** The real window on a back end, for a test to drive as an operator would. */
public final class TestConsole implements AutoCloseable {
    /** The name of the file that any dialog for opening one gives. */
    public static final String OPENED_FILE = "chosen.sh";

    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("pcm.patience", 60));

    public final FxRobot robot = new FxRobot();
    public final Backend backend;
    public final Texts texts;
    public final Path folder;
    private boolean workWaitsForUser;

    /** The fleet of which the window was last told, which is a moment after the back end has it. */
    private volatile @Nullable Fleet told;

    private final @Nullable DemoFederation demo;
    private final Stage stage;
    private final ConsoleWindow window;

    private TestConsole(Path folder, Backend backend, @Nullable DemoFederation demo) throws TimeoutException {
        this.folder = folder;
        this.backend = backend;
        Locale locale = Locale.forLanguageTag(System.getProperty("pcm.language", "en"));
        texts = new Texts(locale, backend.clock());
        this.demo = demo;
        FxToolkit.registerPrimaryStage();
        fx(StyleSheets::loadFonts);
        WindowStateFile file = new WindowStateFile(folder.resolve("window.json"));
        WindowStateFile.Loaded saved = file.load();
        backend.fleets().start();
        stage = fx(() -> new Stage());
        window = fx(() -> new ConsoleWindow(stage, backend, locale, file, saved, null, new FilePicker() {
            @Override
            public Optional<Path> saveAs(String name) {
                return Optional.of(folder.resolve(name));
            }

            @Override
            public Optional<Path> open() {
                return Optional.of(folder.resolve(OPENED_FILE));
            }
        }));
        robot.targetWindow(stage);
        backend.fleets().subscribe(() -> told = fleet());
        backend.fleets().firstRound().join();
        settle();
    }

    /** On the small demo, whose configuration, state and exports go to the folder. */
    public static TestConsole onDemo(Path folder) throws Exception {
        return onDemo(
                folder, Clock.system(ZoneId.systemDefault()), DemoOptions.DEFAULT, DemoConnections.ALL, text -> text);
    }

    /** On the small demo, which then moves only as this clock does. */
    public static TestConsole onDemo(Path folder, Clock clock) throws Exception {
        return onDemo(folder, clock, DemoOptions.DEFAULT, DemoConnections.ALL, text -> text);
    }

    /** {@code edit} may change the text of the configuration. */
    public static TestConsole onDemo(
            Path folder, Clock clock, DemoOptions options, DemoConnections which, UnaryOperator<String> edit)
            throws Exception {
        DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock, options);
        Path config = folder.resolve("config.yaml");
        demo.writeConfig(config, which);
        Files.writeString(config, edit.apply(Files.readString(config)));
        return new TestConsole(folder, open(folder, config, clock), demo);
    }

    /** On any servers. */
    public static TestConsole on(Path folder, String configuration) throws Exception {
        Path config = Files.writeString(folder.resolve("config.yaml"), configuration);
        return new TestConsole(folder, open(folder, config, Clock.system(ZoneId.systemDefault())), null);
    }

    /** On a configuration that something else wrote. */
    public static TestConsole on(Path folder, Path config, Clock clock, Appetite appetite) throws Exception {
        return new TestConsole(folder, open(folder, config, clock, appetite), null);
    }

    public static TestConsole on(Path folder, Backend backend) throws TimeoutException {
        return new TestConsole(folder, backend, null);
    }

    /** As at the very first start, with no configuration at all. */
    public static TestConsole firstRun(Path folder) throws Exception {
        return new TestConsole(folder, open(folder, null, Clock.system(ZoneId.systemDefault())), null);
    }

    public static LiveBackend open(Path folder, @Nullable Path config, Clock clock) throws Exception {
        // The past hour of the other figures would be a fifth of every test's work.
        return open(
                folder,
                config,
                clock,
                new Appetite(
                        Appetite.LIVE.kinds(),
                        System.getProperty("pcm.pictures") == null ? Appetite.SUMMARY.past() : Appetite.LIVE.past(),
                        true));
    }

    private static LiveBackend open(Path folder, @Nullable Path config, Clock clock, Appetite appetite)
            throws Exception {
        return new LiveBackends(
                        clock,
                        Map.of("HOME", folder.toString()),
                        new UserFolders(folder, folder, folder, folder),
                        System.getProperty("user.name"))
                .open(new Backends.Request(config, null, false, appetite));
    }

    public DemoFederation demo() {
        return requireNonNull(demo);
    }

    public LiveBackend live() {
        return (LiveBackend) backend;
    }

    public Path auditFile() {
        return Path.of(backend.actions().auditPlace());
    }

    public Shell shell() {
        return window.shell();
    }

    public Stage stage() {
        return stage;
    }

    public Fleet fleet() {
        return backend.fleets().latest();
    }

    /** Asks the sources again and again, until the fleet is as wanted and the window shows it. */
    public Fleet awaitFleet(Predicate<Fleet> wanted) {
        await().atMost(PATIENCE).until(() -> {
            boolean reached = wanted.test(fleet()) && (told == null || wanted.test(told));
            if (!reached) {
                backend.fleets().refresh();
            }
            return reached;
        });
        settle();
        return fleet();
    }

    /** Clicks the view in the side bar. */
    public void show(ViewId view) {
        click("#view-" + Names.of(view));
    }

    /** Goes to a row, as a link does, so that the detail pane shows it. */
    public void open(RowKind kind, Row row) {
        fx(() -> shell().navigator().follow(Link.toRow(kind, row.key())));
        settle();
    }

    public void filter(String query) {
        fill(".table-toolbar .filter", query);
    }

    /** Clicks, with the pointer, the enabled control that has this text, or that a selector finds. */
    public void click(String query) {
        Node node = find(query, candidate -> !candidate.isDisabled());
        fx(() -> scrollIntoView(node));
        robot.clickOn(node, Motion.DIRECT);
        settle();
    }

    /** Replaces the text of a form's field, given by its label's key, or of what a selector finds. */
    public void fill(String keyOrSelector, String text) {
        TextInputControl input = (TextInputControl) find(keyOrSelector, TextInputControl.class::isInstance);
        fx(() -> input.setText(text));
        settle();
    }

    /** Chooses, in a form's list, the first item whose label holds this text. */
    public void choose(String keyOrSelector, String text) {
        ComboBox<?> box = (ComboBox<?>) find(keyOrSelector, ComboBox.class::isInstance);
        await().atMost(PATIENCE).until(() -> fx(() -> select(box, text)));
        settle();
    }

    public void press(KeyCode... together) {
        fx(stage::requestFocus);
        robot.push(together);
        settle();
    }

    /** Types into the search box, by its key, and returns what it lists. */
    public String search(String text) {
        press(KeyCode.SHORTCUT, KeyCode.K);
        robot.write(text, 0);
        settle();
        return text(".search-hits");
    }

    /** The visible node with this text or id, or that a selector finds. It waits for one. */
    public Node find(String query, Predicate<Node> fits) {
        try {
            return await().atMost(PATIENCE)
                    .until(
                            () -> fx(() ->
                                    Screens.find(stage, query).filter(fits).findFirst()),
                            Optional::isPresent)
                    .orElseThrow();
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("Nothing fits “" + query + "” in:\n" + text(), e);
        }
    }

    /** All visible text of the dialog in front, or else of the window, a line for each node. */
    public String text() {
        return fx(() -> Screens.text(stage));
    }

    /** The visible text within what a selector finds, such as {@code .detail-pane}. */
    public String text(String selector) {
        Node node = find(selector, any -> true);
        return fx(() -> Screens.text(node));
    }

    public void awaitText(String part) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(text()).contains(part));
    }

    /** The rows of the table in front, in their order. */
    public <R extends Row> List<R> rows(Class<R> type) {
        TableView<?> table = (TableView<?>) find(".row-table", any -> true);
        return fx(() -> table.getItems().stream().map(type::cast).toList());
    }

    /** Waits until the background work has reached the nodes, and these are laid out. */
    public void settle() {
        if (workWaitsForUser) {
            return;
        }
        do {
            window.whenIdle().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } while (!fx(() -> {
            Toolkit.getToolkit().firePulse();
            return window.idle();
        }));
    }

    /** Runs steps during which background work waits for them, so that nothing can settle. */
    public void whileWorkWaits(Executable steps) throws Throwable {
        workWaitsForUser = true;
        try {
            steps.execute();
        } finally {
            workWaitsForUser = false;
        }
        settle();
    }

    public void resize(int width, int height) {
        fx(() -> {
            stage.setWidth(width);
            stage.setHeight(height);
        });
        await().atMost(PATIENCE).until(() -> fx(() -> stage.getScene().getWidth() == width));
        settle();
    }

    /** Saves a picture, if the system property {@code pcm.pictures} names a folder for them. */
    public void picture(String name) throws IOException {
        String pictures = System.getProperty("pcm.pictures");
        if (pictures != null) {
            settle();
            settle();
            PngExport.write(fx(() -> stage.getScene().snapshot(null)), Path.of(pictures, name + ".png"));
        }
    }

    public static <T> T fx(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    public static void fx(Runnable work) {
        CompletableFuture.runAsync(work, Platform::runLater).join();
    }

    /** Fails if anything was thrown on the FX thread. */
    @Override
    public void close() {
        fx(stage::close);
        window.close();
        backend.close();
        Optional.ofNullable(demo).ifPresent(DemoFederation::close);
        try {
            WaitForAsyncUtils.checkException();
        } catch (Throwable thrown) {
            throw new AssertionError("The window threw", thrown);
        }
    }

    private static <T> boolean select(ComboBox<T> box, String text) {
        Optional<T> item = box.getItems().stream()
                .filter(option -> box.getConverter().toString(option).contains(text))
                .findFirst();
        item.ifPresent(box::setValue);
        return item.isPresent();
    }

    private static void scrollIntoView(Node node) {
        for (Node parent = node.getParent(); parent != null; parent = parent.getParent()) {
            if (parent instanceof ScrollPane pane) {
                double top =
                        pane.getContent().sceneToLocal(node.localToScene(0, 0)).getY();
                double spare = pane.getContent().getLayoutBounds().getHeight()
                        - pane.getViewportBounds().getHeight();
                pane.setVvalue(Math.max(0, Math.min(1, (top - 20) / Math.max(1, spare))));
                pane.layout();
            }
        }
    }
}
