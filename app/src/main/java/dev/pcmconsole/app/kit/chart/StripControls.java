package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** The range, the figures and the exports of a row of charts. */
final class StripControls extends HBox {
    StripControls(StripModel model, ChartExports exports, Texts texts) {
        getStyleClass().add("strip-controls");
        setMinWidth(USE_PREF_SIZE);
        Button reset = Styled.as(new Button(texts.get("chart.resetZoom")), "small");
        reset.setOnAction(event -> model.zoom.set(null));
        reset.visibleProperty().bind(model.zoom.isNotNull());
        reset.managedProperty().bind(reset.visibleProperty());
        List<ToggleButton> ranges = Arrays.stream(Range.values())
                .map(range -> Styled.as(new ToggleButton(texts.formats().duration(range.span)), "chip", "small"))
                .toList();
        Toggles.exclusive(
                ranges,
                () -> model.range.set(Arrays.stream(Range.values())
                        .filter(range -> ranges.get(range.ordinal()).isSelected())
                        .findFirst()
                        .orElse(Range.HOUR)));
        model.range.subscribe(range -> ranges.get(range.ordinal()).setSelected(true));
        model.fixed.subscribe(span -> ranges.forEach(button -> Styled.show(button, span == null)));
        MenuButton menu = Styled.as(new MenuButton(texts.get("chart.menu")), "small");
        Arrays.stream(GpuMetric.values()).forEach(metric -> menu.getItems().add(figure(metric, model, texts)));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        Styled.menuItem(texts.get("chart.export", "PNG"), exports::png),
                        Styled.menuItem(texts.get("chart.export", "CSV"), exports::csv));
        getChildren().add(reset);
        getChildren().addAll(ranges);
        getChildren().add(menu);
    }

    /** The menu item that shows or hides a metric. The last visible metric cannot be hidden. */
    private static CheckMenuItem figure(GpuMetric metric, StripModel model, Texts texts) {
        CheckMenuItem item = new CheckMenuItem(texts.word(metric));
        model.metrics.subscribe(chosen -> item.setSelected(chosen.contains(metric)));
        item.disableProperty().bind(model.metrics.isEqualTo(Set.of(metric)));
        item.selectedProperty()
                .addListener((property, old, selected) -> model.metrics.set(Arrays.stream(GpuMetric.values())
                        .filter(other ->
                                other == metric ? selected : model.metrics.get().contains(other))
                        .collect(Collectors.toUnmodifiableSet())));
        return item;
    }
}
