package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.filter.FilterField;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.Toggles;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The row above a table: its tabs, its filter, its count and its menus. */
final class TableToolbar<R extends Row> extends HBox {
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

    /** In a narrower toolbar, the words of the rarer menus give their room to the filter. */
    private static final double ROOMY = 1250;

    private final TableModel<R> model;
    private final Texts texts;
    private final FilterField<R> filter;
    private final Label count = Styled.rigid(Styled.label("", "muted", "row-count"));
    private final GroupMenu<R> groupMenu;
    private final ToggleButton allTab = new ToggleButton();
    private final Map<Enum<?>, ToggleButton> tabs = new LinkedHashMap<>();

    TableToolbar(TableModel<R> model, RowTable<R> table, TableExports<R> exports, Texts texts) {
        this.model = model;
        this.texts = texts;
        filter = new FilterField<>(model.spec().schema(), model.spec()::rows, model.context());
        groupMenu = Styled.rigid(new GroupMenu<>(model, table, texts));
        getStyleClass().add("table-toolbar");
        model.spec().tabs().ifPresent(this::addTabs);
        filter.setPromptText(texts.get("table.filterSuchAs", model.spec().filterHint()));
        filter.setAccessibleText(texts.get("table.filter"));
        filter.textProperty().bindBidirectional(model.filter);
        filter.setOnAction(event -> {
            table.requestFocus();
            table.columnLayout().useAllRoom();
        });
        model.filterError.addListener(
                (property, old, error) -> filter.pseudoClassStateChanged(DANGER, !error.isEmpty()));
        getChildren()
                .addAll(
                        Styled.grow(filter),
                        Styled.rigid(new SavedFilters(model, texts)),
                        count,
                        groupMenu,
                        shrinking(new ColumnMenu<>(table, texts), Feather.COLUMNS),
                        shrinking(exportMenu(exports), Feather.DOWNLOAD));
        model.rows.addListener((property, old, rows) -> update());
        model.selection.addListener((property, old, now) -> update());
    }

    Stream<Offered> offered() {
        return groupMenu.offered();
    }

    Optional<MenuItem> groupSelector() {
        return Optional.of(groupMenu.selector()).filter(item -> !item.isDisable());
    }

    void focusFilter() {
        filter.requestFocus();
        filter.selectAll();
    }

    private MenuButton shrinking(MenuButton menu, Feather icon) {
        menu.setGraphic(new FontIcon(icon));
        Styled.tip(menu, menu.getText());
        menu.contentDisplayProperty()
                .bind(widthProperty()
                        .map(width ->
                                width.doubleValue() < ROOMY ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.TEXT_ONLY));
        return Styled.rigid(Styled.as(menu, "shrinking"));
    }

    private void addTabs(Field.Choice<R, ?> field) {
        Arrays.stream(field.type().getEnumConstants()).forEach(value -> tabs.put(value, new ToggleButton()));
        List<ToggleButton> buttons =
                Stream.concat(Stream.of(allTab), tabs.values().stream()).toList();
        Toggles.exclusive(
                buttons,
                () -> model.tab.set(tabs.keySet().stream()
                        .filter(value -> tabOf(value).isSelected())
                        .findFirst()
                        .orElse(null)));
        model.tab.addListener((property, old, value) -> tabOf(value).setSelected(true));
        buttons.forEach(button -> Styled.show(Styled.rigid(Styled.as(button, "chip")), false));
        getChildren().addAll(buttons);
    }

    private ToggleButton tabOf(@Nullable Enum<?> value) {
        return tabs.getOrDefault(value, allTab);
    }

    private void update() {
        Rows<R> rows = model.rows.get();
        if (rows == null) {
            return;
        }
        filter.show(rows.fleet());
        int all = rows.tabCounts().values().stream().mapToInt(Integer::intValue).sum();
        allTab.setText(texts.get("table.tab", texts.get("table.all"), all));
        Styled.show(allTab, all > 0 || !allTab.isSelected());
        tabs.forEach((value, button) -> {
            int own = rows.tabCounts().getOrDefault(value, 0);
            button.setText(texts.get("table.tab", texts.word(value), own));
            Styled.show(button, own > 0 || button.isSelected());
        });
        String shown = rows.list().size() == rows.total()
                ? texts.get("table.rows", rows.total())
                : texts.get("table.rowsOf", rows.list().size(), rows.total());
        long chosen = model.selection.get().keys().stream()
                .filter(key -> rows.indexOf(key) >= 0)
                .count();
        count.setText(chosen > 1 ? texts.get("table.chosen", chosen, rows.list().size()) : shown);
    }

    private MenuButton exportMenu(TableExports<R> exports) {
        MenuButton menu = new MenuButton(texts.get("table.export"));
        for (TableExports.Format format : TableExports.Format.values()) {
            menu.getItems()
                    .add(Styled.menuItem(
                            texts.get("table.exportAll", format.name()), () -> exports.export(format, false)));
        }
        for (TableExports.Format format : TableExports.Format.values()) {
            MenuItem chosen =
                    Styled.menuItem(texts.get("table.exportChosen", format.name()), () -> exports.export(format, true));
            chosen.disableProperty()
                    .bind(model.selection.map(selection -> selection.keys().isEmpty()));
            menu.getItems().add(chosen);
        }
        return menu;
    }
}
