package dev.pcmconsole.app.view.overview;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.LoadChart;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.tiles.MissingSources;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.RankingPanel;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.TileNode;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * The first view: headline figures, charts of whatever is known, what needs attention, who holds, waits and failed, and
 * the participants. In a low window it scrolls, since charts that were squeezed to fit could not be read.
 */
public final class OverviewPage implements View {
    private static final double GAP = 12;
    private static final double LEAST_CHARTS_HEIGHT = 320;
    private static final double LEAST_CHARTS_HEIGHT_WITH_LOAD = 352;
    private static final double PANEL_CHROME = 44;
    private static final double RANKED_HEIGHT = 26;
    private static final int LEAST_RANKED = 4;
    private static final int MOST_ROWS = 8;

    private record Content(
            ScopedFleet fleet,
            List<Tiles.Tile> tiles,
            ChartData load,
            List<TrendData> trends,
            String missing,
            List<Ranking> rankings,
            List<Alert> alerts,
            List<Message> problems,
            Optional<Shown> maintenance) {}

    private final ViewContext context;
    private final TableSpec<Participant> participants;
    private final HBox tileRow = Styled.as(new HBox(), "gapped");
    private final List<TileNode> tiles = new ArrayList<>();
    private final ChartGrid charts;
    private final Label missing = Styled.label("", "muted", "missing");
    private final AttentionPanel attention;
    private final HBox middle;
    private final HBox rankingRow = Styled.as(new HBox(), "gapped");
    private final List<RankingPanel> rankings = new ArrayList<>();
    private final TableModel<Participant> table;
    private final RowTable<Participant> rows;
    private final StackPane tablePanel;
    private final LatestJob<Content> latest;
    private final VBox page = Styled.as(new VBox(), "overview");
    private final ScrollPane root = Styled.scrolling(page);

    public OverviewPage(TableSpec<Participant> participants, ViewContext context) {
        this.context = context;
        this.participants = participants;
        latest = new LatestJob<>(context.background(), this::apply);
        charts = new ChartGrid(GAP, context.links(), context.texts());
        attention = Styled.rigid(new AttentionPanel(context));
        attention.setMinHeight(0);
        attention
                .prefWidthProperty()
                .bind(Bindings.max(
                        340, tileRow.widthProperty().subtract(2 * GAP).divide(3)));
        table = new TableModel<>("overview", participants, context);
        rows = new RowTable<>(table, context);
        rows.setOnOpen(row -> context.links().accept(Link.toRow(RowKind.PARTICIPANTS, row.key())));
        tablePanel = Styled.as(new StackPane(rows), "panel", "table-panel");
        missing.setWrapText(true);
        middle = Styled.grow(Styled.as(
                new HBox(Styled.grow(Styled.as(new VBox(charts, missing), "charts")), attention), "gapped"));
        missing.setPrefWidth(0);
        missing.setMaxWidth(Double.MAX_VALUE);
        middle.prefHeightProperty().bind(middle.minHeightProperty());
        Stream.of(tileRow, missing, tablePanel).forEach(part -> part.setMinHeight(Region.USE_PREF_SIZE));
        Stream.of(rankingRow, tablePanel).forEach(part -> Styled.show(part, false));
        page.setMinWidth(0);
        page.getChildren().addAll(tileRow, middle, rankingRow, tablePanel);
        root.setFitToHeight(true);
        page.getChildren()
                .forEach(part -> part.focusWithinProperty().addListener((property, old, focused) -> {
                    if (focused) {
                        reveal(part);
                    }
                }));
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
        Texts texts = context.texts();
        Past past = context.backend().past();
        RecentPast recent = past.recent();
        List<Participant> inOrder = fleet.participants().stream()
                .sorted(participants.defaultOrder())
                .toList();
        Rankings ranked = new Rankings(scoped, recent, texts);
        return new Content(
                scoped,
                Tiles.of(scoped, texts),
                LoadChart.of(scoped, inOrder, past.load(), texts),
                new TrendCharts(scoped, recent, texts).of(TrendData.Kind.values()),
                MissingSources.line(scoped, texts),
                Rankings.applyTo(fleet) ? List.of(ranked.holders(), ranked.waiting(), ranked.failures()) : List.of(),
                fleet.alerts().stream().filter(Alert::active).toList(),
                context.backend().alerts().problems(),
                new ReservationLines(texts)
                        .announcement(scoped, context.backend().clock().instant()));
    }

    private void apply(Content content) {
        Fleet whole = content.fleet().whole();
        Styled.resize(tileRow, tiles, content.tiles().size(), () -> new TileNode(context.links()));
        for (int i = 0; i < tiles.size(); i++) {
            tiles.get(i).set(content.tiles().get(i));
        }
        charts.show(content.load(), content.trends(), whole);
        middle.setMinHeight(content.load().hasSamples() ? LEAST_CHARTS_HEIGHT_WITH_LOAD : LEAST_CHARTS_HEIGHT);
        missing.setText(content.missing());
        Styled.show(missing, !content.missing().isEmpty());
        attention.announce(content.maintenance());
        attention.show(content.alerts(), whole, content.problems());
        // The figures above are those of a single participant already.
        int sites = content.fleet().scoped().participants().size();
        Styled.show(tablePanel, sites > 1);
        showRankings(content.rankings(), sites > 1 ? LEAST_RANKED : MOST_ROWS);
        tablePanel.setPrefHeight(PANEL_CHROME + 2 + Math.min(MOST_ROWS, sites) * rows.getFixedCellSize());
    }

    private void showRankings(List<Ranking> lists, int mostLines) {
        Styled.resize(rankingRow, rankings, lists.size(), () -> new RankingPanel(context.links(), context.texts()));
        int longest = LEAST_RANKED;
        for (int i = 0; i < lists.size(); i++) {
            rankings.get(i).show(lists.get(i));
            longest = Math.max(longest, Math.min(mostLines, lists.get(i).lines().size()));
        }
        Styled.show(rankingRow, !lists.isEmpty());
        rankingRow.setMinHeight(PANEL_CHROME + LEAST_RANKED * RANKED_HEIGHT);
        rankingRow.setPrefHeight(PANEL_CHROME + longest * RANKED_HEIGHT);
    }

    /** Scrolls no further than it takes to show a part that the keyboard has reached. */
    private void reveal(Node part) {
        double height = root.getViewportBounds().getHeight();
        double hidden = page.getHeight() - height;
        if (hidden > 0) {
            Bounds bounds = part.getBoundsInParent();
            double top = Math.min(
                    bounds.getMinY() - GAP, Math.max(root.getVvalue() * hidden, bounds.getMaxY() + GAP - height));
            root.setVvalue(Math.max(0, Math.min(1, top / hidden)));
        }
    }
}
