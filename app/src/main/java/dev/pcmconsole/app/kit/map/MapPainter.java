package dev.pcmconsole.app.kit.map;

import dev.pcmconsole.app.kit.chart.Palette;
import dev.pcmconsole.app.kit.chart.PixelImage;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Paints the part of a map that is in sight, and marks the cells that need attention where they could be missed. */
final class MapPainter {

    /** The side of a mark, which is the smallest that shows its shape. */
    static final int MARK = 7;

    /** What to draw: {@code offset} is how far it is scrolled, and {@code scale} the device pixels to a unit. */
    record Frame(MapContent content, MapGeometry geometry, Set<String> chosen, double offset, double scale) {

        int pixels(double units) {
            return (int) Math.round(units * scale);
        }

        int left(int cell) {
            return pixels(CellMap.MARGIN + geometry.xs[cell]);
        }

        int top(int cell) {
            return pixels(geometry.ys[cell] - offset);
        }
    }

    private final Palette palette;
    private @Nullable CellPainter cells;
    private @Nullable CellPainter marks;

    MapPainter(Palette palette) {
        this.palette = palette;
    }

    void forgetColours() {
        cells = null;
        marks = null;
    }

    void paint(PixelImage.Pixels pixels, Frame frame) {
        MapContent content = frame.content();
        MapGeometry geometry = frame.geometry();
        CellPainter stamps = sized(cells, frame.pixels(geometry.size()));
        cells = stamps;
        for (int i = 0; i < geometry.xs.length; i++) {
            int top = frame.top(i);
            if (top > -stamps.size() && top < pixels.height()) {
                stamps.paint(pixels, frame.left(i), top, content.kindOf(i));
            }
        }
        if (geometry.size() < MARK) {
            int out = frame.pixels((MARK - geometry.size()) / 2.0);
            content.troubled()
                    .filter(i -> content.cells.get(i).look().critical())
                    .forEach(i -> mark(pixels, frame, i, Math.max(0, frame.left(i) - out), frame.top(i) - out));
        }
        int thickness = frame.pixels(Math.max(1, Math.min(CellMap.MARGIN, geometry.pitch - geometry.size())));
        frame.chosen().stream()
                .mapToInt(content::indexOf)
                .filter(i -> i >= 0)
                .forEach(i -> stamps.frame(pixels, frame.left(i), frame.top(i), thickness));
    }

    /** Beside the scroll bar, each at the height to which the bar must go. */
    void paintTrack(PixelImage.Pixels pixels, Frame frame, double left) {
        double room = pixels.height() - frame.pixels(MARK);
        MapGeometry geometry = frame.geometry();
        frame.content()
                .troubled()
                .forEach(i ->
                        mark(pixels, frame, i, frame.pixels(left), (int) (room * geometry.ys[i] / geometry.height)));
    }

    private void mark(PixelImage.Pixels pixels, Frame frame, int index, int left, int top) {

        marks = sized(marks, frame.pixels(MARK));
        marks.paint(pixels, left, top, frame.content().kindOf(index));
    }

    private CellPainter sized(@Nullable CellPainter last, int size) {
        return last != null && last.size() == size ? last : new CellPainter(palette, size);
    }
}
