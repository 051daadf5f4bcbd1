package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.state.WindowState;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.event.EventHandler;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The window's way to the wall: the choice of display and boards, over a live preview of them. */
public final class WallPage implements View {
    /** Stands for the displays that the configuration names. */
    private static final int CONFIGURED = 0;

    private final ViewContext context;
    private final Texts texts;
    private final ComboBox<Integer> display = Styled.rigid(new ComboBox<>());
    private final Map<Board, CheckBox> boards = new EnumMap<>(Board.class);
    private final StackPane frame = Styled.grow(new StackPane());
    private final VBox root = Styled.as(new VBox(), "page");
    private final InvalidationListener displaysChanged = screens -> listDisplays();
    private @Nullable Wall preview;
    private WallPlan plan;
    private boolean listing;

    public WallPage(ViewContext context) {
        this.context = context;
        texts = context.texts().on(context.backend().present().clock());
        plan = context.backend().config().operations().wall();
        display.setId("wall-display");
        display.setAccessibleText(texts.get("wall.display"));
        display.setConverter(Styled.labels(display, this::displayName));
        display.valueProperty().addListener((property, old, now) -> {
            if (!listing && now != null) {
                choose(now == CONFIGURED ? null : now, choice().boards());
            }
        });
        FlowPane choices = Styled.grow(Styled.as(new FlowPane(display), "wall-choices"));
        for (Board board : Board.values()) {
            CheckBox box = new CheckBox(texts.word(board));
            box.setOnAction(event -> toggle(board));
            boards.put(board, box);
            choices.getChildren().add(box);
        }
        Button open = Styled.button(
                texts.get("wall.open"),
                () -> open(context.backend().present(), texts, choice(), root.getScene()),
                "accent");
        HBox bar = Styled.as(new HBox(choices, open), "table-toolbar");
        HBox keys = Styled.as(
                new HBox(
                        Styled.label(texts.get("wall.keys"), "muted"),
                        Styled.spacer(),
                        Styled.iconButton(Feather.CHEVRON_LEFT, texts.get("wall.previous"), () -> turn(KeyCode.LEFT)),
                        Styled.iconButton(Feather.CHEVRON_RIGHT, texts.get("wall.next"), () -> turn(KeyCode.RIGHT))),
                "panel-header");
        Stream.of(bar, keys).forEach(part -> part.setMinHeight(Region.USE_PREF_SIZE));
        root.getChildren().addAll(bar, frame, keys);
        Screen.getScreens().addListener(new WeakInvalidationListener(displaysChanged));
        listDisplays();
        follow(null);
        context.seconds().addListener((property, old, now) -> {
            if (preview != null && root.getScene() != null) {
                preview.tick();
            }
        });
    }

    /** Opens the wall in the theme of the window. It closes with the window. */
    public static void open(Backend backend, Texts texts, WindowState.WallChoice choice, Scene window) {
        // A window that was opened in the past has read nothing yet.
        backend.fleets().start();
        WallWindows wall = new WallWindows(
                backend, texts, request(choice), scene -> scene.getStylesheets().setAll(window.getStylesheets()));
        EventHandler<WindowEvent> follow = event -> wall.close();
        javafx.stage.Window owner = window.getWindow();
        owner.addEventHandler(WindowEvent.WINDOW_HIDING, follow);
        CompletableFuture<?> unused =
                wall.whenClosed().thenRun(() -> owner.removeEventHandler(WindowEvent.WINDOW_HIDING, follow));
    }

    @Override
    public Parent root() {
        return root;
    }

    /** The wall has a scope of its own, and takes the newest fleet at each tick. Only its plan may have changed. */
    @Override
    public void show(ScopedFleet fleet) {
        WallPlan current = context.backend().config().operations().wall();
        if (!current.equals(plan)) {
            plan = current;
            listDisplays();
            follow(null);
        }
    }

    /** A stored board that this release does not know, and a display below 1, count as not chosen. */
    private static WallWindows.Request request(WindowState.WallChoice choice) {
        Integer screen = choice.screen();
        return new WallWindows.Request(
                screen == null || screen < 1 ? null : screen,
                choice.boards().stream()
                        .flatMap(name -> Stream.of(Board.values())
                                .filter(board -> Names.of(board).equals(name)))
                        .toList());
    }

    private WindowState.WallChoice choice() {
        return context.preferences().get().wall();
    }

    private void choose(@Nullable Integer screen, List<String> names) {
        context.preferences().change(state -> state.wall(new WindowState.WallChoice(screen, names)));
        follow(null);
    }

    /** The configured boards keep their order. Choosing just those forgets the choice, so that later edits of the file apply. */
    private void toggle(Board board) {
        WallWindows.Request request = request(choice());
        List<Board> configured = plan.boardsOn(request.firstDisplay(plan));
        List<Board> chosen = Stream.concat(configured.stream(), Stream.of(Board.values()))
                .distinct()
                .filter(other -> requireNonNull(boards.get(other)).isSelected())
                .toList();
        if (!chosen.isEmpty()) {
            List<String> names = chosen.equals(configured)
                    ? List.of()
                    : chosen.stream().map(Names::of).toList();
            context.preferences().change(state -> state.wall(new WindowState.WallChoice(request.screen(), names)));
        } else {
            context.notices().accept(Shown.text(texts.get("wall.oneBoard")));
        }
        follow(board);
    }

    /** Shows the stored choice in the boxes and in the preview, which turns to a board that was just added. */
    private void follow(@Nullable Board added) {
        WallWindows.Request request = request(choice());
        List<Board> shown = request.boardsOn(request.firstDisplay(plan), plan);
        boards.forEach((board, box) -> box.setSelected(shown.contains(board)));
        Wall wall = new Wall(context.backend().present(), texts, shown, context.background());
        if (added != null) {
            wall.turnTo(added);
        }
        preview = wall;
        frame.getChildren().setAll(Styled.as(wall, "preview"));
    }

    private void turn(KeyCode arrow) {
        requireNonNull(preview).press(arrow);
    }

    private void listDisplays() {
        int chosen =
                requireNonNullElse(request(choice()).screen(), plan.screens().isEmpty() ? 1 : CONFIGURED);
        Set<Integer> numbers = new TreeSet<>(plan.screens().keySet());
        IntStream.rangeClosed(
                        plan.screens().isEmpty() ? 1 : CONFIGURED,
                        Screen.getScreens().size())
                .forEach(numbers::add);
        numbers.add(chosen);
        listing = true;
        display.getItems().setAll(numbers);
        display.setValue(chosen);
        listing = false;
    }

    private String displayName(int number) {
        if (number == CONFIGURED) {
            return texts.get("wall.configuredDisplays");
        }
        if (number > Screen.getScreens().size()) {
            return texts.get("wall.missingDisplay", number);
        }
        Rectangle2D bounds = Screen.getScreens().get(number - 1).getBounds();
        return texts.get(
                "wall.onDisplay", number, Math.round(bounds.getWidth()) + "×" + Math.round(bounds.getHeight()));
    }
}
