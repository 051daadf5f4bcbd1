package dev.pcmconsole.app.kit.map;

/** How a cell is drawn: a shape, and the style class that gives its colour. No map has two styles of one shape. */
public enum CellStyle {
    /** A measured card, which is shaded from the low end of the scale up to this colour. */
    VALUE(CellShape.SOLID, "cell-high"),
    FREE(CellShape.DOT, "cell-free"),
    IDLE(CellShape.HOLLOW, "cell-warning"),
    ALLOCATED(CellShape.FRAMED_SQUARE, "cell-allocated"),
    UNALLOCATED(CellShape.FAINT, "cell-free"),
    NODE_IDLE(CellShape.DOT, "cell-good"),
    NODE_MIXED(CellShape.HALF, "cell-running"),
    NODE_FULL(CellShape.SOLID, "cell-running"),
    NODE_DRAINING(CellShape.HALF_WITH_SLIT, "cell-warning"),
    NODE_DRAINED(CellShape.TWO_BARS, "cell-warning"),
    UNAVAILABLE(CellShape.DASH, "cell-warning"),
    /** A hot card, or a node that is up but has a hot or faulty one. */
    ALARM(CellShape.CORNER_CUT, "cell-critical"),
    /** A faulty card, or a node that is down. */
    FAULT(CellShape.CROSS, "cell-critical"),
    NO_DATA(CellShape.HATCHED, "cell-free");

    final CellShape shape;
    final String styleClass;

    CellStyle(CellShape shape, String styleClass) {
        this.shape = shape;
        this.styleClass = styleClass;
    }

    boolean critical() {
        return this == ALARM || this == FAULT;
    }
}
