package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.map.NodeMap;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The map of nodes by state, over a list of those in trouble. A small site has all its nodes in that list. */
final class NodesBoard extends BoardView {
    private static final int LISTED = 6;
    private static final int LISTED_IN_TROUBLE = 3;
    /** A map of no more nodes than this leaves room for a chart. */
    private static final int SMALL_MAP = 24;

    private final WallMap map;
    private final ChartGrid charts;
    private final HBox top;
    private final WallTable table;
    private final Presenter show;

    NodesBoard(Texts texts) {
        super(Board.NODES, texts);
        show = new Presenter(texts);
        map = new WallMap(texts);
        table = new WallTable(
                texts.word(RowKind.NODES),
                Stream.of("field.node", "field.state", "overview.cores", "word.RowKind.gpus")
                        .map(texts::get)
                        .toList(),
                List.of(124, 66, 50),
                new EmptyState.Words(Feather.INBOX, texts.get("wall.noData"), texts.get("wall.noNodes")),
                texts);
        charts = new ChartGrid(GAP, link -> {}, texts);
        top = Styled.grow(Styled.as(new HBox(map, charts), "gapped"));
        setMain(top, table);
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).nodes();
    }

    @Override
    List<Ranking> rankings(Rankings all) {
        return List.of(all.holders(), all.failures());
    }

    @Override
    Runnable main(ScopedFleet scoped, RecentPast past) {
        Fleet fleet = scoped.scoped();
        Map<String, List<Node>> byParticipant = fleet.nodes().stream()
                .sorted(Comparator.comparing(Node::name, Names::compare))
                .collect(Collectors.groupingBy(node -> node.participant().key()));
        List<Participant> sites = fleet.participants().stream()
                .sorted(troubleFirst(fleet, alert -> alert.finding().board() == Board.NODES))
                .filter(site -> byParticipant.containsKey(site.key()))
                .toList();
        Function<Participant, Stream<Node>> nodesOf =
                site -> byParticipant.getOrDefault(site.key(), List.of()).stream();
        MapContent content = NodeMap.of(
                fleet, sites.stream().limit(WallMap.SITES).flatMap(nodesOf).toList(), texts);
        boolean few = fleet.nodes().size() <= LISTED;
        List<Node> listed = sites.stream()
                .flatMap(nodesOf)
                .filter(node -> few || (gravity(node) > 0 && !scoped.freshness().isStale(node)))
                .sorted(Comparator.comparingInt(node -> -gravity(node)))
                .toList();
        List<WallTable.Line> lines = listed.stream()
                .limit(few ? LISTED : LISTED_IN_TROUBLE)
                .map(node -> line(node, scoped, sites.size() > 1))
                .toList();
        List<TrendData> trends = fleet.nodes().size() <= SMALL_MAP && lines.size() <= LISTED_IN_TROUBLE
                ? new TrendCharts(scoped, past, texts).of(TrendData.Kind.NODES)
                : List.of();
        Runnable draw = map.prepare(content, sites);
        return () -> {
            draw.run();
            charts.show(null, trends, scoped.whole());
            Styled.show(charts, !trends.isEmpty());
            Styled.show(top, !sites.isEmpty());
            table.setTitle(few ? texts.word(RowKind.NODES) : texts.get("wall.troubledNodes"));
            table.show(lines, listed.size(), !sites.isEmpty());
            Styled.show(table, few || !lines.isEmpty());
        };
    }

    private static int gravity(Node node) {
        if (node.state() == NodeState.DOWN || node.hasFaultyGpus()) {
            return 2;
        }
        return Measure.of(node.state()) == Measure.NODES_CLOSED ? 1 : 0;
    }

    private WallTable.Line line(Node node, ScopedFleet scoped, boolean severalSites) {
        boolean stale = scoped.freshness().isStale(node);
        String aside = Stream.of(severalSites ? node.participant().name() : null, node.reason())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
        return new WallTable.Line(
                List.of(
                        Shown.text(node.name()).withAside(aside),
                        stale ? whyStale(node, scoped) : show.state(node),
                        share(node.cpus()),
                        share(node.gpus())),
                stale);
    }

    private Shown share(Pool pool) {
        Shown shown = show.allocated(pool);
        return Shown.text(shown.text()).withAside(shown.aside());
    }
}
