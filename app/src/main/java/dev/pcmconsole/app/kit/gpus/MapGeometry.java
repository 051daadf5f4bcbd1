package dev.pcmconsole.app.kit.gpus;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;

/** Where each cell and heading lies: the largest cells that fit, in as many columns of participants as that takes. */
public final class MapGeometry {

    private static final int LARGEST = 44;
    private static final int DENSEST = 2;
    private static final double NARROWEST_COLUMN = 9;

    /** A further column must make the cells this much larger, since it cuts the headings short. */
    private static final double WORTH_A_COLUMN = 1.2;

    private static final int ROOMY_CARDS = 8;

    /** In place of a number of columns: the participants follow one another like words, without headings. */
    private static final int PACKED = 0;

    /** {@code line} is the height of a heading, and {@code smallest} the least distance from cell to cell. */
    record Room(double width, double height, double line, int smallest) {}

    final int pitch;
    final int[] xs;
    final int[] ys;
    final Rectangle2D[] headings;
    final int height;

    private final List<MapContent.Heading> sections;
    private final Room room;

    private MapGeometry(MapContent content, Room room, int pitch, int columns) {
        this.sections = content.headings;
        this.room = room;
        this.pitch = pitch;
        xs = new int[content.cells.size()];
        ys = new int[xs.length];
        headings = new Rectangle2D[columns == PACKED ? 0 : sections.size()];
        height = columns == PACKED ? pack(pitch, true) : place(pitch, columns, true);
    }

    /** Where even the smallest cells do not fit, it is as short as it can be, and higher than the room. */
    static MapGeometry fit(MapContent content, Room room) {
        MapGeometry trial = new MapGeometry(content, room, room.smallest(), 1);
        int largest = (int) (LARGEST * room.line() / 20);
        double narrowest = NARROWEST_COLUMN * room.line() * room.smallest() / ROOMY_CARDS;
        int mostColumns = (int) Math.max(1, Math.min(content.headings.size(), room.width() / narrowest));
        int bestPitch = 0;
        int bestColumns = 1;
        int shortest = Integer.MAX_VALUE;
        for (int columns = 1; columns <= mostColumns; columns++) {
            int least = trial.place(room.smallest(), columns, false);
            if (least > room.height()) {
                bestColumns = bestPitch == 0 && least < shortest ? columns : bestColumns;
                shortest = Math.min(shortest, least);
                continue;
            }
            int pitch = room.smallest();
            for (int step = 32; step > 0; step /= 2) {
                pitch += pitch + step <= largest && trial.place(pitch + step, columns, false) <= room.height()
                        ? step
                        : 0;
            }
            if (pitch >= bestPitch * WORTH_A_COLUMN) {
                bestPitch = pitch;
                bestColumns = columns;
            }
        }
        return new MapGeometry(content, room, Math.max(bestPitch, room.smallest()), bestColumns);
    }

    /** Gives up the headings, and then the size of the cells, to bring every card into sight. */
    static MapGeometry packed(MapContent content, Room room) {
        MapGeometry trial = new MapGeometry(content, room, DENSEST, PACKED);
        int pitch = DENSEST;
        while (pitch < LARGEST && trial.pack(pitch + 1, false) <= room.height()) {
            pitch++;
        }
        return new MapGeometry(content, room, pitch, PACKED);
    }

    /** The side of a cell. The very smallest touch one another. */
    int size() {
        return pitch == DENSEST ? pitch : pitch - Math.max(1, pitch / 6);
    }

    /** The cell at a point, or -1. */
    int at(double x, double y) {
        return IntStream.range(0, xs.length)
                .filter(i -> x >= xs[i] && x < xs[i] + pitch && y >= ys[i] && y < ys[i] + pitch)
                .findFirst()
                .orElse(-1);
    }

    /** The nearest admitted cell in a direction, or the same one at the edge. */
    public int next(int from, int dx, int dy, IntPredicate admitted) {
        int best = from;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < xs.length; i++) {
            long ahead = (long) (xs[i] - xs[from]) * dx + (long) (ys[i] - ys[from]) * dy;
            long aside = Math.abs(dx == 0 ? xs[i] - xs[from] : ys[i] - ys[from]);
            // Up and down reach the very next row, however short. Left and right keep to their own.
            long distance = dx == 0 ? ahead * 10_000 + aside : aside * 10_000 + ahead;
            if (ahead > 0 && distance < nearest && (dx == 0 || aside < 4L * pitch) && admitted.test(i)) {
                nearest = distance;
                best = i;
            }
        }
        return best;
    }

    private int place(int step, int columns, boolean keep) {
        int between = (int) (room.line() * 0.7);
        int width = (int) ((room.width() + between) / columns - between);
        Pen pen = new Pen(step, Math.max(2, step / 3), width, keep);
        int top = 0;
        int bottom = 0;
        for (int s = 0; s < sections.size(); s++) {
            top = s % columns == 0 && s > 0 ? bottom + Math.min(step, between) / 2 : top;
            int left = s % columns * (width + between);
            if (keep) {
                headings[s] = new Rectangle2D(left, top, Math.max(0, width), room.line());
            }
            pen.moveTo(left, top + (int) room.line());
            pen.lay(sections.get(s));
            bottom = Math.max(bottom, pen.lowest);
        }
        return bottom;
    }

    private int pack(int step, boolean keep) {
        Pen pen = new Pen(step, Math.max(1, step / 3), (int) room.width(), keep);
        for (MapContent.Heading section : sections) {
            pen.lay(section);
            pen.x += 2 * step;
        }
        return pen.lowest;
    }

    /** Sets nodes side by side, each two cells high, and breaks the line at its width. */
    private final class Pen {
        private final int step;
        private final int gap;
        private final int width;
        private final boolean keep;
        private int left;
        private int x;
        private int y;
        private int lowest;
        private int cell;

        Pen(int step, int gap, int width, boolean keep) {
            this.step = step;
            this.gap = gap;
            this.width = width;
            this.keep = keep;
        }

        void moveTo(int newLeft, int top) {
            left = newLeft;
            x = 0;
            y = top;
            lowest = top;
        }

        void lay(MapContent.Heading section) {
            for (int count : section.blocks()) {
                int across = Math.max(1, Math.min(count <= 2 ? count : (count + 1) / 2, width / step));
                if (x > 0 && x + across * step > width) {
                    x = 0;
                    y = lowest + gap;
                }
                for (int i = 0; keep && i < count; i++) {
                    xs[cell] = left + x + i % across * step;
                    ys[cell++] = y + i / across * step;
                }
                lowest = Math.max(lowest, y + (count + across - 1) / across * step);
                x += across * step + gap;
            }
        }
    }
}
