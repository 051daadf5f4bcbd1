package dev.pcmconsole.app.kit.chart;

import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;

/** The picture of a chart's lines. */
final class LineLayer extends Group {
    /** Room for the thickness of a line that runs along the top or the bottom. */
    private static final double INSET = 2;

    private static final double THICKNESS = 1.5;
    private static final double FAINT_THICKNESS = 1;

    private final PixelImage image = new PixelImage();
    private final Palette palette;

    LineLayer(Runnable onRecolour) {
        palette = new Palette(
                IntStream.rangeClosed(0, ChartData.COLOURS)
                        .mapToObj(i -> "series-" + i)
                        .toList(),
                onRecolour);
        setManaged(false);
        getChildren().addAll(image, palette);
    }

    void draw(ChartData data, double maximum, Rectangle2D plot, double scale) {
        image.setX(plot.getMinX());
        image.setY(plot.getMinY() - INSET);
        LineRaster.Window window =
                new LineRaster.Window(data.from().toEpochMilli(), data.to().toEpochMilli(), maximum, INSET * scale);
        image.paint(plot.getWidth(), plot.getHeight() + 2 * INSET, scale, pixels -> {
            LineRaster raster = new LineRaster(pixels.buffer().array(), pixels.width(), pixels.height());
            for (int i = data.lines().size() - 1; i >= 0; i--) {
                raster.draw(
                        data.lines().get(i).series(),
                        window,
                        Palette.argb(palette.colour(Math.min(i, ChartData.COLOURS))),
                        (i < ChartData.COLOURS ? THICKNESS : FAINT_THICKNESS) * scale);
            }
        });
    }
}
