package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.map.CellMap;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.map.MapLegend;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A map with its title and legend. Of a large federation it draws only some participants, since all would be unreadable. */
final class WallMap extends VBox {
    static final int SITES = 8;

    private final Texts texts;
    private final CellMap map = Styled.grow(new CellMap(true));
    private final MapLegend legend = new MapLegend();
    private final Label title = Styled.label("", "heading");
    private final Label part = Styled.label("", "muted");

    /** The cells of an offline participant are dim, because nothing is known of them, so the heading names it in red. */
    private final ShownNode offline = new ShownNode(null);

    WallMap(Texts texts) {
        this.texts = texts;
        legend.setMinHeight(USE_PREF_SIZE);
        getStyleClass().addAll("panel", "wall-map");
        getChildren().addAll(Styled.as(new HBox(title, Styled.spacer(), offline, part), "panel-header"), map, legend);
        setPrefSize(0, 0);
        Styled.grow(this);
    }

    /** Off the FX thread. {@code sites} are all the participants that there were to draw. */
    Runnable prepare(MapContent content, List<Participant> sites) {
        List<Participant> silent = sites.stream()
                .filter(site -> site.state() == ParticipantState.OFFLINE)
                .toList();
        Shown trouble = silent.isEmpty()
                ? Shown.NOTHING
                : Shown.marked(
                        Mark.BAD,
                        silent.size() == 1
                                ? texts.get("wall.siteOffline", silent.get(0).name())
                                : texts.get("wall.offline", silent.size()));
        return () -> {
            title.setText(content.title());
            offline.set(trouble);
            part.setText(sites.size() <= SITES ? "" : texts.get("wall.someSites", SITES, sites.size()));
            Styled.show(part, sites.size() > SITES);
            map.show(content);
            legend.show(content);
            Styled.show(this, !content.cells().isEmpty());
        };
    }

    static <R extends Row> List<R> on(List<Participant> sites, List<R> rows) {
        return rows.stream()
                .filter(row -> sites.stream().anyMatch(site -> row.isOn(site.key())))
                .toList();
    }
}
