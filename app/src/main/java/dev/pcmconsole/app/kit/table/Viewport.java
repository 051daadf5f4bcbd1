package dev.pcmconsole.app.kit.table;

import java.util.Optional;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/** A table's scroll position in rows, which may be fractional. */
final class Viewport {
    private final TableView<?> table;

    Viewport(TableView<?> table) {
        this.table = table;
    }

    double top() {
        return flow().map(flow -> {
                    IndexedCell<?> first = flow.getFirstVisibleCell();
                    return first == null ? 0 : first.getIndex() - first.getLayoutY() / table.getFixedCellSize();
                })
                .orElse(0.0);
    }

    /** How many whole rows fit, with room left for a horizontal scroll bar. */
    int page() {
        return flow().map(flow -> (int) Math.max(1, (flow.getHeight() - 12) / table.getFixedCellSize()))
                .orElse(1);
    }

    boolean shows(int index, double top) {
        return index >= top && index < top + page();
    }

    void scrollTo(double row) {
        double top = Math.max(0, row);
        table.layout();
        flow().ifPresent(flow -> {
            flow.scrollToTop((int) top);
            flow.layout();
            flow.scrollPixels((top - top()) * table.getFixedCellSize());
        });
    }

    /** Scrolls as little as it takes. */
    void reveal(int index) {
        table.applyCss();
        table.layout();
        double top = top();
        if (!shows(index, top)) {
            scrollTo(index < top ? index : index - page() + 1);
        }
    }

    private Optional<VirtualFlow<?>> flow() {
        return table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? Optional.of(flow) : Optional.empty();
    }
}
