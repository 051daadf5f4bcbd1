package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.chart.ChartData;
import dev.pcmconsole.app.kit.chart.ChartGrid;
import dev.pcmconsole.app.kit.chart.LoadChart;
import dev.pcmconsole.app.kit.chart.TrendCharts;
import dev.pcmconsole.app.kit.chart.TrendData;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The whole at a glance: the totals, the charts of what is known, and the participants with trouble first. */
final class FederationBoard extends BoardView {
    private static final int ACROSS = 4;
    private static final int SITES = 2 * ACROSS;

    private record Site(Shown name, Shown figure, boolean offline) {}

    private final Past past;
    private final ChartGrid charts;
    private final List<SiteNode> sites =
            Stream.generate(SiteNode::new).limit(SITES).toList();
    private final List<HBox> rows;

    FederationBoard(Past past, Texts texts) {
        super(Board.FEDERATION, texts);
        this.past = past;
        charts = new ChartGrid(GAP, link -> {}, texts);
        rows = Stream.of(0, ACROSS)
                .map(first ->
                        Styled.as(new HBox(sites.subList(first, first + ACROSS).toArray(SiteNode[]::new)), "gapped"))
                .toList();
        rows.forEach(row -> row.setMinHeight(USE_PREF_SIZE));
        setMain(charts, rows.get(0), rows.get(1));
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).federation();
    }

    @Override
    List<Ranking> rankings(Rankings all) {
        return List.of(all.holders(), all.waiting());
    }

    @Override
    Runnable main(ScopedFleet scoped, RecentPast recent) {
        Fleet fleet = scoped.scoped();
        List<Participant> ordered = fleet.participants().stream()
                .sorted(troubleFirst(fleet, alert -> true))
                .toList();
        Map<String, Mark> trouble =
                gravest(fleet, alert -> Stream.ofNullable(alert.participant()).map(ParticipantRef::key));
        int named = ordered.size() > SITES ? SITES - 1 : ordered.size();
        List<Site> shown = new ArrayList<>(ordered.subList(0, named).stream()
                .map(row -> site(row, trouble, scoped.freshness()))
                .toList());
        if (named < ordered.size()) {
            long troubled = ordered.stream()
                    .skip(named)
                    .filter(row -> trouble.containsKey(row.key()) || row.state() == ParticipantState.OFFLINE)
                    .count();
            boolean critical = ordered.stream().skip(named).anyMatch(row -> mark(row, trouble) == Mark.BAD);
            Mark worst = critical ? Mark.BAD : troubled > 0 ? Mark.WARNING : Mark.GOOD;
            boolean checked = scoped.whole().alertCheck().equals(AlertCheck.CURRENT);
            shown.add(new Site(
                    Shown.text(texts.get("wall.moreSites", ordered.size() - named)),
                    troubled > 0 || checked
                            ? Shown.marked(worst, texts.get("wall.inTrouble", troubled))
                            : Shown.marked(Mark.UNKNOWN, Formats.UNKNOWN),
                    false));
        }
        ChartData load = LoadChart.of(
                scoped,
                ordered.stream()
                        .sorted(Comparator.comparing(Participant::name, Names::compare))
                        .toList(),
                past.load(),
                texts);
        List<TrendData> trends = trends(new TrendCharts(scoped, recent, texts), load, shown.size() > ACROSS);
        // A single participant's figures are those of the whole board. It gets a box only to say that it is not online.
        boolean boxes = ordered.size() > 1 || ordered.stream().anyMatch(row -> row.state() != ParticipantState.ONLINE);
        return () -> {
            charts.show(load, trends, scoped.whole());
            for (int i = 0; i < SITES; i++) {
                sites.get(i).setVisible(i < shown.size());
                if (i < shown.size()) {
                    sites.get(i).set(shown.get(i));
                }
            }
            Styled.show(rows.get(0), boxes);
            Styled.show(rows.get(1), shown.size() > ACROSS);
        };
    }

    /** Two rows of participants leave room for two charts: the load or the allocation, and the tasks. */
    private static List<TrendData> trends(TrendCharts charts, ChartData load, boolean cramped) {
        if (!cramped) {
            return charts.of(TrendData.Kind.values());
        }
        Stream<TrendData> allocation = load.hasSamples()
                ? Stream.empty()
                : charts.of(TrendData.Kind.GPUS, TrendData.Kind.CORES).stream().limit(1);
        return Stream.concat(allocation, charts.of(TrendData.Kind.TASKS).stream())
                .toList();
    }

    private static Mark mark(Participant row, Map<String, Mark> trouble) {
        Mark alert = trouble.getOrDefault(row.key(), Mark.GOOD);
        return row.state() == ParticipantState.ONLINE || alert == Mark.BAD ? alert : Mark.of(row.state());
    }

    private Site site(Participant row, Map<String, Mark> trouble, Freshness freshness) {
        Shown name = Shown.marked(mark(row, trouble), row.name());
        if (row.state() == ParticipantState.OFFLINE || row.state() == ParticipantState.LATE) {
            return new Site(
                    name,
                    Shown.text(texts.word(row.state()) + " " + formats.age(row.lastHeard())),
                    row.state() == ParticipantState.OFFLINE);
        }
        if (freshness.isStale(row)) {
            return new Site(name, Shown.NOTHING.withAside(texts.get("wall.noData")), false);
        }
        boolean cards = requireNonNullElse(row.gpus().total(), 0L) > 0;
        Pool pool = cards ? row.gpus() : row.cpus();
        Long used = pool.used();
        Long total = pool.total();
        if (cards || used == null || total == null || total == 0) {
            return new Site(name, new Presenter(texts).allocated(pool), false);
        }
        return new Site(
                name,
                Shown.bar((double) used / total, formats.quantity(100.0 * used / total, Unit.PERCENT))
                        .withAside("CPU"),
                false);
    }

    private static final class SiteNode extends VBox {
        private final ShownNode name = Styled.as(new ShownNode(null), "site-name");
        private final ShownNode figure = new ShownNode(null);

        SiteNode() {
            getStyleClass().addAll("panel", "site");
            getChildren().addAll(name, figure);
            setMinWidth(0);
            setPrefWidth(0);
            HBox.setHgrow(this, Priority.ALWAYS);
        }

        void set(Site site) {
            name.set(site.name());
            figure.set(site.figure());
            pseudoClassStateChanged(PseudoClass.getPseudoClass("offline"), site.offline());
        }
    }
}
