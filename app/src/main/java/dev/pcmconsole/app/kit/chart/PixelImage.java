package dev.pcmconsole.app.kit.chart;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;

/** An image that is painted pixel by pixel, at the screen's own resolution. */
public final class PixelImage extends ImageView {
    /** Premultiplied ARGB, row by row. */
    public record Pixels(IntBuffer buffer, int width, int height) {}

    private @Nullable PixelBuffer<IntBuffer> buffer;

    /** Device pixels to a unit of the scene. The caller must keep the result, which is only weakly listened to. */
    public static ObservableValue<Number> scaleOf(javafx.scene.Node node) {
        ObservableValue<Number> screen = node.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(javafx.stage.Window::renderScaleXProperty)
                .orElse(1);
        // The wall is scaled up as a whole, so its scale counts too.
        ObservableValue<Double> zoom = node.localToSceneTransformProperty().map(Transform::getMxx);
        return Bindings.createDoubleBinding(() -> screen.getValue().doubleValue() * zoom.getValue(), screen, zoom);
    }

    /** The painter gets cleared pixels. */
    public void paint(double width, double height, double scale, Consumer<Pixels> painter) {
        int across = Math.max(1, (int) Math.round(width * scale));
        int down = Math.max(1, (int) Math.round(height * scale));
        if (buffer == null || buffer.getWidth() != across || buffer.getHeight() != down) {
            buffer = new PixelBuffer<>(
                    across, down, IntBuffer.allocate(across * down), PixelFormat.getIntArgbPreInstance());
            setImage(new WritableImage(buffer));
        }
        setSmooth(scale != Math.rint(scale));
        setFitWidth(across / scale);
        setFitHeight(down / scale);
        buffer.updateBuffer(target -> {
            Arrays.fill(target.getBuffer().array(), 0);
            painter.accept(new Pixels(target.getBuffer(), across, down));
            return null;
        });
    }
}
