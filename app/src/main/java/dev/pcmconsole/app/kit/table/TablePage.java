package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.PageButton;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.RowKeys;
import dev.pcmconsole.app.kit.action.RowMenu;
import dev.pcmconsole.app.kit.chart.ChartStrip;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailPane;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.notes.ShiftNotes;
import dev.pcmconsole.app.kit.ui.Caveats;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A whole table view: toolbar, caveats, table, detail pane and charts. */
public final class TablePage<R extends Row> implements View {
    private static final KeyCombination COPY = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);
    private static final int AGE_SECONDS = 3;

    private record Described(Row row, ScopedFleet fleet, Detail detail, List<Offered> actions) {}

    private final TableSpec<R> spec;
    private final ViewContext context;
    private final TableModel<R> model;
    private final RowTable<R> table;
    private final TableToolbar<R> toolbar;
    private final DetailPane detail;
    private final ShiftNotes notes;
    private final ChartStrip charts;
    private final LatestJob<Optional<Described>> details;
    private final Caveats caveats = new Caveats();
    private final VBox root = Styled.as(new VBox(), "page");
    private final List<RowAction<R>> actions;
    private final List<PageAction> pageActions;
    private final LatestJob<List<Offered>> pageOffers;
    private List<Offered> offeredByPage = List.of();

    private boolean touched;

    public TablePage(TableSpec<R> spec, ViewContext context) {
        this.spec = spec;
        this.context = context;
        notes = new ShiftNotes(context);
        actions = Stream.concat(
                        Stream.concat(
                                        spec.actions(context).stream(),
                                        notes.<R>buttons(spec.schema().fleetKind()).stream())
                                .map(action -> action.onlyInPresent(context.backend())),
                        spec.readingActions(context).stream())
                .toList();
        pageActions = spec.pageActions(context).stream()
                .map(action -> action.onlyInPresent(context.backend()))
                .toList();
        model = new TableModel<>(spec.schema().name(), spec, context);
        table = new RowTable<>(model, context);
        TableExports<R> exports = new TableExports<>(model, context);
        toolbar = new TableToolbar<>(model, table, exports, context.texts());
        PageButton pageButton = new PageButton(spec.pageActionsLabel(context.texts()));
        pageOffers = new LatestJob<>(context.background(), offered -> {
            offeredByPage = offered;
            pageButton.show(offered);
        });
        spec.tools(context).forEach((label, start) -> {
            Button tool = Styled.rigid(Styled.button(label, start));
            model.rows.addListener((property, old, rows) ->
                    tool.setDisable(context.backend().moment().isPresent()));
            toolbar.getChildren().add(tool);
        });
        toolbar.getChildren().add(pageButton);
        List<DetailTab> tabs = new ArrayList<>(spec.detailTabs(context));
        Optional.ofNullable(spec.schema().fleetKind()).ifPresent(kind -> tabs.addAll(CommonTabs.of(kind, context)));
        detail = new DetailPane(spec.title(context.texts()), tabs, context, () -> model.selection.set(Selection.NONE));
        details = new LatestJob<>(context.background(), this::showDetail);
        charts = new ChartStrip(spec.charts(), context);
        layOut();

        Runnable copy = () -> exports.copy(table.columnLayout().wanted());
        new RowMenu(details::afterwards, () -> menuItems(copy), this::rowKeys).attachTo(table);
        table.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (COPY.match(key)) {
                copy.run();
            } else if (key.getCode() == KeyCode.ESCAPE) {
                model.selection.set(Selection.NONE);
            }
        });
        // The detail pane shows ages, which must move on even if the next fleet is half a minute away.
        context.seconds().addListener((property, old, second) -> {
            Rows<R> rows = model.rows.get();
            Selection selection = model.selection.get();
            if (second.longValue() % AGE_SECONDS == 0
                    && rows != null
                    && root.getScene() != null
                    && detail.isVisible()) {
                details.submit(() -> describe(rows, selection));
            }
        });
        model.rows.addListener((property, old, rows) -> onRows(rows));
        model.filterError.addListener((property, old, error) -> showCaveats());
        model.selection.addListener((property, old, now) -> {
            touched = true;
            follow();
        });
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet fleet) {
        model.show(fleet);
    }

    @Override
    public void open(Link link) {
        open(link.key(), link.filter());
    }

    @Override
    public void choose(String key) {
        open(key, "");
    }

    private void open(@Nullable String key, String filter) {
        touched = true;
        model.open(key, filter, rows -> {
            int index = rows.indexOf(key);
            if (index >= 0) {
                table.reveal(index);
            }
        });
        table.requestFocus();
    }

    @Override
    public @Nullable Link place() {
        RowKind kind = spec.schema().fleetKind();
        return kind == null ? null : new Link(kind, model.selection.get().lead(), model.filter.get());
    }

    /** For a view that puts tabs of its own before the table's controls. */
    public Pane toolbar() {
        return toolbar;
    }

    /** Puts a part under the table, and tells it of the rows that the filter leaves. */
    public void addBelow(Region part, Consumer<Rows<R>> shown) {
        root.getChildren().add(part);
        model.rows.addListener((property, old, rows) -> shown.accept(rows));
    }

    /** For rows that have changed apart from the fleet. */
    public void refresh() {
        model.recompute();
    }

    @Override
    public void focusFilter() {
        toolbar.focusFilter();
    }

    @Override
    public List<Offered> offered() {
        return Stream.of(offeredByPage.stream(), detail.offered().stream(), toolbar.offered())
                .flatMap(part -> part)
                .toList();
    }

    @Override
    public List<RowKey> rowKeys() {
        return RowKeys.of(detail, actions, details, context);
    }

    /** Puts a part under the toolbar. */
    public void addAbove(Region part) {
        root.getChildren().add(root.getChildren().indexOf(caveats), part);
    }

    private void layOut() {

        charts.prefHeightProperty()
                .bind(root.heightProperty().multiply(spec.charts().size() > 2 ? 0.3 : 0.38));
        charts.setMinHeight(Region.USE_PREF_SIZE);
        toolbar.setMinHeight(Region.USE_PREF_SIZE);
        StackPane panel = Styled.grow(Styled.as(new StackPane(table), "panel", "table-panel"));
        spec.map().ifPresent(map -> new TableMap<>(map, model, table, panel, toolbar));
        // Many charts need the whole width. With few, the detail pane has the greater need of the height.
        boolean wide = spec.charts().size() > 2;
        VBox left = Styled.grow(Styled.as(wide ? new VBox(panel) : new VBox(panel, charts), "gapped"));
        root.getChildren()
                .addAll(toolbar, caveats, Styled.grow(Styled.as(new HBox(left, Styled.rigid(detail)), "gapped")));
        if (wide) {
            root.getChildren().add(charts);
        }
        detail.dock().ifPresent(dock -> {
            dock.prefHeightProperty().bind(root.heightProperty().multiply(0.48));
            dock.setMinHeight(Region.USE_PREF_SIZE);
            dock.visibleProperty().addListener((property, old, now) -> {
                follow();
                if (now) {
                    context.background().onFx(this::keepLeadInSight);
                }
            });
            root.getChildren().add(dock);
        });
        Stream.of(detail, charts, caveats).forEach(part -> Styled.show(part, false));
    }

    /** The logs take room from the table, which may have held the chosen row there. */
    private void keepLeadInSight() {
        root.applyCss();
        root.layout();
        int index = model.rows.get().indexOf(model.selection.get().lead());
        if (index >= 0) {
            table.reveal(index);
        }
    }

    private List<MenuItem> menuItems(Runnable copy) {
        List<MenuItem> items = new ArrayList<>();
        items.add(Styled.menuItem(context.texts().get("table.copy"), copy));
        detail.offered().forEach(action -> items.add(action.asMenuItem()));
        toolbar.groupSelector().ifPresent(items::add);
        return items;
    }

    private void onRows(Rows<R> rows) {
        showCaveats();
        pageOffers.submit(() -> PageAction.offered(pageActions, rows.fleet().whole(), context.texts()));
        // Select the first row only once, and only after all sources have loaded, since a later one could put another
        // row first.
        if (!touched
                && !rows.list().isEmpty()
                && !spec.stillReading()
                && !new Coverage(spec.schema().sourcesIn(rows.fleet().whole())).loading()) {
            model.selection.set(Selection.of(rows.lines().get(0).key()));
        } else {
            follow();
        }
    }

    private void showCaveats() {
        Rows<R> rows = model.rows.get();
        caveats.show(model.filterError.get(), rows == null ? List.of() : rows.caveats());
    }

    /** Brings the detail pane and the charts up to the selection. With none, the charts show all rows. */
    private void follow() {
        Rows<R> rows = model.rows.get();
        if (rows == null) {
            return;
        }
        Selection selection = model.selection.get();
        Fleet fleet = rows.fleet().scoped();
        details.submit(() -> describe(rows, selection));
        boolean docked = detail.dock().filter(Region::isVisible).isPresent();
        int index = rows.indexOf(selection.lead());
        R lead = index < 0 ? null : rows.list().get(index);
        Styled.show(charts, !docked && spec.isCharted(lead, fleet));
        if (charts.isVisible()) {
            charts.show(fleet, lead == null ? null : spec.chartFocus(lead).orElse(null), () -> {
                List<R> chosen = rows.chosen(selection);
                return spec.chartGroups(chosen.isEmpty() ? rows.list() : chosen, fleet);
            });
        }
    }

    private Optional<Described> describe(Rows<R> rows, Selection selection) {
        int index = rows.indexOf(selection.lead());
        if (index < 0) {
            return Optional.empty();
        }
        R row = rows.list().get(index);
        DetailBuilder builder = new DetailBuilder(context.texts());
        spec.describe(row, rows.fleet().whole(), builder);
        notes.describe(spec.schema().fleetKind(), row, builder);
        return Optional.of(new Described(
                row,
                rows.fleet(),
                builder.build(row, rows.fleet()),
                RowAction.offered(actions, rows.chosen(selection), context.texts())));
    }

    private void showDetail(Optional<Described> described) {
        described.ifPresent(shown -> detail.show(shown.row(), shown.fleet(), shown.detail(), shown.actions()));
        Styled.show(detail, described.isPresent());
    }
}
