package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A map with its title and legend. It tells of the cell under the pointer, and finds the one that a click or an arrow means. */
public final class MapPanel extends VBox {
    private static final double GAP = 8;

    private final CellMap map = new CellMap(false);
    private final Label title = Styled.label("", "heading");
    private final MapLegend legend = new MapLegend();
    private final EmptyState empty = new EmptyState();
    private final Region outline = Styled.as(new Region(), "cell-outline");
    private final VBox readout = Styled.as(new VBox(), "readout");
    private final List<ShownNode> readoutLines = new ArrayList<>();
    private final Function<Row, List<Shown>> describer;
    private MapContent content = MapContent.EMPTY;
    private @Nullable Point2D pointer;

    /** {@code describer} gives the lines that appear beside the pointer, and runs on the FX thread. */
    public MapPanel(EmptyState.Words loading, Function<Row, List<Shown>> describer) {
        this.describer = describer;
        empty.set(loading);
        for (Region overlay : List.of(outline, readout)) {
            overlay.setManaged(false);
            overlay.setMouseTransparent(true);
            overlay.setVisible(false);
        }
        getStyleClass().addAll("panel", "map-panel");
        HBox.setHgrow(legend, Priority.ALWAYS);
        HBox header = Styled.as(new HBox(Styled.rigid(title), legend), "panel-header");
        getChildren().addAll(header, Styled.grow(new StackPane(map, empty, outline, readout)));
        map.setOnMouseMoved(move -> hover(new Point2D(move.getX(), move.getY())));
        map.setOnMouseExited(exit -> hover(null));
        map.addEventHandler(ScrollEvent.SCROLL, wheel -> hover(null));
    }

    public CellMap map() {
        return map;
    }

    /** Offered only while there are too many cells to show at once. */
    public ToggleButton packButton(Texts texts) {
        ToggleButton button = Styled.rigid(Styled.as(new ToggleButton(texts.get("gpus.map.fitAll")), "chip"));
        button.selectedProperty().bindBidirectional(map.packedProperty());
        button.visibleProperty().bind(map.crowdedProperty().and(visibleProperty()));
        button.managedProperty().bind(button.visibleProperty());
        return button;
    }

    /** {@code whyEmpty} is given for a map with no cell. */
    public void show(MapContent next, EmptyState.@Nullable Words whyEmpty) {
        content = next;
        title.setText(next.title());
        legend.show(next);
        map.show(next);
        empty.setVisible(whyEmpty != null);
        Optional.ofNullable(whyEmpty).ifPresent(empty::set);
        hover(pointer);
    }

    /** Frames these cells, and tells a screen reader of the one that the keyboard is on. */
    public void setChosen(Set<String> keys, @Nullable String lead) {
        map.setChosen(keys);
        content.row(lead)
                .ifPresent(row -> map.setAccessibleHelp(
                        describer.apply(row).stream().map(Shown::asText).collect(Collectors.joining(", "))));
    }

    public void reveal(@Nullable String key) {
        map.reveal(content.indexOf(key));
    }

    /** The row under a mouse event of the map. */
    public Optional<Row> rowAt(MouseEvent event) {
        return rowOf(map.cellAt(event.getX(), event.getY()));
    }

    /** The row to which an arrow key leads, which is the first if none is chosen. Empty for any other key. */
    public Optional<Row> neighbour(@Nullable String from, KeyEvent key) {
        KeyCode code = key.getCode();
        MapGeometry geometry = map.geometry();
        if (!code.isArrowKey() || key.isAltDown() || key.isShortcutDown() || geometry == null) {
            return Optional.empty();
        }
        int start = content.indexOf(from);
        int dx = code == KeyCode.LEFT ? -1 : code == KeyCode.RIGHT ? 1 : 0;
        int dy = code == KeyCode.UP ? -1 : code == KeyCode.DOWN ? 1 : 0;
        return rowOf(start < 0 ? 0 : geometry.next(start, dx, dy));
    }

    private Optional<Row> rowOf(int cell) {
        return cell < 0 || cell >= content.cells.size()
                ? Optional.empty()
                : Optional.of(content.cells.get(cell).row());
    }

    private void hover(@Nullable Point2D at) {
        pointer = at;
        int index = at == null ? -1 : map.cellAt(at.getX(), at.getY());
        Rectangle2D box = map.boundsOf(index).orElse(null);
        Stream.of(outline, readout).forEach(overlay -> overlay.setVisible(box != null));
        if (box == null) {
            return;
        }
        List<Shown> lines = describer.apply(content.cells.get(index).row());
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
}
