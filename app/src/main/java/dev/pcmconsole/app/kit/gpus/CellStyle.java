package dev.pcmconsole.app.kit.gpus;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuState;

/** How a cell of the map is drawn. Each state has its own shape, so that none depends on colour. */
enum CellStyle {
    /** Solid, in the colour of its value. */
    VALUE,
    /** Solid, with a corner cut off. */
    HOT,
    /** Faint, with a dot. */
    FREE,
    /** Hollow. */
    IDLE,
    /** Solid, with a cross cut out. */
    FAULT,
    /** Hatched. */
    NO_DATA;

    static CellStyle of(Gpu card, boolean marksHot, boolean hasValue) {
        GpuState state = card.state();
        if (state == GpuState.FAULT) {
            return FAULT;
        }
        if (marksHot && card.hot()) {
            return HOT;
        }
        return switch (state) {
            case IDLE -> IDLE;
            case FREE -> FREE;
            default -> hasValue ? VALUE : NO_DATA;
        };
    }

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
            case VALUE -> 1;
            case HOT -> x - y > half ? 0 : 1;
            case FREE -> Math.hypot(x, y) < Math.max(0.8, size / 9) ? 1 : 0.22;
            case IDLE -> reach > half - stroke ? 1 : 0;
            case FAULT -> reach < half * 0.62 && Math.abs(Math.abs(x) - Math.abs(y)) < stroke * 0.65 ? 0 : 1;
            case NO_DATA -> (x - y + 2 * size) % Math.max(3, size / 3) < stroke ? 1 : 0;
        };
    }
}
