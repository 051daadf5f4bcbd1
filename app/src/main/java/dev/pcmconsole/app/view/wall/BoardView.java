package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.tiles.MissingSources;
import dev.pcmconsole.app.kit.tiles.Ranking;
import dev.pcmconsole.app.kit.tiles.RankingPanel;
import dev.pcmconsole.app.kit.tiles.Rankings;
import dev.pcmconsole.app.kit.tiles.TileNode;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A board: five figures, a main part, and the alerts, with short lists in the room that they leave. */
abstract class BoardView extends VBox {
    private static final double SIDE = 345;
    private static final double ALERTS_HEADER_HEIGHT = 40;
    private static final double CALM_HEIGHT = 104;
    private static final double ALERT_HEIGHT = 47;
    private static final int ALERTS_BESIDE_ONE_LIST = 4;
    private static final int ALERTS_BESIDE_TWO_LISTS = 1;
    private static final int LONGEST_FIGURE = 9;

    static final double GAP = 9;

    final Texts texts;
    final Formats formats;
    private final Board board;
    private final HBox tileRow = Styled.as(new HBox(), "gapped");
    private final List<TileNode> tiles = new ArrayList<>();
    private final VBox main = Styled.grow(Styled.as(new VBox(), "gapped"));
    private final Label missing = Styled.label("", "muted", "missing");
    private final AlertList alerts;
    private final VBox side;
    private final List<RankingPanel> lists = new ArrayList<>();

    BoardView(Board board, Texts texts) {
        this.board = board;
        this.texts = texts;
        formats = texts.formats();
        alerts = new AlertList(texts);
        alerts.setMinHeight(0);
        side = Styled.as(new VBox(alerts), "gapped");
        side.setMinSize(SIDE, 0);
        side.setPrefSize(SIDE, 0);
        missing.setMinHeight(USE_PREF_SIZE);
        main.setPrefSize(0, 0);
        tileRow.setMinHeight(USE_PREF_SIZE);
        getStyleClass().addAll("board", "gapped");
        getChildren().addAll(tileRow, Styled.grow(Styled.as(new HBox(main, side), "gapped")));
        setMinSize(0, 0);
    }

    /** Off the FX thread. */
    abstract List<Tiles.Tile> tiles(ScopedFleet fleet);

    /** Computes the main part off the FX thread, and returns what shows it. */
    abstract Runnable main(ScopedFleet fleet, RecentPast past);

    /** The two lists that go with this board, the more important first. */
    abstract List<Ranking> rankings(Rankings all);

    final void setMain(Node... parts) {
        main.getChildren().setAll(parts);
        main.getChildren().add(missing);
    }

    /** The alerts that belong to this board come first, and other boards' alerts fill any room that is left. */
    final Runnable prepare(ScopedFleet fleet, RecentPast past) {
        List<Tiles.Tile> figures = tiles(fleet);
        Runnable body = main(fleet, past);
        List<Alert> active = fleet.scoped().alerts().stream()
                .filter(Alert::active)
                .sorted(Comparator.comparing(alert -> !isOwn(alert)))
                .toList();
        // A list never takes the place of this board's alerts, or of a critical one.
        long pressing = active.stream()
                .filter(alert -> isOwn(alert) || alert.severity() == Severity.CRITICAL)
                .count();
        List<Ranking> ranked = pressing > ALERTS_BESIDE_ONE_LIST || !Rankings.applyTo(fleet.scoped())
                ? List.of()
                : rankings(new Rankings(fleet, past, texts))
                        .subList(0, active.size() > ALERTS_BESIDE_TWO_LISTS ? 1 : 2);
        String lack = board == Board.FEDERATION || board == Board.GPUS ? MissingSources.line(fleet, texts) : "";

        return () -> {
            Styled.resize(tileRow, tiles, figures.size(), () -> new TileNode(link -> {}));
            for (int i = 0; i < tiles.size(); i++) {
                Tiles.Tile tile = figures.get(i);
                tiles.get(i).set(tile);
                tiles.get(i)
                        .pseudoClassStateChanged(
                                PseudoClass.getPseudoClass("long"),
                                (tile.figure() + tile.unit()).length() > LONGEST_FIGURE);
            }
            body.run();
            missing.setText(lack);
            Styled.show(missing, !lack.isEmpty());
            showSide(active, ranked, fleet.whole());
        };
    }

    private boolean isOwn(Alert alert) {
        return board == Board.FEDERATION || alert.finding().board() == board;
    }

    private void showSide(List<Alert> active, List<Ranking> ranked, Fleet whole) {
        alerts.show(active, whole);
        VBox.setVgrow(alerts, ranked.isEmpty() ? Priority.ALWAYS : Priority.NEVER);
        alerts.setPrefHeight(
                active.isEmpty()
                        ? CALM_HEIGHT
                        : ALERTS_HEADER_HEIGHT + ALERT_HEIGHT * Math.min(ALERTS_BESIDE_ONE_LIST, active.size()));
        Styled.resize(side, lists, ranked.size(), () -> new RankingPanel(null, texts));
        for (int i = 0; i < lists.size(); i++) {
            lists.get(i).show(ranked.get(i));
        }
    }

    /** What stands in place of a stale row's state. An offline participant is trouble, and not just old data. */
    final Shown whyStale(Row row, ScopedFleet fleet) {
        ParticipantRef place = row.participant();
        boolean offline = place != null
                && fleet.whole()
                        .participant(place.key())
                        .filter(site -> site.state() == ParticipantState.OFFLINE)
                        .isPresent();
        return offline
                ? Shown.marked(Mark.BAD, texts.word(ParticipantState.OFFLINE))
                : Shown.marked(Mark.UNKNOWN, texts.get("wall.oldRow"));
    }

    /** The mark of the gravest firing alert about each key that {@code about} gives. */
    static Map<String, Mark> gravest(Fleet fleet, Function<Alert, Stream<String>> about) {
        Map<String, Mark> marks = new HashMap<>();
        fleet.alerts().stream()
                .filter(alert -> alert.state() == AlertState.FIRING)
                .sorted(Comparator.comparing(Alert::severity))
                .forEach(alert -> about.apply(alert).forEach(key -> marks.putIfAbsent(key, AlertWords.mark(alert))));
        return marks;
    }

    /** Ranks participants by their most urgent alert that passes the test, so that those in trouble come first. */
    static Comparator<Participant> troubleFirst(Fleet fleet, Predicate<Alert> counts) {
        Map<String, Integer> rank = new HashMap<>();
        fleet.alerts().stream()
                .filter(counts.and(Alert::active))
                .map(Alert::participant)
                .filter(Objects::nonNull)
                .forEach(place -> rank.putIfAbsent(place.key(), rank.size()));
        return Comparator.comparing((Participant row) -> row.state() != ParticipantState.OFFLINE)
                .thenComparing(row -> rank.getOrDefault(row.key(), Integer.MAX_VALUE))
                .thenComparing(row -> row.state() == ParticipantState.ONLINE)
                .thenComparing(row -> -requireNonNullElse(row.gpus().total(), 0L))
                .thenComparing(Participant::name, Names::compare);
    }
}
