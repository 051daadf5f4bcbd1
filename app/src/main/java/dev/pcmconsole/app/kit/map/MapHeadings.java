package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.text.Text;

/** The names of the map's participants and nodes. Only those in sight have nodes. */
final class MapHeadings extends Pane {
    private static final double LINE = 1.55;

    /** Never shown: it only takes the font. */
    private final Label gauge = new Label();

    private final List<Line> lines = new ArrayList<>();
    private final List<Label> names = new ArrayList<>();
    private final List<Label> notes = new ArrayList<>();

    MapHeadings() {
        setManaged(false);
        setMouseTransparent(true);
        gauge.setVisible(false);
        gauge.fontProperty().addListener((property, old, font) -> getParent().requestLayout());
        getChildren().add(gauge);
    }

    double line() {
        return Math.rint(gauge.getFont().getSize() * LINE);
    }

    void show(MapContent content, MapGeometry geometry, double offset, double height) {
        int[] visible = IntStream.range(0, geometry.headings.length)
                .filter(i ->
                        geometry.headings[i].getMinY() >= offset && geometry.headings[i].getMaxY() <= offset + height)
                .toArray();
        Styled.resize(this, lines, visible.length, Line::new);
        for (int i = 0; i < visible.length; i++) {
            lines.get(i).set(content.sections.get(visible[i]), geometry.headings[visible[i]], offset);
        }
        // A map with captions never scrolls, so all of them are in sight.
        int count = geometry.captions.size();
        Styled.resize(this, names, count, () -> caption("map-caption"));
        Styled.resize(this, notes, geometry.captionLines > 1 ? count : 0, () -> caption("map-note"));
        for (int i = 0; i < count; i++) {
            Rectangle2D box = geometry.captions.get(i);
            double line = box.getHeight() / geometry.captionLines;
            write(names.get(i), content.blocks.get(i).name(), box, 0, line);
            if (geometry.captionLines > 1) {
                write(notes.get(i), content.blocks.get(i).note(), box, line, line);
            }
        }
    }

    private static Label caption(String styleClass) {
        Label label = Styled.label("", styleClass);
        label.setManaged(false);
        return label;
    }

    private static void write(Label label, String text, Rectangle2D box, double down, double height) {
        label.setText(Printable.line(text));
        label.resizeRelocate(CellMap.MARGIN + box.getMinX(), box.getMinY() + down, box.getWidth(), height);
    }

    /** Uses plain text and not labels, because the figures change at every refresh and labels are slow to lay out. */
    private static final class Line extends Pane {
        /** The least room, in font sizes, in which the figures or their brief form could fit. */
        private static final double FOR_FIGURES = 8;

        private static final double FOR_BRIEF = 2.5;

        private final Label name = Styled.label("", "map-name");
        private final Text figures = Styled.as(new Text(), "map-figures");
        private final Text brief = Styled.as(new Text(), "map-figures");
        private String figuresText = "";
        private String briefText = "";

        Line() {
            setManaged(false);
            figures.setManaged(false);
            brief.setManaged(false);
            getChildren().addAll(name, figures, brief);
        }

        void set(MapContent.Section heading, Rectangle2D box, double offset) {
            name.setText(Printable.line(heading.name()));
            figuresText = heading.figures();
            briefText = heading.brief();
            resizeRelocate(CellMap.MARGIN + box.getMinX(), box.getMinY() - offset, box.getWidth(), box.getHeight());
            requestLayout();
        }

        @Override
        protected void layoutChildren() {
            name.resizeRelocate(0, 0, Math.min(getWidth(), Math.ceil(name.prefWidth(-1))), getHeight() - 2);
            figures.setVisible(fits(figures, figuresText, FOR_FIGURES));
            brief.setVisible(!figures.isVisible() && fits(brief, briefText, FOR_BRIEF));
        }

        /** Figures are shown whole or not at all. */
        private boolean fits(Text node, String text, double least) {
            double rest = getWidth() - name.getWidth();
            if (rest < least * name.getFont().getSize()) {
                return false;
            }
            node.setText(" · " + text);
            node.setX(name.getWidth());
            node.setY(name.getBaselineOffset());
            return node.getLayoutBounds().getWidth() <= rest;
        }
    }
}
