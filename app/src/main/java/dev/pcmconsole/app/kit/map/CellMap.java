package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.chart.PixelImage;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Rows as cells, by participant. Its headings take their size from the font that it inherits. */
public final class CellMap extends Pane {
    /** Room for the frame of a chosen cell at the edge. */
    static final int MARGIN = 2;

    private static final int SMALLEST_TO_READ = 8;
    private static final int SMALLEST_TO_SEE = 3;
    private static final double BAR = 12;

    private final PixelImage image = new PixelImage();
    private final Palette palette = new Palette(CellPainter.COLOURS, this::recolour);
    private final MapPainter painter = new MapPainter(palette);
    private final BooleanProperty packed = new SimpleBooleanProperty();
    private final ReadOnlyBooleanWrapper crowded = new ReadOnlyBooleanWrapper();
    private final MapHeadings headings = new MapHeadings();
    private final ScrollBar bar = new ScrollBar();
    private final ObservableValue<Number> scale = PixelImage.scaleOf(this);
    private final int smallest;
    private @Nullable MapContent content;
    private @Nullable MapGeometry geometry;
    private MapGeometry.@Nullable Room room;

    private Set<String> chosen = Set.of();
    private boolean dirty;

    /** With {@code unattended}, as on a wall, the cells shrink further, and none is left out of sight. */
    public CellMap(boolean unattended) {
        smallest = unattended ? SMALLEST_TO_SEE : SMALLEST_TO_READ;
        packed.set(unattended);
        packed.addListener((property, old, now) -> {
            geometry = null;
            repaint();
        });
        getStyleClass().add("cell-map");
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        bar.setOrientation(Orientation.VERTICAL);
        bar.setUnitIncrement(40);
        image.setManaged(false);
        bar.setManaged(false);
        getChildren().addAll(palette, image, headings, bar);
        Stream.of(bar.valueProperty(), scale).forEach(value -> value.addListener((property, old, now) -> repaint()));
        setOnScroll(wheel -> scrollTo(bar.getValue() - wheel.getDeltaY()));
    }

    public void show(MapContent next) {
        geometry = content != null && content.hasShapeOf(next) ? geometry : null;
        content = next;
        setAccessibleText(next.title());
        repaint();
    }

    /** Where a row's cell is in this node, if it is on the map. */
    public Optional<Rectangle2D> boundsOf(String key) {
        return content == null ? Optional.empty() : boundsOf(content.indexOf(key));
    }

    /** Whether cells that do not fit are packed tighter, rather than scrolled. */
    public BooleanProperty packedProperty() {
        return packed;
    }

    /** Whether there are too many cells to show them all at a legible size. */
    public ReadOnlyBooleanProperty crowdedProperty() {
        return crowded.getReadOnlyProperty();
    }

    Optional<Rectangle2D> boundsOf(int cell) {
        MapGeometry laid = geometry();
        return laid == null || cell < 0
                ? Optional.empty()
                : Optional.of(
                        new Rectangle2D(MARGIN + laid.xs[cell], laid.ys[cell] - offset(), laid.size(), laid.size()));
    }

    int cellAt(double x, double y) {
        MapGeometry laid = geometry();
        return laid == null ? -1 : laid.at(x - MARGIN, y + offset());
    }

    public void setChosen(Set<String> keys) {
        chosen = keys;
        repaint();
    }

    void reveal(int cell) {
        boundsOf(cell)
                .ifPresent(box -> scrollTo(offset()
                        + Math.min(0, box.getMinY() - 2 * headings.line())
                        + Math.max(0, box.getMaxY() + MARGIN - getHeight())));
    }

    /** Null until it has both content and a size. */
    @Nullable
    MapGeometry geometry() {
        MapGeometry.Room now = new MapGeometry.Room(
                getWidth() - BAR - MapPainter.MARK - 2 * MARGIN, getHeight() - MARGIN, headings.line(), smallest);
        if (content != null && now.width() > 0 && (geometry == null || !now.equals(room))) {
            room = now;
            MapGeometry legible = MapGeometry.fit(content, now);
            crowded.set(legible.height > now.height());
            geometry = crowded.get() && packed.get() ? MapGeometry.packed(content, now) : legible;
            double hidden = Math.max(0, geometry.height - now.height());
            bar.setVisible(hidden > 0);
            bar.setMax(hidden);
            bar.setVisibleAmount(hidden * now.height() / Math.max(1, geometry.height));
            bar.setBlockIncrement(now.height());
            scrollTo(bar.getValue());
            dirty = true;
        }
        return geometry;
    }

    @Override
    protected void layoutChildren() {
        MapGeometry laid = geometry();
        MapContent shown = content;
        if (dirty && laid != null && shown != null) {
            dirty = false;
            double factor = scale.getValue().doubleValue();
            MapPainter.Frame frame = new MapPainter.Frame(shown, laid, chosen, offset(), factor);
            image.paint(getWidth(), Math.min(getHeight(), laid.height + MapPainter.MARK), factor, pixels -> {
                painter.paint(pixels, frame);
                if (bar.isVisible()) {
                    painter.paintTrack(pixels, frame, getWidth() - BAR - MapPainter.MARK - 1);
                }
            });
            headings.show(shown, laid, offset(), getHeight());
            bar.resizeRelocate(getWidth() - BAR, 0, BAR, getHeight());
        }
    }

    private double offset() {
        return Math.rint(bar.getValue());
    }

    private void scrollTo(double position) {
        bar.setValue(Math.max(0, Math.min(bar.getMax(), position)));
    }

    private void recolour() {
        painter.forgetColours();
        repaint();
    }

    private void repaint() {
        dirty = true;
        requestLayout();
    }
}
