package dev.pcmconsole.app.chart;

import dev.pcmconsole.app.ui.Styled;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** The picture of a chart's lines, at the screen's own resolution and in the style sheet's colours. */
final class LineLayer extends Group {
    /** Room for the thickness of a line that runs along the top or the bottom. */
    static final double INSET = 2;

    private static final double THICKNESS = 1.5;

    private final ImageView view = new ImageView();
    private final List<Rectangle> palette = new ArrayList<>();
    private @Nullable LineRaster raster;
    private @Nullable PixelBuffer<IntBuffer> buffer;

    LineLayer(Runnable onRecolour) {
        setManaged(false);
        getChildren().add(view);
        // Shapes without a size, there only to be given their colour by CSS.
        for (int i = 0; i < ChartData.COLOURS; i++) {
            Rectangle swatch = Styled.as(new Rectangle(), "series-" + i);
            swatch.fillProperty().addListener((property, old, fill) -> onRecolour.run());
            palette.add(swatch);
        }
        getChildren().addAll(palette);
    }

    void draw(ChartData data, double maximum, Rectangle2D plot, double scale) {
        int width = Math.max(1, (int) Math.round(plot.getWidth() * scale));
        int height = Math.max(1, (int) Math.round((plot.getHeight() + 2 * INSET) * scale));
        if (raster == null || buffer == null || buffer.getWidth() != width || buffer.getHeight() != height) {
            raster = new LineRaster(width, height);
            buffer = new PixelBuffer<>(
                    width, height, IntBuffer.wrap(raster.pixels()), PixelFormat.getIntArgbPreInstance());
            view.setImage(new WritableImage(buffer));
        }
        view.setX(plot.getMinX());
        view.setY(plot.getMinY() - INSET);
        view.setFitWidth(width / scale);
        view.setFitHeight(height / scale);
        LineRaster target = raster;
        LineRaster.Window window =
                new LineRaster.Window(data.from().toEpochMilli(), data.to().toEpochMilli(), maximum, INSET * scale);
        buffer.updateBuffer(changed -> {
            target.clear();
            for (int i = data.lines().size() - 1; i >= 0; i--) {
                target.draw(data.lines().get(i).series(), window, argb(i), THICKNESS * scale);
            }
            return null;
        });
    }

    private int argb(int line) {
        Color colour = (Color) palette.get(line % palette.size()).getFill();
        return 0xFF << 24
                | channel(colour.getRed()) << 16
                | channel(colour.getGreen()) << 8
                | channel(colour.getBlue());
    }

    private static int channel(double share) {
        return (int) Math.round(share * 255);
    }
}
