package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;

/** The map of cards, by load where they are measured and by allocation elsewhere. A small map leaves room for a chart. */
final class GpuBoard extends BoardView {
    private static final int FEW_CARDS = 32;

    private final WallMap map;
    private final ChartGrid charts;

    GpuBoard(Texts texts) {
        super(Board.GPUS, texts);
        map = new WallMap(texts);
        charts = new ChartGrid(GAP, link -> {}, texts);
        setMain(map, charts);
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).gpus();
    }

    @Override
    List<Ranking> rankings(Rankings all) {
        return List.of(all.holders(), all.waiting());
    }

    @Override
    Runnable main(ScopedFleet scoped, RecentPast past) {
        Fleet fleet = scoped.scoped();
        Comparator<Participant> order =
                troubleFirst(fleet, alert -> alert.finding().board() == Board.GPUS);
        List<Participant> owners = fleet.participants().stream()
                .filter(row -> requireNonNullElse(row.gpus().total(), 0L) > 0)
                .sorted(order)
                .toList();
        // A silent participant's cards are all blank, and the federation's board already names it.
        List<Participant> drawn = owners.stream()
                .sorted(Comparator.comparing(row -> row.measuredGpus() == 0))
                .limit(WallMap.SITES)
                .toList();
        Fleet chosen = owners.size() <= WallMap.SITES
                ? fleet
                : FleetBuilder.builder(fleet)
                        .participants(drawn)
                        .nodes(WallMap.on(drawn, fleet.nodes()))
                        .gpus(WallMap.on(drawn, fleet.gpus()))
                        .build();
        MapContent content = CardMap.forWall(chosen, scoped.scope().tenant() == null, order, texts);
        boolean few = content.cells().size() <= FEW_CARDS;
        List<TrendData> trends = few ? new TrendCharts(scoped, past, texts).of(TrendData.Kind.GPUS) : List.of();
        Runnable draw = map.prepare(content, owners);
        return () -> {
            draw.run();
            charts.show(null, trends, scoped.whole());
            Styled.show(charts, !trends.isEmpty() || content.cells().isEmpty());
        };
    }
}
