package dev.pcmconsole.app.view.serving;

import dev.pcmconsole.app.kit.serving.RequestWords;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** The versions of a service side by side: a column for each, and a row for each figure that any of them has. */
final class VersionGrid extends GridPane {
    private List<List<String>> shown = List.of();

    VersionGrid() {
        getStyleClass().add("version-grid");
    }

    /** The texts of the cells, by row. The first row has the versions' names. */
    static List<List<String>> cells(List<ServingVersion> versions, List<String> names, Presenter show) {
        Map<String, List<Shown>> rows = new LinkedHashMap<>();
        for (ServingVersion version : versions) {
            Map<String, Shown> column = new LinkedHashMap<>();
            column.put("field.trafficPercent", show.quantity(version.trafficPercent(), Unit.PERCENT));
            column.put("field.gpusHeld", show.count(version.gpus()));
            column.putAll(new RequestWords(show).all(version));
            column.forEach((key, value) ->
                    rows.computeIfAbsent(key, unseen -> new ArrayList<>()).add(value));
        }
        List<List<String>> cells = new ArrayList<>();
        cells.add(Stream.concat(Stream.of(""), names.stream()).toList());
        rows.forEach((key, values) -> {
            if (!values.stream().allMatch(Shown::unknown)) {
                cells.add(Stream.concat(
                                Stream.of(show.texts().get(key)),
                                values.stream().map(Shown::text))
                        .toList());
            }
        });
        return cells;
    }

    void show(List<List<String>> cells) {
        if (cells.equals(shown)) {
            return;
        }
        shown = cells;
        getChildren().clear();
        for (int row = 0; row < cells.size(); row++) {
            for (int column = 0; column < cells.get(row).size(); column++) {
                Label cell = Styled.label(
                        cells.get(row).get(column), column == 0 ? "muted" : row == 0 ? "heading" : "value");
                add(row > 0 && column > 0 ? Styled.rigid(cell) : cell, column, row);
                setHalignment(cell, column == 0 ? HPos.LEFT : HPos.RIGHT);
                setHgrow(cell, Priority.SOMETIMES);
            }
        }
    }
}
