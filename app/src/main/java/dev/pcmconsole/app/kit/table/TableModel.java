package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.FilterException;
import dev.pcmconsole.services.state.TableState;
import dev.pcmconsole.services.state.TableStateBuilder;
import dev.pcmconsole.services.state.WindowState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The state of one table. It filters and sorts in the background, and knows no node. */
public final class TableModel<R extends Row> {
    /** The chosen column and its direction. */
    public record Sort(String column, boolean descending) {}

    final StringProperty filter = new SimpleStringProperty("");
    final StringProperty filterError = new SimpleStringProperty("");
    final ObjectProperty<Sort> sort = new SimpleObjectProperty<>();
    final ObjectProperty<Enum<?>> tab = new SimpleObjectProperty<>();
    final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    final ObjectProperty<Rows<R>> rows = new SimpleObjectProperty<>();

    private final String id;

    /** The demo's filters name things that no real site has, so they are remembered apart. Its columns are not. */
    private final String filtersId;

    private final TableSpec<R> spec;
    private final List<Column<R>> columns;
    private final ViewContext context;
    private final LatestJob<Rows<R>> latest;

    private Filter<R> matches = new Filter<>(List.of());
    private @Nullable ScopedFleet fleet;
    private int question;
    // Only the background job uses these, and one of those runs at a time.
    private volatile Map<Enum<?>, Integer> counts = Map.of();
    private volatile ColumnSurvey survey = ColumnSurvey.NONE;
    private volatile Scope surveyed = Scope.ALL;
    private volatile Ordering<R> ordering = Ordering.empty();

    private Consumer<Rows<R>> onNextRows = shown -> {};

    /** {@code id} names the table in the remembered state. */
    public TableModel(String id, TableSpec<R> spec, ViewContext context) {
        this.id = id;
        filtersId = context.backend().demo() ? "demo/" + id : id;
        this.spec = spec;
        this.context = context;
        columns = spec.columns();
        latest = new LatestJob<>(context.background(), this::receive);
        TableState saved = saved();
        String savedSort = saved.sort();
        if (savedSort != null && column(savedSort).isPresent()) {
            sort.set(new Sort(savedSort, saved.descending()));
        }
        filter.addListener((property, old, text) -> parseFilter(text));
        filter.set(saved.filter());
        tab.addListener((property, old, now) -> ask());
        sort.addListener((property, old, now) -> {
            remember(
                    state -> state.sort(now == null ? null : now.column()).descending(now != null && now.descending()));
            ask();
        });
    }

    public void show(ScopedFleet next) {
        if (fleet != null && !fleet.scope().equals(next.scope())) {
            question++;
        }
        fleet = next;
        recompute();
    }

    public ReadOnlyObjectProperty<Selection> selectionProperty() {
        return selection;
    }

    public void choose(String key) {
        selection.set(Selection.of(key));
    }

    TableSpec<R> spec() {
        return spec;
    }

    List<Column<R>> columns() {
        return columns;
    }

    TableState saved() {
        WindowState state = context.preferences().get();
        return withFilters(state.table(id), state.table(filtersId));
    }

    void remember(UnaryOperator<TableStateBuilder> edit) {
        TableState next = edit.apply(TableStateBuilder.builder(saved())).build();
        Preferences preferences = context.preferences();
        preferences.changeTable(id, old -> TableStateBuilder.builder(withFilters(next, old.build())));
        preferences.changeTable(filtersId, old -> TableStateBuilder.builder(withFilters(old.build(), next)));
    }

    private static TableState withFilters(TableState layout, TableState filters) {
        return TableStateBuilder.builder(layout)
                .filter(filters.filter())
                .savedFilters(filters.savedFilters())
                .build();
    }

    /** Applies a link's filter and selection. {@code then} gets the first rows that reflect both. */
    void open(@Nullable String key, String query, Consumer<Rows<R>> then) {
        tab.set(null);
        filter.set(query);
        selection.set(key == null ? Selection.NONE : Selection.of(key));
        onNextRows = then;
        recompute();
    }

    private void receive(Rows<R> next) {
        rows.set(next);
        if (!latest.superseded()) {
            Consumer<Rows<R>> waiting = onNextRows;
            onNextRows = shown -> {};
            waiting.accept(next);
        }
    }

    /** While the text cannot be understood, the last filter that could stays in force. */
    private void parseFilter(String text) {
        try {
            matches = Filter.parse(text, spec.schema(), context.backend().clock());
            filterError.set("");
            remember(state -> state.filter(text));
            ask();
        } catch (FilterException e) {
            filterError.set(context.texts().get(e.reason()));
        }
    }

    private void ask() {
        question++;
        recompute();
    }

    /** Also for rows that have changed apart from the fleet. */
    public void recompute() {
        ScopedFleet current = fleet;
        if (current == null) {
            return;
        }
        Sort chosen = sort.get();
        Comparator<R> order = chosen == null
                ? spec.defaultOrder()
                : column(chosen.column())
                        .orElseThrow()
                        .order()
                        .apply(chosen.descending())
                        .thenComparing(spec.defaultOrder());
        Enum<?> chosenTab = tab.get();
        Filter<R> test = matches;
        int asked = question;
        latest.submit(() -> compute(current, asked, chosenTab, test, chosen, order));
    }

    private Rows<R> compute(
            ScopedFleet current,
            int asked,
            @Nullable Enum<?> chosenTab,
            Filter<R> test,
            @Nullable Sort chosen,
            Comparator<R> order) {
        List<R> all = spec.rows(current);
        Ordering<R> sorted = ordering.next(all, chosen, order);
        Field.Choice<R, ?> tabs = spec.tabs().orElse(null);
        if (!sorted.equals(ordering)) {
            ordering = sorted;
            counts = tabs == null ? Map.of() : count(all, tabs);
            survey = (current.scope().equals(surveyed) ? survey : ColumnSurvey.NONE).next(columns, all);
            surveyed = current.scope();
        }
        Ordering.Kept<R> kept = sorted.keep(
                tabs == null || chosenTab == null
                        ? test
                        : test.after(row -> chosenTab.equals(tabs.value().apply(row))));
        return new Rows<>(
                current,
                asked,
                kept.rows(),
                kept.positions(),
                chosenTab == null ? all.size() : counts.getOrDefault(chosenTab, 0),
                counts,
                TableWords.caveats(spec, current.scoped(), context.texts()),
                survey);
    }

    private static <R> Map<Enum<?>, Integer> count(List<R> rows, Field.Choice<R, ?> tabs) {
        Enum<?>[] values = tabs.type().getEnumConstants();
        int[] counts = new int[values.length];
        rows.forEach(row -> counts[tabs.value().apply(row).ordinal()]++);
        return Stream.of(values).collect(Collectors.toMap(value -> value, value -> counts[value.ordinal()]));
    }

    private Optional<Column<R>> column(String columnId) {
        return columns.stream().filter(column -> column.id().equals(columnId)).findFirst();
    }
}
