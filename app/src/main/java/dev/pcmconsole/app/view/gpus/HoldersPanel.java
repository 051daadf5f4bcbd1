package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.gpu.GpuHolder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The holders of the map's cards, which stand in the charts' place where nothing measures. Choosing one marks its cells. */
final class HoldersPanel extends StackPane {
    private final MapModel map;
    private final TableModel<GpuHolder> model;
    private volatile List<GpuHolder> holders = List.of();
    private boolean following;

    HoldersPanel(MapModel map, ViewContext context) {
        this.map = map;
        HoldersTable spec = new HoldersTable(context.presenter(), fleet -> holders);
        model = new TableModel<>("mapHolders", spec, context);
        RowTable<GpuHolder> table = new RowTable<>(model, context);
        table.setOnOpen(row -> Optional.ofNullable(spec.name(row).link()).ifPresent(context.links()));
        getStyleClass().addAll("panel", "table-panel");
        getChildren().add(table);
        map.picture.addListener((property, old, picture) -> {
            holders = picture.holders();
            model.show(picture.fleet());
        });
        model.selectionProperty().addListener((property, old, selection) -> {
            if (!following) {
                context.background().call(cellsOf(selection.lead()), map.chosen::set);
            }
        });
        map.chosen.addListener((property, old, keys) -> followMap());
    }

    private Supplier<List<String>> cellsOf(@Nullable String holder) {
        MapContent content = map.picture.get().content();
        return () -> content.cells().stream()
                .map(MapContent.Cell::row)
                .filter(row -> MapModel.holderKeys(row).anyMatch(key -> key.equals(holder)))
                .map(Row::key)
                .toList();
    }

    /** A shared card has several holders, and the one that was chosen in the list stays chosen. */
    private void followMap() {
        List<String> keys =
                Optional.ofNullable(map.picture.get())
                        .flatMap(picture -> picture.content().row(map.lead()))
                        .stream()
                        .flatMap(MapModel::holderKeys)
                        .toList();
        if (!keys.isEmpty()
                && keys.stream().noneMatch(model.selectionProperty().get().keys()::contains)) {
            following = true;
            model.choose(keys.get(0));
            following = false;
        }
    }
}
