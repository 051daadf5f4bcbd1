package dev.pcmconsole.app.kit.map;

/** The shapes of a map's cells. They differ even at the smallest size, so that no state depends on colour. */
enum CellShape {
    SOLID,
    CORNER_CUT,
    DOT,
    HOLLOW,
    CROSS,
    HATCHED,
    FRAMED_SQUARE,
    FAINT,
    DASH,
    HALF,
    HALF_WITH_SLIT,
    TWO_BARS;

    /** The ink of the faint ground that some shapes stand on. */
    private static final double GROUND = 0.22;

    /** How much ink a point has, from 0 to 1. It is given from the cell's centre, in a cell that is {@code size} wide. */
    double ink(double x, double y, double size) {
        double half = size / 2;
        double radius = size / 5;
        double edge = Math.hypot(Math.max(0, Math.abs(x) - half + radius), Math.max(0, Math.abs(y) - half + radius));
        if (edge > radius) {
            return 0;
        }
        double reach = Math.max(Math.abs(x), Math.abs(y));
        double stroke = Math.max(1, size / 7);
        return switch (this) {
            case SOLID -> 1;
            case CORNER_CUT -> x - y > half ? 0 : 1;
            case DOT -> Math.hypot(x, y) < Math.max(0.8, size / 9) ? 1 : GROUND;
            case HOLLOW -> reach > half - stroke ? 1 : 0;
            case CROSS -> reach < half * 0.62 && Math.abs(Math.abs(x) - Math.abs(y)) < stroke * 0.65 ? 0 : 1;
            case HATCHED -> (x - y + 2 * size) % Math.max(3, size / 3) < stroke ? 1 : 0;
            case FRAMED_SQUARE -> reach < half * 0.55 ? 1 : 2 * GROUND;
            case FAINT -> GROUND;
            case DASH -> Math.abs(y) < stroke * 0.6 && Math.abs(x) < half * 0.62 ? 1 : GROUND;
            case HALF -> y > 0 ? 1 : GROUND;
            case HALF_WITH_SLIT -> y > 0 && Math.abs(x) > stroke * 0.6 ? 1 : GROUND;
            case TWO_BARS -> reach < half * 0.62 && Math.abs(x) > stroke * 0.6 ? 1 : GROUND;
        };
    }
}
