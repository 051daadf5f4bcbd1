package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.map.CellMap;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.map.MapLegend;
import dev.pcmconsole.app.kit.tiles.Tiles;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The map of cards. Of a large federation it draws the participants in trouble, since all would be unreadable. */
final class GpuBoard extends BoardView {
    private static final int SITES = 8;

    private final CellMap map = Styled.grow(new CellMap(true));
    private final MapLegend legend;
    private final Label title = Styled.label("", "heading");
    private final Label part = Styled.label("", "muted");

    GpuBoard(Texts texts) {
        super(Board.GPUS, texts);
        legend = new MapLegend();
        legend.setMinHeight(USE_PREF_SIZE);
        setMain(Styled.grow(Styled.as(
                new VBox(Styled.as(new HBox(title, Styled.spacer(), part), "panel-header"), map, legend),
                "panel",
                "wall-map")));
    }

    @Override
    List<Tiles.Tile> tiles(ScopedFleet fleet) {
        return new WallTiles(fleet, texts).gpus();
    }

    @Override
    Runnable main(ScopedFleet scoped) {
        Fleet fleet = scoped.scoped();
        Comparator<Participant> order =
                troubleFirst(fleet, alert -> alert.finding().rule().board() == Board.GPUS);
        List<Participant> owners = fleet.participants().stream()
                .filter(row -> requireNonNullElse(row.gpus().total(), 0L) > 0)
                .sorted(order)
                .toList();
        // A silent participant's cards are all blank, and the federation's board already names it.
        List<Participant> drawn = owners.stream()
                .sorted(Comparator.comparing(row -> row.measuredGpus() == 0))
                .limit(SITES)
                .toList();
        Fleet chosen = owners.size() <= SITES
                ? fleet
                : FleetBuilder.builder(fleet)
                        .participants(drawn)
                        .nodes(on(drawn, fleet.nodes()))
                        .gpus(on(drawn, fleet.gpus()))
                        .build();
        MapContent content = CardMap.forWall(chosen, scoped.scope().tenant() == null, order, texts);
        return () -> {
            title.setText(content.title());
            part.setText(owners.size() <= SITES ? "" : texts.get("wall.someSites", SITES, owners.size()));
            map.show(content);
            legend.show(content);
        };
    }

    private static <R extends Row> List<R> on(List<Participant> sites, List<R> rows) {
        return rows.stream()
                .filter(row -> sites.stream().anyMatch(site -> row.isOn(site.key())))
                .toList();
    }
}
