package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.tiles.TileNode;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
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
import java.util.function.Predicate;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A board: five figures, a main part, and the alerts that belong to it. */
abstract class BoardView extends VBox {
    private static final double SIDE = 345;
    private static final int LONGEST_FIGURE = 9;

    final Texts texts;
    final Formats formats;
    private final Board board;
    private final HBox tileRow = Styled.as(new HBox(), "gapped");
    private final List<TileNode> tiles = new ArrayList<>();
    private final VBox main = Styled.grow(Styled.as(new VBox(), "gapped"));
    private final AlertList alerts;

    BoardView(Board board, Texts texts) {
        this.board = board;
        this.texts = texts;
        formats = texts.formats();
        alerts = new AlertList(texts);
        alerts.setMinSize(SIDE, 0);
        alerts.setPrefSize(SIDE, 0);
        main.setPrefSize(0, 0);
        tileRow.setMinHeight(USE_PREF_SIZE);
        getStyleClass().addAll("board", "gapped");
        getChildren().addAll(tileRow, Styled.grow(Styled.as(new HBox(main, alerts), "gapped")));
        setMinSize(0, 0);
    }

    /** Off the FX thread. */
    abstract List<Tiles.Tile> tiles(ScopedFleet fleet);

    /** Computes the main part off the FX thread, and returns what shows it. */
    abstract Runnable main(ScopedFleet fleet);

    final void setMain(Node... parts) {
        main.getChildren().setAll(parts);
    }

    /** The alerts that belong to this board come first, and other boards' alerts fill any room that is left. */
    final Runnable prepare(ScopedFleet fleet) {
        List<Tiles.Tile> figures = tiles(fleet);
        Runnable body = main(fleet);
        List<Alert> active = fleet.scoped().alerts().stream()
                .filter(Alert::active)
                .sorted(Comparator.comparing(alert ->
                        board != Board.FEDERATION && alert.finding().rule().board() != board))
                .toList();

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
            alerts.show(active, fleet.whole());
        };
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
