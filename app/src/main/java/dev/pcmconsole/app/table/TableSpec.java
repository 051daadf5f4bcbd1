package dev.pcmconsole.app.table;

import dev.pcmconsole.app.chart.GpuCharts;
import dev.pcmconsole.app.detail.DetailBuilder;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What makes a table view of one kind of row: its columns and its detail pane. Any method may run off the FX thread. */
public interface TableSpec<R extends Row> {
    Schema<R> schema();

    List<Column<R>> columns();

    /** The order until the operator chooses a column. */
    Comparator<R> defaultOrder();

    void describe(R row, Fleet fleet, DetailBuilder detail);

    String filterHint();

    /** Which connections would fill the view, for when there is none. */
    String sourceHint();

    /** The field whose values become tabs. */
    default Optional<Field.Choice<R, ?>> tabs() {
        return Optional.empty();
    }

    /** The charts under the table. */
    default List<GpuMetric> charts() {
        return List.of();
    }

    /** The cards that a row stands for in those charts. */
    default List<GpuCharts.Group> chartGroups(List<R> rows, Fleet fleet) {
        return List.of();
    }

    /** What the table leaves out, beside what failing sources do. */
    default List<Message> caveats(Fleet fleet) {
        return List.of();
    }
}
