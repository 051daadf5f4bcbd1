package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.gpus.GpuMap;
import dev.pcmconsole.app.kit.gpus.MapContent;
import dev.pcmconsole.app.kit.gpus.MapGeometry;
import dev.pcmconsole.app.kit.gpus.MapLegend;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.query.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The map with its title and legend, and what the pointer and the keyboard do on it. */
final class MapPanel extends VBox {
    private static final double GAP = 8;

    private final GpuMap map = new GpuMap(false);
    private final Label title = Styled.label("", "heading");
    private final Label remark = Styled.label("", "muted");
    private final MapLegend legend;
    private final EmptyState empty = new EmptyState();
    private final Region outline = Styled.as(new Region(), "cell-outline");
    private final VBox readout = Styled.as(new VBox(), "readout");
    private final List<ShownNode> readoutLines = new ArrayList<>();
    private final MapModel model;
    private final CardWords words;
    private final ViewContext context;
    private @Nullable Point2D pointer;

    MapPanel(MapModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        words = new CardWords(context.presenter());
        legend = new MapLegend(context.texts());
        empty.set(TableWords.loading(context.texts()));
        for (Region overlay : List.of(outline, readout)) {
            overlay.setManaged(false);
            overlay.setMouseTransparent(true);
            overlay.setVisible(false);
        }
        getStyleClass().addAll("panel", "map-panel");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(Styled.rigid(title), remark, Styled.spacer(), Styled.rigid(legend)),
                                "panel-header"),
                        Styled.grow(new StackPane(map, empty, outline, readout)));
        remark.setMinWidth(0);
        map.setFocusTraversable(true);
        map.setOnMouseMoved(move -> hover(new Point2D(move.getX(), move.getY())));
        map.setOnMouseExited(exit -> hover(null));
        map.addEventHandler(ScrollEvent.SCROLL, wheel -> hover(null));
        map.setOnMouseClicked(this::click);
        map.setOnKeyPressed(this::press);
        model.picture.addListener((property, old, picture) -> show(picture));
        model.chosen.addListener((property, old, keys) -> {
            map.setChosen(Set.copyOf(keys));
            lead().ifPresent(card -> map.setAccessibleHelp(
                    lines(card).stream().map(Shown::asText).collect(Collectors.joining(", "))));
        });
    }

    /** Offered only while there are too many cards to show at once. */
    ToggleButton packButton() {
        ToggleButton button =
                Styled.rigid(Styled.as(new ToggleButton(context.texts().get("gpus.map.fitAll")), "chip"));
        button.selectedProperty().bindBidirectional(map.packedProperty());
        button.visibleProperty().bind(map.crowdedProperty());
        button.managedProperty().bind(button.visibleProperty());
        return button;
    }

    void revealChosen() {
        content().ifPresent(content -> map.reveal(content.indexOf(model.lead())));
    }

    void focusMap() {
        revealChosen();
        map.requestFocus();
    }

    private void show(MapModel.Picture picture) {
        title.setText(picture.content().title());
        remark.setText(picture.content().remark());
        legend.show(picture.content());
        map.show(picture.content());
        empty.setVisible(picture.empty() != null);
        Optional.ofNullable(picture.empty()).ifPresent(empty::set);
        hover(pointer);
    }

    private void hover(@Nullable Point2D at) {
        pointer = at;
        int index = at == null ? -1 : map.cellAt(at.getX(), at.getY());
        Rectangle2D box = map.boundsOf(index).orElse(null);
        Stream.of(outline, readout).forEach(overlay -> overlay.setVisible(box != null));
        if (box == null) {
            return;
        }
        MapContent.Cell cell = content().orElseThrow().cells.get(index);
        List<Shown> lines = cell.card() == null
                ? List.of(
                        Shown.text(requireNonNullElse(cell.node(), "")).withAside(cell.site()),
                        Shown.marked(Mark.UNKNOWN, context.texts().get("gpus.map.counted")))
                : lines(cell.card());
        Styled.resize(readout, readoutLines, lines.size(), () -> new ShownNode(null));
        IntStream.range(0, lines.size()).forEach(i -> readoutLines.get(i).set(lines.get(i)));
        outline.resizeRelocate(box.getMinX() - 1, box.getMinY() - 1, box.getWidth() + 2, box.getHeight() + 2);
        readout.applyCss();
        readout.autosize();
        double right = box.getMaxX() + GAP;
        readout.relocate(
                right + readout.getWidth() <= map.getWidth()
                        ? right
                        : Math.max(0, box.getMinX() - GAP - readout.getWidth()),
                box.getMaxY() + GAP + readout.getHeight() <= map.getHeight()
                        ? box.getMaxY() + GAP
                        : Math.max(0, box.getMinY() - GAP - readout.getHeight()));
    }

    private List<Shown> lines(Gpu card) {
        Presenter show = context.presenter();
        String figures = Stream.of(
                        words.load(card),
                        words.memory(card),
                        show.temperature(card),
                        show.quantity(card.powerWatts(), Unit.WATTS))
                .map(Shown::asText)
                .collect(Collectors.joining(" · "));
        return List.of(
                Shown.text(card.name())
                        .withAside(Stream.of(card.participantName(), card.model())
                                .filter(Objects::nonNull)
                                .collect(Collectors.joining(" · "))),
                words.status(card),
                Shown.text(figures),
                words.owners(card).size() == 1
                        ? words.owners(card).get(0)
                        : Shown.text(context.texts()
                                .get("gpus.map.holders", words.owners(card).size())));
    }

    private void click(MouseEvent click) {
        map.requestFocus();
        int index = map.cellAt(click.getX(), click.getY());
        Gpu card = index < 0 || click.getButton() != MouseButton.PRIMARY
                ? null
                : content().orElseThrow().cells.get(index).card();
        if (card == null) {
            return;
        }
        if (click.isShortcutDown() || click.isShiftDown()) {
            model.toggle(card.key());
        } else {
            model.chosen.set(List.of(card.key()));
            if (click.getClickCount() == 2) {
                openHolder();
            }
        }
    }

    private void press(KeyEvent key) {
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        switch (key.getCode()) {
            case LEFT -> move(-1, 0, key.isShiftDown());
            case RIGHT -> move(1, 0, key.isShiftDown());
            case UP -> move(0, -1, key.isShiftDown());
            case DOWN -> move(0, 1, key.isShiftDown());
            case ENTER -> openHolder();
            case ESCAPE -> model.chosen.set(List.of());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void move(int dx, int dy, boolean adding) {
        MapContent content = content().orElse(null);
        MapGeometry geometry = map.geometry();
        if (content == null || geometry == null) {
            return;
        }
        IntPredicate measured = index -> content.cells.get(index).card() != null;
        int from = content.indexOf(model.lead());
        int to = from < 0
                ? IntStream.range(0, content.cells.size())
                        .filter(measured)
                        .findFirst()
                        .orElse(-1)
                : geometry.next(from, dx, dy, measured);
        if (to >= 0) {
            String key = requireNonNull(content.cells.get(to).card()).key();
            if (adding) {
                model.add(key);
            } else {
                model.chosen.set(List.of(key));
            }
            map.reveal(to);
        }
    }

    private void openHolder() {
        lead().stream()
                .flatMap(card -> words.owners(card).stream())
                .map(Shown::link)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(context.links());
    }

    private Optional<Gpu> lead() {
        return content().map(content -> content.card(model.lead()));
    }

    private Optional<MapContent> content() {
        return Optional.ofNullable(model.picture.get()).map(MapModel.Picture::content);
    }
}
