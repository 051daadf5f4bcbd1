package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.chart.PixelImage;
import dev.pcmconsole.app.kit.ui.Styled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;

/** What a map's colours and shapes mean, drawn as the map draws them. It wraps where it is short of room. */
public final class MapLegend extends FlowPane {
    private static final int SIZE = 11;
    private static final int PITCH = 13;

    private final Palette palette = new Palette(CellPainter.COLOURS, this::repaint);
    private final List<Label> labels = new ArrayList<>();
    private final ObservableValue<Number> scale = PixelImage.scaleOf(this);
    private List<CellStyle> looks = List.of();

    public MapLegend() {
        getStyleClass().add("map-legend");
        getChildren().add(palette);
        scale.addListener((property, old, now) -> repaint());
    }

    public void show(MapContent content) {
        List<CellStyle> next = List.copyOf(content.legend.keySet());
        Styled.resize(this, labels, next.size(), () -> Styled.as(new Label("", new PixelImage()), "muted"));
        IntStream.range(0, next.size()).forEach(i -> labels.get(i).setText(content.legend.get(next.get(i))));
        if (!next.equals(looks)) {
            looks = next;
            repaint();
        }
    }

    private void repaint() {
        double factor = scale.getValue().doubleValue();
        CellPainter painter = new CellPainter(palette, (int) Math.round(SIZE * factor));
        for (int entry = 0; entry < looks.size(); entry++) {
            CellStyle look = looks.get(entry);
            int count = look == CellStyle.VALUE ? 3 : 1;
            ((PixelImage) labels.get(entry).getGraphic())
                    .paint(
                            (count - 1) * PITCH + SIZE,
                            SIZE,
                            factor,
                            pixels -> IntStream.range(0, count)
                                    .forEach(i -> painter.paint(
                                            pixels,
                                            (int) Math.round(i * PITCH * factor),
                                            0,
                                            CellPainter.kindOf(look, i * (MapContent.LEVELS - 1) / 2, false))));
        }
    }
}
