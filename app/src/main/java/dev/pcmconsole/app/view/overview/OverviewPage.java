package dev.pcmconsole.app.view.overview;

import dev.pcmconsole.app.kit.chart.ChartCard;
import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.LoadChart;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.tiles.TileNode;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Parent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The first view: headline figures, the hour's GPU load, what needs attention, and every participant. */
public final class OverviewPage implements View {
    private static final double TABLE_CHROME = 46;

    private record Content(
            ScopedFleet fleet, List<Tiles.Tile> tiles, ChartData load, List<Alert> alerts, List<Message> problems) {}

    private final ViewContext context;
    private final TableSpec<Participant> participants;
    private final HBox tileRow = Styled.as(new HBox(), "gapped");
    private final List<TileNode> tiles = new ArrayList<>();
    private final ChartCard chart;
    private final AttentionPanel attention;
    private final TableModel<Participant> table;
    private final IntegerProperty rowCount = new SimpleIntegerProperty();
    private final LatestJob<Content> latest;
    private final VBox root = Styled.as(new VBox(), "page");

    public OverviewPage(TableSpec<Participant> participants, ViewContext context) {
        this.context = context;
        this.participants = participants;
        latest = new LatestJob<>(context.background(), this::apply);
        chart = Styled.grow(new ChartCard(context.texts().get("overview.load"), context.texts()));
        attention = Styled.rigid(new AttentionPanel(context));
        attention.setMinHeight(0);
        attention
                .prefWidthProperty()
                .bind(Bindings.max(340, root.widthProperty().multiply(0.305)));
        table = new TableModel<>("overview", participants, context);
        RowTable<Participant> rows = new RowTable<>(table, context);
        rows.setOnOpen(row -> context.links().accept(Link.toRow(RowKind.PARTICIPANTS, row.key())));

        StackPane tablePanel = Styled.as(new StackPane(rows), "panel", "table-panel");
        tablePanel
                .prefHeightProperty()
                .bind(Bindings.min(
                        root.heightProperty().multiply(0.38),
                        Bindings.max(5, rowCount)
                                .multiply(rows.getFixedCellSize())
                                .add(TABLE_CHROME)));
        HBox middle = Styled.grow(Styled.as(new HBox(chart, attention), "gapped"));
        middle.setPrefHeight(0);
        tileRow.setMinHeight(Region.USE_PREF_SIZE);
        root.getChildren().addAll(tileRow, middle, tablePanel);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void show(ScopedFleet scoped) {
        table.show(scoped);
        latest.submit(() -> compute(scoped));
    }

    private Content compute(ScopedFleet scoped) {
        Fleet fleet = scoped.scoped();
        List<Participant> inOrder = fleet.participants().stream()
                .sorted(participants.defaultOrder())
                .toList();
        return new Content(
                scoped,
                Tiles.of(scoped, context.texts()),
                LoadChart.of(scoped, inOrder, context.backend().past().load(), context.texts()),
                fleet.alerts().stream().filter(Alert::active).toList(),
                context.backend().alerts().problems());
    }

    private void apply(Content content) {
        Styled.resize(tileRow, tiles, content.tiles().size(), () -> new TileNode(context.links()));
        for (int i = 0; i < tiles.size(); i++) {
            tiles.get(i).set(content.tiles().get(i));
        }
        chart.show(content.load());
        attention.show(content.alerts(), content.fleet().whole(), content.problems());
        rowCount.set(content.fleet().scoped().participants().size());
    }
}
