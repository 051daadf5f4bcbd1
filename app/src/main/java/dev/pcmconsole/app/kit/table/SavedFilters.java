package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menu beside a filter that keeps filters for later, for each table apart. */
final class SavedFilters extends MenuButton {
    private final TableModel<?> model;
    private final Texts texts;

    SavedFilters(TableModel<?> model, Texts texts) {
        this.model = model;
        this.texts = texts;
        setId("saved-filters");
        setGraphic(new FontIcon(Feather.BOOKMARK));
        setAccessibleText(texts.get("keys.saved"));
        Styled.tip(this, getAccessibleText());
        getStyleClass().add("icon-menu");
        setOnShowing(event -> fill());
        fill();
    }

    private void fill() {
        List<String> saved = model.saved().savedFilters();
        String typed = model.filter.get().strip();
        boolean known = saved.contains(typed);
        MenuItem keep = Styled.menuItem(
                known ? texts.get("keys.forget") : texts.get("keys.save"),
                () -> model.remember(state -> state.savedFilters(
                        known
                                ? saved.stream()
                                        .filter(other -> !other.equals(typed))
                                        .toList()
                                : Stream.concat(saved.stream(), Stream.of(typed))
                                        .toList())));
        keep.setDisable(typed.isEmpty() || !model.filterError.get().isEmpty());
        getItems().setAll(keep);
        if (!saved.isEmpty()) {
            getItems().add(new SeparatorMenuItem());
        }
        saved.forEach(
                filter -> getItems().add(Styled.menuItem(Printable.line(filter), () -> model.filter.set(filter))));
    }
}
