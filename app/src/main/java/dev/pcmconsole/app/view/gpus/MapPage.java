package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.RowKeys;
import dev.pcmconsole.app.kit.action.RowMenu;
import dev.pcmconsole.app.kit.alerts.AlertCharts;
import dev.pcmconsole.app.kit.chart.ChartFocus;
import dev.pcmconsole.app.kit.chart.ChartStrip;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailPane;
import dev.pcmconsole.app.kit.filter.FilterField;
import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.map.MapPanel;
import dev.pcmconsole.app.kit.table.CommonTabs;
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
import dev.pcmconsole.model.gpu.CountedGpu;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Parent;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The map with its filter, the chosen card's detail pane, and the charts of the chosen cards. */
final class MapPage implements View {
    private static final List<GpuMetric> COLOURS =
            List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER);

    private record Described(Row card, ScopedFleet fleet, Detail detail, List<Offered> actions) {}

    private final GpusTable spec;
    private final ViewContext context;
    private final MapModel model;
    private final MapControls controls;
    private final MapPanel panel;
    private final DetailPane detail;
    private final ChartStrip charts;
    private final HoldersPanel holders;
    private final List<RowAction<Gpu>> actions;
    private final LatestJob<Optional<Described>> details;
    private final FilterField<Gpu> filter;
    private final HBox toolbar = Styled.as(new HBox(), "table-toolbar");
    private final Caveats caveats = new Caveats();
    private final VBox root = Styled.as(new VBox(), "page");
    private boolean touched;
    private boolean revealing;

    MapPage(ViewContext context) {
        this.context = context;
        spec = new GpusTable(context.presenter());
        filter = new FilterField<>(spec.schema(), spec::rows, context);
        model = new MapModel(spec, context);
        controls = new MapControls(model, context);
        panel = Styled.grow(controls.panel);
        detail = Styled.rigid(new DetailPane(
                spec.title(context.texts()),
                CommonTabs.of(RowKind.GPUS, context),
                context,
                () -> model.chosen.set(List.of())));
        charts = new ChartStrip(List.of(GpuMetric.LOAD, GpuMetric.MEMORY), context);
        holders = new HoldersPanel(model, context);
        actions = CardActions.ofCards(true, context);
        details = new LatestJob<>(context.background(), described -> {
            described.ifPresent(shown -> detail.show(shown.card(), shown.fleet(), shown.detail(), shown.actions()));
            boolean opens = described.isPresent() && !detail.isVisible();
            Styled.show(detail, described.isPresent());
            if (opens) {
                // The pane takes room from the map, which moves the cells.
                root.applyCss();
                root.layout();
                panel.reveal(model.lead());
            }
        });
        layOut(context.texts());
        RowMenu menu = new RowMenu(
                open -> holders.afterwards(() -> details.afterwards(open)),
                () -> offered().stream().map(Offered::asMenuItem).toList(),
                this::rowKeys);
        menu.attachTo(panel);
        menu.attachTo(holders);
        model.picture.addListener((property, old, picture) -> onPicture(picture));
        model.filterError.addListener((property, old, error) -> showCaveats());
        model.chosen.addListener((property, old, keys) -> {
            touched = true;
            follow();
        });
    }

    HBox toolbar() {
        return toolbar;
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet fleet) {
        filter.show(fleet);
        model.show(fleet);
    }

    @Override
    public void open(Link link) {
        revealing = true;
        model.filter.set(link.filter());
        model.chosen.set(Stream.ofNullable(link.key()).toList());
    }

    @Override
    public Link place() {
        return new Link(RowKind.GPUS, model.lead(), model.filter.get());
    }

    @Override
    public void focusFilter() {
        filter.requestFocus();
        filter.selectAll();
    }

    @Override
    public List<Offered> offered() {
        return detail.offered();
    }

    /** A key also waits until a choice in the list of holders has reached the map. */
    @Override
    public List<RowKey> rowKeys() {
        return RowKeys.of(detail, actions, details, context).stream()
                .map(key -> new RowKey(key.label(), key.keys(), () -> holders.afterwards(key.press())))
                .toList();
    }

    private void layOut(Texts texts) {
        filter.setPromptText(texts.get("table.filterSuchAs", spec.filterHint()));
        filter.setAccessibleText(texts.get("gpus.map.filter"));
        filter.textProperty().bindBidirectional(model.filter);
        filter.setOnAction(event -> controls.focusMap());
        MenuButton colours = Styled.rigid(new MenuButton());
        colours.textProperty().bind(model.metric.map(metric -> texts.get("gpus.map.colour", texts.word(metric))));
        COLOURS.forEach(
                metric -> colours.getItems().add(Styled.menuItem(texts.word(metric), () -> model.metric.set(metric))));
        model.picture.addListener((property, old, picture) ->
                Styled.show(colours, !picture.fleet().scoped().gpus().isEmpty()));
        toolbar.getChildren().addAll(Styled.grow(filter), panel.packButton(texts), colours);
        charts.prefHeightProperty().bind(root.heightProperty().multiply(0.31));
        holders.prefHeightProperty().bind(root.heightProperty().multiply(0.36));
        VBox left = Styled.grow(Styled.as(new VBox(panel, holders), "gapped"));
        Stream.of(toolbar, caveats, charts, holders).forEach(part -> part.setMinHeight(Region.USE_PREF_SIZE));
        root.getChildren().addAll(toolbar, caveats, Styled.grow(Styled.as(new HBox(left, detail), "gapped")), charts);
        Stream.of(detail, charts, holders, caveats).forEach(part -> Styled.show(part, false));
    }

    private void onPicture(MapModel.Picture picture) {
        showCaveats();
        if (!touched && !new Coverage(picture.fleet().whole().sourcesOf(RowKind.GPUS)).loading()) {
            Optional.ofNullable(picture.first()).ifPresent(key -> model.chosen.set(List.of(key)));
        }
        follow();
        if (revealing && picture.content().row(model.lead()).isPresent()) {
            revealing = false;
            root.layout();
            controls.focusMap();
        }
    }

    private void showCaveats() {
        MapModel.Picture picture = model.picture.get();
        caveats.show(model.filterError.get(), picture == null ? List.of() : picture.caveats());
    }

    /** With no card chosen, the charts show all that the filter leaves. */
    private void follow() {
        MapModel.Picture picture = model.picture.get();
        if (picture == null) {
            return;
        }
        List<String> keys = model.chosen.get();
        Optional<Row> lead = picture.content().row(model.lead());
        details.submit(() -> lead.map(card -> describe(card, keys, picture)));
        Styled.show(charts, !picture.fleet().scoped().gpus().isEmpty());
        Styled.show(holders, !picture.holders().isEmpty());
        ChartFocus focus = lead.flatMap(
                        card -> AlertCharts.focus(card.key(), picture.fleet().whole()))
                .orElse(null);
        charts.show(picture.fleet().scoped(), focus, () -> {
            List<Gpu> cards = keys.stream()
                    .flatMap(key -> picture.content().row(key).stream())
                    .filter(Gpu.class::isInstance)
                    .map(Gpu.class::cast)
                    .toList();
            return GpuCharts.each(
                    keys.stream().anyMatch(key -> picture.content().indexOf(key) >= 0) ? cards : picture.cards(),
                    false);
        });
    }

    /** The chosen cards in use, with one standing for all that have the same holders, so that a button counts tasks. */
    private static List<Gpu> onePerHolder(List<String> chosen, MapModel.Picture picture) {
        Map<Set<String>, Gpu> cards = new LinkedHashMap<>();
        chosen.stream()
                .flatMap(key -> picture.content().row(key).stream())
                .filter(cell -> !isFree(cell))
                .forEach(cell -> {
                    Set<String> held = MapModel.holderKeys(cell).collect(Collectors.toSet());
                    cards.putIfAbsent(held.isEmpty() ? Set.of(cell.key()) : held, CardMap.cardOf(cell));
                });
        return List.copyOf(cards.values());
    }

    private static boolean isFree(Row cell) {
        return cell instanceof CountedGpu counted
                ? counted.allocation() == CountedGpu.Allocation.UNALLOCATED
                : CardMap.cardOf(cell).state() == GpuState.FREE;
    }

    private Described describe(Row row, List<String> chosen, MapModel.Picture picture) {
        DetailBuilder builder = new DetailBuilder(context.texts());
        Gpu card = CardMap.cardOf(row);
        if (row instanceof CountedGpu counted) {
            new CountedDetail(context.presenter())
                    .describe(counted, picture.fleet().whole(), builder);
        } else {
            spec.describe(card, picture.fleet().whole(), builder);
        }
        List<String> node = Stream.concat(
                        picture.cards().stream().filter(other -> other.sharesNodeWith(card)), Stream.of(card))
                .map(Gpu::key)
                .toList();
        List<Offered> offered = new ArrayList<>();
        if (node.size() > 1) {
            offered.add(
                    new Offered(context.texts().get("gpus.map.compare"), false, null, () -> model.chosen.set(node)));
        }
        offered.addAll(RowAction.offered(actions, onePerHolder(chosen, picture), context.texts()));
        return new Described(row, picture.fleet(), builder.build(row, picture.fleet()), offered);
    }
}
