package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.tiles.FittingColumn;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A few rows in large type, with no scrolling and no choosing. */
final class WallTable extends VBox {
    static final int MOST = 16;

    /** With no more rows than this, a table leaves room for a chart. */
    static final int FEW = 6;

    private static final double HEADER_HEIGHT = 64;
    private static final double ROW_HEIGHT = 30;

    record Line(List<Shown> cells, boolean stale) {}

    private final List<Integer> widths;
    private final Label heading;
    private final FittingColumn list = Styled.grow(new FittingColumn());
    private final List<Cells> rows = new ArrayList<>();
    private final IntegerProperty total = new SimpleIntegerProperty();
    private final EmptyState empty = Styled.grow(new EmptyState());

    /** The first column takes the width that the others leave. Those after the second hold figures. */
    WallTable(String title, List<String> headings, List<Integer> widths, EmptyState.Words whenEmpty, Texts texts) {
        this.widths = widths;
        heading = Styled.label(title, "heading");
        Label count = Styled.label("", "muted");
        count.textProperty().bind(list.summary(total, texts));
        Cells header = new Cells();
        header.set(new Line(headings.stream().map(Shown.NOTHING::withAside).toList(), false));
        header.setMinHeight(USE_PREF_SIZE);
        empty.set(whenEmpty);
        getStyleClass().addAll("panel", "wall-table");
        getChildren().addAll(Styled.as(new HBox(heading, Styled.spacer(), count), "panel-header"), header, list, empty);
        Styled.grow(this);
    }

    void setTitle(String title) {
        heading.setText(title);
    }

    /** A {@code snug} table takes just the height of its lines, and leaves the rest to its neighbour. */
    void show(List<Line> lines, int all, boolean snug) {
        VBox.setVgrow(this, snug ? Priority.NEVER : Priority.ALWAYS);
        setPrefHeight(snug ? HEADER_HEIGHT + ROW_HEIGHT * lines.size() : 0);
        total.set(all);
        Styled.resize(list, rows, lines.size(), Cells::new);
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).set(lines.get(i));
        }
        Styled.show(list, all > 0);
        Styled.show(empty, all == 0);
    }

    private final class Cells extends HBox {
        private final List<ShownNode> cells = new ArrayList<>(List.of(Styled.grow(new ShownNode(null))));

        Cells() {
            getStyleClass().add("wall-row");
            cells.get(0).setPrefWidth(0);
            for (int width : widths) {
                ShownNode cell = new ShownNode(null);
                cell.setMinWidth(width);
                cell.setPrefWidth(width);
                cells.add(cells.size() > 1 ? Styled.as(cell, "number") : cell);
            }
            getChildren().addAll(cells);
        }

        void set(Line line) {
            for (int i = 0; i < cells.size(); i++) {
                cells.get(i).set(line.cells().get(i));
            }
            pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), line.stale());
        }
    }
}
