package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.RowKeys;
import dev.pcmconsole.app.kit.ai.AiButtons;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.federation.ClusterButtons;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.ui.ActionBar;
import dev.pcmconsole.app.kit.ui.Caveats;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The AI resources view: all AI clusters side by side, and under them the chosen one's spec, tasks and library. */
public final class AiPage implements View {
    private static final double TABLE_CHROME = 46;

    private record Described(Participant row, ScopedFleet fleet, Detail detail, List<Offered> actions) {}

    private final ViewContext context;
    private final ObservedWork observed;
    private final ClustersTable spec;
    private final TableModel<Participant> model;
    private final RowTable<Participant> table;
    private final List<RowAction<Participant>> actions;
    private final LatestJob<Described> described;
    private final Label name = Styled.label("", "heading");
    private final ShownNode state = new ShownNode(null);
    private final ActionBar buttons = new ActionBar();
    private final LineList lines;
    private final TrainingPanel training;
    private final LibraryPanel library;
    private final Caveats caveats = new Caveats();
    private final StackPane tablePanel;
    private final HBox lower;
    private final VBox root = Styled.as(new VBox(), "page");
    private List<Offered> offeredForRow = List.of();
    private @Nullable ScopedFleet fleet;

    public AiPage(ViewContext context) {
        this.context = context;
        observed = new ObservedWork(context, this::follow);
        spec = new ClustersTable(context.presenter(), observed);
        model = new TableModel<>("ai", spec, context);
        table = new RowTable<>(model, context);
        table.setOnOpen(row -> context.links().accept(Link.toRow(RowKind.PARTICIPANTS, row.key())));
        actions = Stream.concat(Stream.of(AiButtons.submitOn(context)), ClusterButtons.of(context).stream())
                .toList();
        described = new LatestJob<>(context.background(), this::apply);
        lines = new LineList(context);
        training = Styled.grow(new TrainingPanel(context));
        library = new LibraryPanel(context);
        tablePanel = Styled.as(new StackPane(table), "panel", "table-panel");
        VBox summary = Styled.as(
                new VBox(
                        Styled.as(new HBox(name, state), "ai-row"), buttons, lines.scrolledBy(Styled.scrolling(lines))),
                "panel",
                "ai-panel",
                "ai-summary");
        lower = Styled.grow(Styled.as(new HBox(Styled.rigid(summary), training, Styled.rigid(library)), "gapped"));
        layOut(summary);
        model.selectionProperty().addListener((property, old, now) -> follow());
        table.getItems().addListener((InvalidationListener) changed -> follow());
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet next) {
        fleet = next;
        model.show(next);
        observed.follow(next.whole());
        List<Shown> said = ClustersTable.sources(next.whole()).stream()
                .flatMap(this::caveatsOf)
                .toList();
        caveats.show("", said);
    }

    @Override
    public List<Offered> offered() {
        return fleet == null
                ? List.of()
                : PageAction.offered(
                        List.of(AiButtons.submit(context), ClusterButtons.add(context)),
                        fleet.whole(),
                        context.texts());
    }

    @Override
    public List<RowKey> rowKeys() {
        return new RowKeys(() -> lower.isVisible() ? offeredForRow : List.of(), described, context).of(actions);
    }

    /** The source's first problem, and its notes on which training tasks may be missing. */
    private Stream<Shown> caveatsOf(SourceStatus source) {
        Texts texts = context.texts();
        return Stream.concat(
                source.messages().stream()
                        .limit(1)
                        .map(trouble -> Shown.marked(Mark.of(source.state()), source.name())
                                .withAside(texts.get(trouble))),
                source.taskCaveats().stream()
                        .map(note -> Shown.marked(Mark.UNKNOWN, texts.get("rest.tasks.caveat", source.name(), note))));
    }

    private void layOut(Region summary) {
        summary.prefWidthProperty().bind(Bindings.max(336, root.widthProperty().multiply(0.26)));
        library.prefWidthProperty().bind(Bindings.max(284, root.widthProperty().multiply(0.22)));
        training.setPrefWidth(0);
        lower.setPrefHeight(0);
        tablePanel.setMinHeight(Region.USE_PREF_SIZE);
        tablePanel
                .prefHeightProperty()
                .bind(Bindings.min(
                        root.heightProperty().multiply(0.34),
                        Bindings.size(table.getItems())
                                .multiply(table.getFixedCellSize())
                                .add(TABLE_CHROME)));
        root.getChildren().addAll(caveats, tablePanel, lower);
        showLower(false);
    }

    private void showLower(boolean shown) {
        Styled.show(lower, shown);
        VBox.setVgrow(tablePanel, shown ? Priority.NEVER : Priority.ALWAYS);
    }

    private void follow() {
        ScopedFleet current = fleet;
        if (current == null || table.getItems().isEmpty()) {
            showLower(false);
            training.hide(current);
            return;
        }
        String lead = model.selectionProperty().get().lead();
        table.getItems().stream()
                .filter(row -> row.key().equals(lead))
                .map(Participant.class::cast)
                .findFirst()
                .ifPresentOrElse(
                        row -> described.submit(() -> describe(row, current)),
                        () -> model.choose(table.getItems().get(0).key()));
    }

    private Described describe(Participant row, ScopedFleet current) {
        DetailBuilder builder = new DetailBuilder(context.texts());
        spec.describe(row, current.whole(), builder);
        return new Described(
                row, current, builder.build(row, current), RowAction.offered(actions, List.of(row), context.texts()));
    }

    private void apply(Described chosen) {
        if (table.getItems().isEmpty()) {
            return;
        }
        showLower(true);
        name.setText(Printable.line(chosen.row().name()));
        state.set(chosen.detail().status());
        offeredForRow = chosen.actions();
        buttons.show(offeredForRow);
        lines.show(Stream.concat(
                        chosen.detail().callouts().stream()
                                .map(callout -> new Detail.Line(
                                        Detail.Style.FACT,
                                        Shown.marked(Mark.WARNING, callout.heading()),
                                        Shown.text(callout.text()))),
                        chosen.detail().lines().stream())
                .toList());
        training.show(chosen.row(), chosen.fleet());
        library.show(chosen.row());
    }
}
