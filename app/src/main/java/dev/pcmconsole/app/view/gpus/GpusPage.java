package dev.pcmconsole.app.view.gpus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.LongPast;
import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.IdleRanking;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Parent;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The GPUs view: the map, the table, the holders, the idle ones and the workers, of which one is in front. */
public final class GpusPage implements View {
    private enum Tab {
        MAP,
        TABLE,
        HOLDERS,
        IDLE,
        IDLE_TENANTS,
        WORKERS
    }

    private record Page(View view, Pane toolbar) {}

    private record Counts(int idle, int workers) {}

    private final ViewContext context;
    private final Map<Tab, Page> pages = new EnumMap<>(Tab.class);
    private final Map<Tab, ToggleButton> buttons = new EnumMap<>(Tab.class);
    private final HBox tabs = Styled.rigid(Styled.as(new HBox(), "table-toolbar"));
    private final StackPane root = new StackPane();
    private final LongPast idlePast;
    private final LatestJob<Counts> counts;
    private Tab front = Tab.MAP;
    private @Nullable ScopedFleet fleet;
    private @Nullable Link left;
    private Tab leftFrom = Tab.MAP;

    public GpusPage(ViewContext context) {
        this.context = context;
        idlePast = new LongPast(context, this::update);
        counts = new LatestJob<>(context.background(), this::label);
        for (Tab tab : Tab.values()) {
            ToggleButton button = Styled.as(new ToggleButton(), "chip");
            button.setId("gpus-" + Names.of(tab));
            buttons.put(tab, button);
            tabs.getChildren().add(button);
        }
        Toggles.exclusive(
                List.copyOf(buttons.values()),
                () -> bring(Arrays.stream(Tab.values())
                        .filter(tab -> button(tab).isSelected())
                        .findFirst()
                        .orElseThrow()));
        root.setMinSize(0, 0);
        label(new Counts(0, 0));
        bring(Tab.MAP);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet next) {
        fleet = next;
        update();
        counts.submit(() -> new Counts(
                IdleRanking.idleCards(next.scoped()).size(),
                next.scoped().workers().size()));
    }

    /**
     * A link to one card opens the map, and a link to several opens the table. Back returns to the tab that was left.
     */
    @Override
    public void open(Link link) {
        Tab wanted = link.key() == null && !link.filter().isEmpty() ? Tab.TABLE : Tab.MAP;
        button(link.equals(left) ? leftFrom : link.kind() == RowKind.WORKERS ? Tab.WORKERS : wanted)
                .setSelected(true);
        if (front != Tab.HOLDERS && front != Tab.IDLE && front != Tab.IDLE_TENANTS) {
            update();
            page().view().open(link);
        }
    }

    @Override
    public Link place() {
        // No link leads to the tables of holders, so for Back they get a link that equals no other.
        left = requireNonNullElse(page().view().place(), Link.toRow(RowKind.GPUS, front.name()));
        leftFrom = front;
        return left;
    }

    @Override
    public void focusFilter() {
        page().view().focusFilter();
    }

    @Override
    public List<Offered> offered() {
        return page().view().offered();
    }

    @Override
    public List<RowKey> rowKeys() {
        return page().view().rowKeys();
    }

    private void bring(Tab tab) {
        boolean focused = tabs.isFocusWithin();
        if (fleet != null && tab != front) {
            fleet.takeFrom(page().view());
        }
        front = tab;
        Styled.show(button(Tab.IDLE_TENANTS), tab == Tab.IDLE || tab == Tab.IDLE_TENANTS);
        if (!page().toolbar().getChildren().contains(tabs)) {
            page().toolbar().getChildren().add(0, tabs);
        }
        root.getChildren().setAll(page().view().root());
        if (focused) {
            button(tab).requestFocus();
        }
        update();
    }

    private void update() {
        Optional.ofNullable(fleet).ifPresent(page().view()::show);
    }

    private Page page() {
        return pages.computeIfAbsent(front, tab -> switch (tab) {
            case MAP -> {
                MapPage map = new MapPage(context);
                yield new Page(map, map.toolbar());
            }
            case TABLE -> table(new GpusTable(context.presenter()));
            case HOLDERS -> table(new HoldersTable(context.presenter(), HoldersTable::inScope));
            case IDLE, IDLE_TENANTS -> table(new IdleTable(context.presenter(), idlePast, tab == Tab.IDLE_TENANTS));
            case WORKERS -> table(new WorkersTable(context.presenter()));
        });
    }

    private <R extends Row> Page table(TableSpec<R> spec) {
        TablePage<R> table = new TablePage<>(spec, context);
        return new Page(table, table.toolbar());
    }

    private void label(Counts found) {
        Texts texts = context.texts();
        buttons.forEach((tab, button) -> button.setText(
                switch (tab) {
                    case MAP -> texts.get("gpus.tab.map");
                    case TABLE -> texts.get("gpus.tab.table");
                    case HOLDERS -> texts.get("holders.title");
                    case IDLE -> counted(texts.get("idle.title"), found.idle());
                    case IDLE_TENANTS -> texts.get("idle.byTenant");
                    case WORKERS -> counted(texts.get("gpus.workers"), found.workers());
                }));
    }

    private String counted(String label, int count) {
        return count == 0 ? label : context.texts().get("table.tab", label, count);
    }

    private ToggleButton button(Tab tab) {
        return requireNonNull(buttons.get(tab));
    }
}
