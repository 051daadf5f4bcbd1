package dev.pcmconsole.app.kit.map;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;

/** Where each cell and heading lies: the largest cells that fit, in as many columns of participants as that takes. */
final class MapGeometry {

    private static final int LARGEST = 44;
    private static final int DENSEST = 2;
    private static final double NARROWEST_COLUMN = 9;

    /** A further column must make the cells this much larger, since it cuts the headings short. */
    private static final double WORTH_A_COLUMN = 1.2;

    private static final int ROOMY_CARDS = 8;

    /** In place of a number of columns: the participants follow one another like words, without headings. */
    private static final int PACKED = 0;

    /** Names are given up before the cells become smaller than this. */
    private static final int SMALLEST_NAMED = 12;

    /** Each name is a node of the scene, so their number is bounded. */
    private static final int MOST_NAMED = 400;

    private static final int MOST_LETTERS = 28;
    private static final int NOTE_LETTERS = 17;

    /** The width of a letter and the height of a line in a caption, as shares of a heading's height. */
    private static final double LETTER = 0.36;

    private static final double CAPTION_LINE = 0.8;

    /** {@code line} is the height of a heading, and {@code smallest} the least distance from cell to cell. */
    record Room(double width, double height, double line, int smallest) {}

    final int pitch;
    final int[] xs;
    final int[] ys;
    final Rectangle2D[] headings;
    final int height;

    /** Where each block's name stands, with its note under it if {@code captionLines} is 2. Empty if that is 0. */
    final List<Rectangle2D> captions = new ArrayList<>();

    final int captionLines;

    private final int[][] sections;
    private final Room room;
    private final int captionWidth;
    private final int captionHeight;

    /** Where every block is one cell, its name stands beside it and not above. */
    private final boolean beside;

    private MapGeometry(MapContent content, Room room, int pitch, int columns, int captionLines) {
        this.sections = content.sizes;
        this.room = room;
        this.pitch = pitch;
        this.captionLines = captionLines;
        int letters = Math.max(Math.min(content.longestName, MOST_LETTERS) + 1, captionLines > 1 ? NOTE_LETTERS : 0);
        captionWidth = captionLines == 0 ? 0 : (int) (letters * LETTER * room.line());
        captionHeight = captionLines * (int) (CAPTION_LINE * room.line());
        beside = content.blocks.size() == content.cells.size();
        xs = new int[content.cells.size()];
        ys = new int[xs.length];
        headings = new Rectangle2D[columns == PACKED ? 0 : sections.length];
        height = columns == PACKED ? pack(pitch, true) : place(pitch, columns, true);
    }

    /** Where even the smallest cells do not fit, it is as short as it can be, and higher than the room. */
    static MapGeometry fit(MapContent content, Room room) {
        boolean named = content.longestName > 0 && content.blocks.size() <= MOST_NAMED;
        for (int lines = named ? 2 : 0; lines > 0; lines--) {
            MapGeometry laid = fit(content, room, lines);
            // A note is worth less than a name, so it needs more room to spare.
            if (laid.height <= room.height() && laid.pitch >= SMALLEST_NAMED * lines) {
                return laid;
            }
        }
        return fit(content, room, 0);
    }

    private static MapGeometry fit(MapContent content, Room room, int captionLines) {
        MapGeometry trial = new MapGeometry(content, room, room.smallest(), 1, captionLines);
        int largest = (int) (LARGEST * room.line() / 20);
        double narrowest = NARROWEST_COLUMN * room.line() * room.smallest() / ROOMY_CARDS;
        int mostColumns = (int) Math.max(1, Math.min(content.sections.size(), room.width() / narrowest));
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
        return new MapGeometry(content, room, Math.max(bestPitch, room.smallest()), bestColumns, captionLines);
    }

    /** Gives up the headings, and then the size of the cells, to bring every card into sight. */
    static MapGeometry packed(MapContent content, Room room) {
        MapGeometry trial = new MapGeometry(content, room, DENSEST, PACKED, 0);
        int pitch = DENSEST;
        while (pitch < LARGEST && trial.pack(pitch + 1, false) <= room.height()) {
            pitch++;
        }
        return new MapGeometry(content, room, pitch, PACKED, 0);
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

    /** The nearest cell in a direction, or the same one at the edge. */
    int next(int from, int dx, int dy) {
        int best = from;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < xs.length; i++) {
            long ahead = (long) (xs[i] - xs[from]) * dx + (long) (ys[i] - ys[from]) * dy;
            long aside = Math.abs(dx == 0 ? xs[i] - xs[from] : ys[i] - ys[from]);
            // Up and down reach the very next row, however short. Left and right keep to their own.
            long distance = dx == 0 ? ahead * 10_000 + aside : aside * 10_000 + ahead;
            if (ahead > 0 && distance < nearest && (dx == 0 || aside < 4L * pitch)) {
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
        for (int s = 0; s < sections.length; s++) {
            top = s % columns == 0 && s > 0 ? bottom + Math.min(step, between) / 2 : top;
            int left = s % columns * (width + between);
            if (keep) {
                headings[s] = new Rectangle2D(left, top, Math.max(0, width), room.line());
            }
            pen.moveTo(left, top + (int) room.line());
            pen.lay(sections[s]);
            bottom = Math.max(bottom, pen.lowest);
        }
        return bottom;
    }

    private int pack(int step, boolean keep) {
        Pen pen = new Pen(step, Math.max(1, step / 3), (int) room.width(), keep);
        for (int[] section : sections) {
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

        void lay(int[] blocks) {
            for (int count : blocks) {
                int across = Math.max(1, Math.min(count <= 2 ? count : (count + 1) / 2, width / step));
                int wide = beside ? step + captionWidth : Math.max(across * step, captionWidth);
                if (x > 0 && x + wide > width) {
                    x = 0;
                    y = lowest + gap;
                }
                int top = y
                        + (beside
                                ? Math.max(0, captionHeight - step) / 2
                                : captionHeight + Math.min(captionLines, 1) * CellMap.MARGIN);
                for (int i = 0; keep && i < count; i++) {
                    xs[cell] = left + x + i % across * step;
                    ys[cell++] = top + i / across * step;
                }
                if (keep && captionLines > 0) {
                    int indent = beside ? step + 2 : 0;
                    int drop = beside ? Math.max(0, size() - captionHeight) / 2 : 0;
                    captions.add(new Rectangle2D(
                            left + x + indent,
                            y + drop,
                            Math.max(0, Math.min(wide, width - x) - indent),
                            captionHeight));
                }
                lowest = Math.max(lowest, Math.max(y + captionHeight, top + (count + across - 1) / across * step));
                x += wide + gap;
            }
        }
    }
}
