package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.gpu.GpuHolder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * The holders of the map's cards, which stand in the charts' place where nothing measures. Choosing one marks its cells.
 * Actions apply to the marked cells, and a holder may have none, so only one holder can be chosen at a time.
 */
final class HoldersPanel extends StackPane {
    private final MapModel map;
    private final TableModel<GpuHolder> model;
    private final LatestJob<List<String>> marking;
    private volatile List<GpuHolder> holders = List.of();
    private boolean following;

    HoldersPanel(MapModel map, ViewContext context) {
        this.map = map;
        HoldersTable spec = new HoldersTable(context.presenter(), fleet -> holders);
        model = new TableModel<>("mapHolders", spec, context);
        marking = new LatestJob<>(context.background(), cells -> follow(() -> map.chosen.set(cells)));
        RowTable<GpuHolder> table = new RowTable<>(model, context);
        table.setOnOpen(row -> Optional.ofNullable(spec.name(row).link()).ifPresent(context.links()));
        getStyleClass().addAll("panel", "table-panel");
        getChildren().add(table);
        map.picture.addListener((property, old, picture) -> {
            holders = picture.holders();
            model.show(picture.fleet());
        });
        model.selectionProperty().addListener((property, old, selection) -> {
            if (selection.keys().size() > 1) {
                model.choose(selection.lead());
            } else if (!following) {
                marking.submit(cellsOf(selection.lead()));
            }
        });
        map.chosen.addListener((property, old, keys) -> {
            if (!following) {
                follow(this::followMap);
            }
        });
    }

    /** Runs an action once the map has marked the cells of the holder that is chosen now. */
    void afterwards(Runnable action) {
        marking.afterwards(action);
    }

    /** Brings the list up to the map, or the map up to the list, without the other following in turn. */
    private void follow(Runnable change) {
        following = true;
        try {
            change.run();
        } finally {
            following = false;
        }
    }

    private Supplier<List<String>> cellsOf(@Nullable String holder) {
        MapContent content = map.picture.get().content();
        return () -> content.cells().stream()
                .map(MapContent.Cell::row)
                .filter(row -> MapModel.holderKeys(row).anyMatch(key -> key.equals(holder)))
                .map(Row::key)
                .toList();
    }

    /**
     * The list shows a holder of all the chosen cards, or none. A shared card has several, and the one that was chosen in
     * the list stays chosen.
     */
    private void followMap() {
        List<String> keys = holdersOf(map.lead()).stream()
                .filter(holder -> map.chosen.get().stream()
                        .allMatch(cell -> holdersOf(cell).contains(holder)))
                .toList();
        if (keys.stream().noneMatch(model.selectionProperty().get().keys()::contains)) {
            model.choose(keys.isEmpty() ? null : keys.get(0));
        }
    }

    private List<String> holdersOf(@Nullable String cell) {
        return Optional.ofNullable(map.picture.get())
                .flatMap(picture -> picture.content().row(cell))
                .stream()
                .flatMap(MapModel::holderKeys)
                .toList();
    }
}
