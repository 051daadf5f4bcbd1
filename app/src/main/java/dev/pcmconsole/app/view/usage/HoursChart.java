package dev.pcmconsole.app.view.usage;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A column for each hour, day or month of a period, stacked by the rows that held most. */
final class HoursChart extends VBox {
    private static final int NAMED = 5;
    private static final double WIDEST = 48;
    private static final double LABEL_WIDTH = 64;

    private record Series(String name, List<Double> hours, double total) {}

    private record Data(List<Span> steps, List<Series> series, List<Double> totals) {}

    private final Function<UsageRow, List<Double>> hours;
    private final Texts texts;
    private final Label summary = Styled.label("", "muted");
    private final FlowPane legend = Styled.as(new FlowPane(), "legend");
    private final Plot plot = Styled.grow(new Plot());
    private final LatestJob<Data> work;

    HoursChart(String title, Function<UsageRow, List<Double>> hours, ViewContext context) {
        this.hours = hours;
        texts = context.texts();
        work = new LatestJob<>(context.background(), this::draw);
        legend.setPrefWrapLength(0);
        getStyleClass().addAll("panel", "chart-card");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(Styled.rigid(Styled.label(title, "heading")), Styled.spacer(), summary),
                                "panel-header"),
                        legend,
                        plot);
        setAccessibleText(title);
        setPrefWidth(0);
        Styled.grow(this);
    }

    void show(List<Span> steps, List<UsageRow> rows) {
        work.submit(() -> sum(steps, rows));
    }

    private Data sum(List<Span> steps, List<UsageRow> rows) {
        // The table may still have the rows of another period.
        List<UsageRow> fitting = rows.stream()
                .filter(row -> hours.apply(row).size() == steps.size())
                .toList();
        double gpus =
                fitting.stream().mapToDouble(row -> row.gpus().allocated()).sum();
        double cpus =
                fitting.stream().mapToDouble(row -> row.cpus().allocated()).sum();
        // By its share of both, so that a row has one colour in both charts.
        List<Series> all = fitting.stream()
                .sorted(Comparator.comparingDouble(row -> -row.gpus().allocated() / Math.max(gpus, 1e-9)
                        - row.cpus().allocated() / Math.max(cpus, 1e-9)))
                .map(row -> series(texts.formats().text(Names.blankToNull(row.name())), hours.apply(row)))
                .toList();
        List<Series> shown = new ArrayList<>(all.subList(0, Math.min(NAMED, all.size())));
        if (all.size() > NAMED) {
            List<Series> rest = all.subList(NAMED, all.size());
            shown.add(series(texts.get("chart.others", rest.size()), totals(rest, steps)));
        }
        return new Data(steps, shown, totals(all, steps));
    }

    private static Series series(String name, List<Double> hours) {
        return new Series(
                name, hours, hours.stream().mapToDouble(Double::doubleValue).sum());
    }

    private static List<Double> totals(List<Series> series, List<Span> steps) {
        return IntStream.range(0, steps.size())
                .mapToDouble(step -> series.stream()
                        .mapToDouble(one -> one.hours().get(step))
                        .sum())
                .boxed()
                .toList();
    }

    private void draw(Data data) {
        if (data.series().equals(plot.data.series())
                && data.steps().equals(plot.data.steps())
                && !summary.getText().isEmpty()) {
            return;
        }
        double most = data.totals().stream().reduce(0.0, Math::max);
        summary.setText(most == 0 ? texts.get("hours.noneCounted") : texts.get("hours.highest", figure(most)));
        legend.getChildren().clear();
        for (int index = 0; index < data.series().size(); index++) {
            if (data.series().get(index).total() == 0) {
                continue;
            }
            legend.getChildren()
                    .add(Styled.as(
                            new HBox(
                                    Styled.as(new Region(), "swatch", colour(index)),
                                    Styled.label(
                                            Printable.line(
                                                    data.series().get(index).name()),
                                            "muted")),
                            "legend-entry"));
        }
        plot.show(data, Math.max(most, Double.MIN_NORMAL));
    }

    private static String colour(int index) {
        return index < NAMED ? "series-" + index : "series-rest";
    }

    private String figure(double value) {
        return value < 1
                ? String.format(Locale.ROOT, "%.3f", value)
                : texts.formats().number(value < 100 ? value : Math.rint(value));
    }

    private final class Plot extends Pane {
        private final List<List<Region>> columns = new ArrayList<>();
        private final List<Label> names = new ArrayList<>();
        private Data data = new Data(List.of(), List.of(), List.of());
        private double most;

        void show(Data next, double highest) {
            data = next;
            most = highest;
            columns.clear();
            names.clear();
            getChildren().clear();
            Duration longest = next.steps().stream()
                    .map(Span::length)
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            DateTimeFormatter format = DateTimeFormatter.ofPattern(
                            longest.toHours() <= 1 ? "HH:00" : longest.toDays() <= 1 ? "MM-dd" : "uuuu-MM", Locale.ROOT)
                    .withZone(texts.formats().zone());
            for (int step = 0; step < next.steps().size(); step++) {
                String name = format.format(next.steps().get(step).from());
                StringJoiner words = new StringJoiner("\n")
                        .add(name + "  " + figure(next.totals().get(step)));
                List<Region> parts = new ArrayList<>();
                for (Series series : next.series()) {
                    words.add(Printable.line(series.name()) + "  "
                            + figure(series.hours().get(step)));
                    parts.add(Styled.as(new Region(), "stacked-bar", colour(parts.size())));
                }
                parts.forEach(part -> Styled.tip(part, words.toString()));
                columns.add(parts);
                names.add(Styled.label(name, "muted"));
                getChildren().addAll(parts);
            }
            getChildren().addAll(names);
        }

        @Override
        protected double computePrefHeight(double width) {
            return 0;
        }

        @Override
        protected void layoutChildren() {
            double pitch = getWidth() / Math.max(1, columns.size());
            double width = Math.min(WIDEST, pitch * 0.8);
            int every = (int) Math.max(1, Math.ceil(LABEL_WIDTH / Math.max(1, pitch)));
            for (int step = 0; step < columns.size(); step++) {
                Label name = names.get(step);
                name.autosize();
                double middle = (step + 0.5) * pitch;
                double base = getHeight() - name.getHeight() - 4;
                name.relocate(Math.max(0, middle - name.getWidth() / 2), base + 4);
                name.setVisible(step % every == 0 && name.getLayoutX() + name.getWidth() <= getWidth());
                double top = base;
                for (int index = 0; index < data.series().size(); index++) {
                    double next = top - data.series().get(index).hours().get(step) / most * base;
                    columns.get(step)
                            .get(index)
                            .resizeRelocate(
                                    snapPositionX(middle - width / 2),
                                    snapPositionY(next),
                                    snapSizeX(width),
                                    snapPositionY(top) - snapPositionY(next));
                    top = next;
                }
            }
        }
    }
}
