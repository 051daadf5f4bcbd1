package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.chart.PixelImage;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** Stamps cells into pixels. Each kind of cell is drawn once, and then only copied. */
final class CellPainter {
    /** The low end of the scale, the selection, and then the colour of each style. */
    static final List<String> COLOURS = Stream.concat(
                    Stream.of("cell-low", "cell-chosen"),
                    Stream.of(CellStyle.values()).map(look -> look.styleClass))
            .toList();

    private static final int CHOSEN = 1;
    private static final int SAMPLES = 4;
    private static final double STALE = 0.35;

    private final Palette palette;
    private final int size;
    private final int[][] stamps = new int[CellStyle.values().length * MapContent.LEVELS * 2][];
    private final Map<CellStyle, double[]> shapes = new EnumMap<>(CellStyle.class);

    /** The size is in device pixels. */
    CellPainter(Palette palette, int size) {
        this.palette = palette;
        this.size = size;
    }

    int size() {
        return size;
    }

    /** All that tells one cell's picture from another's, as one number. */
    static int kindOf(CellStyle look, int level, boolean stale) {
        return (look.ordinal() * MapContent.LEVELS + (look == CellStyle.VALUE ? level : 0)) * 2 + (stale ? 1 : 0);
    }

    void paint(PixelImage.Pixels target, int left, int top, int kind) {
        if (stamps[kind] == null) {
            stamps[kind] = stamp(
                    CellStyle.values()[kind / 2 / MapContent.LEVELS], kind / 2 % MapContent.LEVELS, kind % 2 == 1);
        }
        int[] stamp = stamps[kind];
        int[] pixels = target.buffer().array();
        int width = Math.min(size, target.width() - left);
        int height = Math.min(size, target.height() - top);
        for (int y = Math.max(0, -top); width > 0 && y < height; y++) {
            System.arraycopy(stamp, y * size, pixels, (top + y) * target.width() + left, width);
        }
    }

    /** A frame in the gap around a cell. */
    void frame(PixelImage.Pixels target, int left, int top, int thickness) {
        int colour = Palette.argb(palette.colour(CHOSEN));
        for (int y = Math.max(0, top - thickness); y < Math.min(target.height(), top + size + thickness); y++) {
            for (int x = Math.max(0, left - thickness); x < Math.min(target.width(), left + size + thickness); x++) {
                if (x < left || x >= left + size || y < top || y >= top + size) {
                    target.buffer().put(y * target.width() + x, colour);
                }
            }
        }
    }

    private int[] stamp(CellStyle look, int level, boolean stale) {
        Color own = palette.colour(CHOSEN + 1 + look.ordinal());
        Color colour =
                look == CellStyle.VALUE ? palette.colour(0).interpolate(own, level / (MapContent.LEVELS - 1.0)) : own;
        int argb = Palette.argb(colour);
        return Arrays.stream(shapes.computeIfAbsent(look, this::shape))
                .mapToInt(ink -> faded(argb, stale ? ink * STALE : ink))
                .toArray();
    }

    private double[] shape(CellStyle look) {
        double[] ink = new double[size * size];
        for (int y = 0; y < size * SAMPLES; y++) {
            for (int x = 0; x < size * SAMPLES; x++) {
                ink[y / SAMPLES * size + x / SAMPLES] +=
                        look.shape.ink((x + 0.5) / SAMPLES - size / 2.0, (y + 0.5) / SAMPLES - size / 2.0, size)
                                / (SAMPLES * SAMPLES);
            }
        }
        return ink;
    }

    private static int faded(int argb, double ink) {
        int share = (int) Math.round(ink * 256);
        int redBlue = (argb & 0xFF00FF) * share;
        int alphaGreen = ((argb >>> 8) & 0xFF00FF) * share;
        return ((redBlue >>> 8) & 0xFF00FF) | (alphaGreen & 0xFF00FF00);
    }
}
