package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The present counts as columns, each with its figure and name. Pressing one opens the rows behind it. */
final class ColumnChart extends HBox {
    private static final double WIDEST = 72;
    private static final double GAP = 3;

    private final Consumer<Link> links;
    private final List<Column> columns = new ArrayList<>();

    ColumnChart(Consumer<Link> links) {
        this.links = links;
        getStyleClass().add("column-chart");
    }

    /** A full column stands for the greatest count, or for {@code least} if that is more. */
    void show(List<TrendData.Part> parts, double least) {
        double most = parts.stream()
                .mapToDouble(TrendData.Part::now)
                .filter(now -> now > 0)
                .max()
                .orElse(1);
        Styled.resize(this, columns, parts.size(), () -> new Column(columns.size()));
        for (int i = 0; i < parts.size(); i++) {
            columns.get(i).set(parts.get(i), Math.max(most, least));
        }
    }

    /** The bars share the width of the narrowest column, so that only their height differs. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        double narrowest = columns.stream().mapToDouble(Column::getWidth).min().orElse(0);
        columns.forEach(column -> column.bar.setPrefWidth(Math.min(WIDEST, narrowest * 0.8)));
    }

    private final class Column extends Pane {
        private final Label figure = Styled.label("", "heading");
        private final Region bar;
        private final Label name = Styled.label("", "muted");
        private @Nullable Link link;
        private double share;

        Column(int colour) {
            bar = Styled.as(new Region(), "column-bar", "series-" + colour);
            getChildren().addAll(bar, figure, name);
            HBox.setHgrow(this, Priority.ALWAYS);
            Pressable.make(this, () -> Optional.ofNullable(link).ifPresent(links));
        }

        void set(TrendData.Part part, double most) {
            link = part.link();
            share = part.now() > 0 ? part.now() / most : 0;
            figure.setText(part.figure());
            name.setText(part.name());
            bar.setVisible(!Double.isNaN(part.now()));
            setAccessibleText(part.name() + " " + part.figure());
            requestLayout();
        }

        @Override
        protected double computePrefWidth(double height) {
            return Math.max(name.prefWidth(-1), figure.prefWidth(-1)) + 2 * GAP;
        }

        @Override
        protected double computePrefHeight(double width) {
            return 0;
        }

        @Override
        protected void layoutChildren() {
            double base = getHeight() - name.prefHeight(-1) - 2 * GAP;
            double figureHeight = figure.prefHeight(-1);
            double height = snapSizeY(Math.max(1, share * (base - figureHeight - 2 * GAP)));
            double width = snapSizeX(bar.getPrefWidth());
            bar.resizeRelocate(snapPositionX((getWidth() - width) / 2), base - height, width, height);
            layoutInArea(
                    figure, 0, base - height - figureHeight - 1, getWidth(), figureHeight, 0, HPos.CENTER, VPos.TOP);
            layoutInArea(name, 0, base + GAP, getWidth(), name.prefHeight(-1), 0, HPos.CENTER, VPos.TOP);
        }
    }
}
