package dev.pcmconsole.app.kit.gpus;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.chart.PixelImage;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** What the map's colours and shapes mean, drawn as the map draws them. */
public final class MapLegend extends HBox {
    private static final int SIZE = 11;
    private static final int PITCH = 13;

    private final Palette palette = new Palette(CellPainter.COLOURS, this::repaint);
    private final Map<CellStyle, PixelImage> samples = new EnumMap<>(CellStyle.class);
    private final Map<CellStyle, Label> labels = new EnumMap<>(CellStyle.class);
    private final ObservableValue<Number> scale = PixelImage.scaleOf(this);

    public MapLegend(Texts texts) {
        getStyleClass().add("map-legend");
        getChildren().add(palette);
        for (CellStyle look : CellStyle.values()) {
            PixelImage sample = new PixelImage();
            Label label = Styled.rigid(Styled.as(new Label(word(look, texts), sample), "muted"));
            samples.put(look, sample);
            labels.put(look, label);
            getChildren().add(label);
        }
        scale.addListener((property, old, now) -> repaint());
    }

    public void show(MapContent content) {
        requireNonNull(labels.get(CellStyle.VALUE)).setText(content.scale());
        Styled.show(requireNonNull(labels.get(CellStyle.HOT)), content.marksHot);
    }

    private static String word(CellStyle look, Texts texts) {
        return switch (look) {
            case VALUE -> "";
            case HOT -> texts.get("gpus.map.hot");
            case FREE -> texts.get("gpus.map.free");
            case IDLE -> texts.get("gpus.map.idle");
            case FAULT -> texts.get("gpus.map.fault");
            case NO_DATA -> texts.get("gpus.map.noData");
        };
    }

    private void repaint() {
        double factor = scale.getValue().doubleValue();
        CellPainter painter = new CellPainter(palette, (int) Math.round(SIZE * factor));
        samples.forEach((look, image) -> {
            int count = look == CellStyle.VALUE ? 3 : 1;
            image.paint(
                    (count - 1) * PITCH + SIZE,
                    SIZE,
                    factor,
                    pixels -> IntStream.range(0, count)
                            .forEach(i -> painter.paint(
                                    pixels,
                                    (int) Math.round(i * PITCH * factor),
                                    0,
                                    CellPainter.kindOf(look, i * (MapContent.LEVELS - 1) / 2, false))));
        });
    }
}
