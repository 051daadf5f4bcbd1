package dev.pcmconsole.app.kit.table.cell;

import dev.pcmconsole.app.kit.table.cell.CellColours.Role;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.MarkNode;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.text.Printable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.css.CssMetaData;
import javafx.css.Styleable;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.IndexedCell;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * The one cell of every table: a text, and beside it a mark, a bar or an aside once one is needed. They are plain shapes
 * that it places itself, since the controls of a table's 300 cells would take longer to style than all else in a view.
 */
public final class ShownCell {
    private static final double LEFT = 10;
    private static final double RIGHT = 8;
    private static final double GAP = 6;
    private static final double MARK = 10;
    private static final double BAR_HEIGHT = 6;
    private static final double DIMMED = 0.5;

    /** Where a cell lies in its line, and how it is set. {@code keepEnd} shortens a text in its middle. */
    public record Place(
            int column,
            double x,
            double width,
            double height,
            boolean right,
            boolean keepEnd,
            boolean bold,
            boolean dimmed) {}

    private final IndexedCell<?> line;
    private final CellColours colours;
    private final CellText value = new Value();
    private @Nullable MarkNode mark;
    private @Nullable Rectangle track;
    private @Nullable Rectangle fill;
    private @Nullable CellText aside;
    private Shown shown = Shown.NOTHING;
    private @Nullable Place place;
    private boolean grown;

    public ShownCell(IndexedCell<?> line, CellColours colours, Consumer<Link> links) {
        this.line = line;
        this.colours = colours;
        value.setAccessibleRole(AccessibleRole.TABLE_CELL);
        value.setOnMouseEntered(event -> value.setUnderline(link() != null));
        value.setOnMouseExited(event -> value.setUnderline(false));
        value.setOnMouseClicked(click -> {
            Link link = link();
            if (link != null && click.getButton() == MouseButton.PRIMARY && click.isStillSincePress()) {
                links.accept(link);
            }
        });
    }

    /** Returns whether it has gained a part, which the line must then add. */
    public boolean show(Shown next, Place at) {
        grown = false;
        if (!next.equals(shown) || !at.equals(place)) {
            shown = next;
            place = at;
            layOut(at);
            paint();
        }
        return grown;
    }

    /** From left to right. */
    public Stream<Node> parts() {
        return Stream.<@Nullable Node>of(mark, track, fill, value, aside).filter(Objects::nonNull);
    }

    /** What a screen reader takes for the cell. */
    public Node node() {
        return value;
    }

    /** The whole text, if the cell is at this position of its line and has no room for it. */
    public @Nullable String cutTextAt(double x) {
        boolean here = place != null && x >= place.x && x < place.x + place.width;
        return here && (value.isCut() || (aside != null && aside.isCut())) ? Printable.line(shown.asText()) : null;
    }

    public void paint() {
        double opacity = place != null && place.dimmed ? DIMMED : 1;
        value.setFill(colour(role(), opacity));
        if (aside != null) {
            aside.setFill(colour(Role.MUTED, opacity));
        }
        if (mark != null) {
            mark.setOpacity(opacity);
        }
        if (track != null && fill != null) {
            track.setFill(colour(Role.TRACK, opacity));
            fill.setFill(colour(Role.BAR, opacity));
        }
    }

    private Role role() {
        Mark state = shown.mark();
        if (link() != null && state != Mark.BAD && state != Mark.WARNING) {
            return Role.ACCENT;
        }
        return state != null ? Role.of(state) : shown.unknown() ? Role.MUTED : Role.PLAIN;
    }

    private Color colour(Role role, double opacity) {
        return opacity == 1 ? colours.of(role) : colours.of(role).deriveColor(0, 1, 1, opacity);
    }

    /** Only an alert is a link in a row. With every name a link, there would be no place left to click to choose the row. */
    private @Nullable Link link() {
        Link link = shown.link();
        return link != null && link.kind() == RowKind.ALERTS ? link : null;
    }

    /** The aside yields its room before the value loses any. */
    private void layOut(Place at) {
        addMissingParts();
        double room = at.width - LEFT - RIGHT;
        double bar = shown.hasBar() ? ShownNode.barWidth(room) : 0;
        double markStep = shown.mark() == null ? 0 : MARK + GAP;
        double barStep = shown.hasBar() ? bar + GAP : 0;
        value.setFont(StyleSheets.textFont(at.bold));
        value.setUnderline(value.isHover() && link() != null);
        value.setCursor(link() == null ? null : Cursor.HAND);
        double valueWidth = value.fit(Printable.line(shown.text()), room - markStep - barStep, at.keepEnd);
        double asideAt = markStep
                + barStep
                + valueWidth
                + (valueWidth > 0 && !shown.aside().isEmpty() ? GAP : 0);
        double asideWidth = aside == null ? 0 : aside.fit(Printable.line(shown.aside()), room - asideAt, false);
        double x = Math.round(at.x + LEFT + (at.right ? Math.max(0, room - asideAt - asideWidth) : 0));
        double middle = Math.floor((at.height - 1) / 2) + 1;
        value.setLayoutX(x + markStep + barStep);
        value.setLayoutY(middle);
        if (aside != null) {
            aside.setLayoutX(x + asideAt);
            aside.setLayoutY(middle);
        }
        if (mark != null) {
            mark.set(shown.mark());
            mark.setVisible(shown.mark() != null);
            mark.resizeRelocate(x, middle - MARK / 2, MARK, MARK);
        }
        if (track != null && fill != null) {
            placeBar(track, x + markStep, middle, bar);
            placeBar(fill, x + markStep, middle, shown.hasBar() ? Math.rint(bar * shown.ratio()) : 0);
        }
    }

    private void addMissingParts() {
        if (mark == null && shown.mark() != null) {
            mark = added(new MarkNode());
        }
        if (track == null && shown.hasBar()) {
            track = added(new Bar());
            fill = added(new Bar());
        }
        if (aside == null && !shown.aside().isEmpty()) {
            aside = added(new CellText());
            aside.setFont(StyleSheets.textFont(false));
        }
    }

    private <N extends Node> N added(N part) {
        grown = true;
        part.setManaged(false);
        return part;
    }

    private static void placeBar(Rectangle bar, double x, double middle, double width) {
        bar.setX(x);
        bar.setY(middle - BAR_HEIGHT / 2);
        bar.setWidth(width);
        bar.setVisible(width > 0);
    }

    private static final class Bar extends Rectangle {
        Bar() {
            setHeight(BAR_HEIGHT);
            setArcWidth(BAR_HEIGHT);
            setArcHeight(BAR_HEIGHT);
        }

        @Override
        public List<CssMetaData<? extends Styleable, ?>> getCssMetaData() {
            return List.of();
        }
    }

    private final class Value extends CellText {
        @Override
        public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
            return switch (attribute) {
                case TEXT -> shown.asText();
                case ROW_INDEX -> line.getIndex();
                case COLUMN_INDEX -> place == null ? 0 : place.column;
                default -> super.queryAccessibleAttribute(attribute, parameters);
            };
        }
    }
}
