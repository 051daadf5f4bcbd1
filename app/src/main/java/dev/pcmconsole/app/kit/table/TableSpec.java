package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.chart.ChartFocus;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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

    /** A table of rows that are not in the fleet gives its own, with no I/O. */
    default List<R> rows(ScopedFleet fleet) {
        return schema().rows().apply(fleet.scoped());
    }

    /** For a screen reader. */
    default String title(Texts texts) {
        RowKind kind = schema().fleetKind();
        return kind == null ? texts.get(schema().name() + ".title") : texts.word(kind);
    }

    /** What to say of an empty table, where the state of its sources is not the reason. */
    default Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.empty();
    }

    /** Whether rows are still arriving apart from the fleet. The first is chosen only afterwards. */
    default boolean stillReading() {
        return false;
    }

    /** Asked once, on the FX thread, as are the page's actions and the tabs. */
    default List<RowAction<R>> actions(ViewContext context) {
        return List.of();
    }

    /** Further buttons that change nothing, and so also work on a past moment. */
    default List<RowAction<R>> readingActions(ViewContext context) {
        return List.of();
    }

    default List<PageAction> pageActions(ViewContext context) {
        return List.of();
    }

    /** By its label, what concerns the whole view and changes nothing. Each has a plain button of its own. */
    default Map<String, Runnable> tools(ViewContext context) {
        return Map.of();
    }

    /** The label of the button that stands for several page actions. */
    default String pageActionsLabel(Texts texts) {
        return texts.get("table.new");
    }

    /** The detail pane's tabs, beside those that every row has. */
    default List<DetailTab> detailTabs(ViewContext context) {
        return List.of();
    }

    /** The field whose values become tabs. */
    default Optional<Field.Choice<R, ?>> tabs() {
        return Optional.empty();
    }

    /** What the table can be grouped by. */
    default List<Grouping<R>> groupings(Texts texts) {
        return Grouping.usual(schema(), texts);
    }

    /** What each group adds up, the most important first. */
    default List<Total<R>> totals(Texts texts) {
        return Total.of(schema(), texts);
    }

    /** The charts under the table. */
    default List<GpuMetric> charts() {
        return List.of();
    }

    /** The cards that a row stands for in those charts. */
    default List<GpuCharts.Group> chartGroups(List<R> rows, Fleet fleet) {
        return List.of();
    }

    /** Whether the charts apply while this row, or none, is chosen. */
    default boolean isCharted(@Nullable R lead, Fleet fleet) {
        return !charts().isEmpty() && !fleet.gpus().isEmpty();
    }

    /** What those charts open on for the chosen row. Asked on the FX thread. */
    default Optional<ChartFocus> chartFocus(R lead) {
        return Optional.empty();
    }

    default Optional<MapSpec<R>> map() {
        return Optional.empty();
    }

    /** What the table leaves out, beside what failing sources do. */
    default List<Message> caveats(Fleet fleet) {
        return List.of();
    }
}
