package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.OpenGroups;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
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
    final ObjectProperty<Grouping<R>> grouping = new SimpleObjectProperty<>();
    final ObjectProperty<Enum<?>> tab = new SimpleObjectProperty<>();
    final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    final ObjectProperty<Rows<R>> rows = new SimpleObjectProperty<>();

    private final String id;

    /** The demo's filters name things that no real site has, so they are remembered apart. Its columns are not. */
    private final String filtersId;

    private final TableSpec<R> spec;
    private final List<Column<R>> columns;
    private final Map<String, Column<R>> columnById;
    private final List<Grouping<R>> groupings;
    private final ViewContext context;
    private final RowFinder<R> finder;
    private final LatestJob<Rows<R>> latest;

    private Filter<R> matches = new Filter<>(List.of());
    private @Nullable ScopedFleet fleet;
    private int question;
    private OpenGroups openGroups = OpenGroups.NONE;
    private Consumer<Rows<R>> onNextRows = shown -> {};

    /** {@code id} names the table in the remembered state. */
    public TableModel(String id, TableSpec<R> spec, ViewContext context) {
        this.id = id;
        filtersId = context.backend().demo() ? "demo/" + id : id;
        this.spec = spec;
        this.context = context;
        columns = spec.columns();
        columnById = columns.stream().collect(Collectors.toMap(Column::id, column -> column));
        groupings = spec.groupings(context.texts());
        finder = new RowFinder<>(spec, columns, context.texts());
        latest = new LatestJob<>(context.background(), this::receive);
        TableState saved = saved();
        String savedSort = saved.sort();
        if (savedSort != null && column(savedSort).isPresent()) {
            sort.set(new Sort(savedSort, saved.descending()));
        }
        groupings.stream().filter(way -> way.id().equals(saved.group())).forEach(grouping::set);
        grouping.addListener((property, old, now) -> {
            remember(state -> state.group(now == null ? "" : now.id()));
            openGroups = OpenGroups.NONE;
            selection.set(Selection.NONE);
            ask();
        });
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

    public void choose(@Nullable String key) {
        selection.set(key == null ? Selection.NONE : Selection.of(key));
    }

    TableSpec<R> spec() {
        return spec;
    }

    ViewContext context() {
        return context;
    }

    List<Column<R>> columns() {
        return columns;
    }

    List<Grouping<R>> groupings() {
        return groupings;
    }

    void openGroups(OpenGroups next) {
        openGroups = next;
        recompute();
    }

    void toggle(Group group) {
        openGroups(openGroups.with(group.key(), !group.open()));
    }

    /** Opens the group, and chooses its rows once they are on screen. Rows that join it later are not chosen. */
    void selectRowsOf(Group group) {
        Selection before = selection.get();
        onNextRows = shown -> {
            int first = shown.lineOf(group.key()) + 1;
            Group now = shown.groupOf(group.key());
            if (now != null && now.open() && selection.get().equals(before)) {
                String lead = shown.lines().get(first).key();
                selection.set(new Selection(shown.keysBetween(first, first + now.size()), lead, lead));
            }
        };
        openGroups(openGroups.with(group.key(), true));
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
        choose(key);
        onNextRows = shown -> {
            Group group = shown.groupOf(key);
            if (group == null || shown.lineOf(key) >= 0) {
                then.accept(shown);
            } else {
                onNextRows = then;
                toggle(group);
            }
        };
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
        RowFinder.Request<R> request = new RowFinder.Request<>(
                current, question, tab.get(), matches, chosen, order, grouping.get(), openGroups);
        latest.submit(() -> finder.find(request));
    }

    Optional<Column<R>> column(String columnId) {
        return Optional.ofNullable(columnById.get(columnId));
    }
}
