package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;

/** The menu that shows, hides and sorts a table's columns. It says which of them are only left out for lack of room. */
final class ColumnMenu<R extends Row> extends MenuButton {
    private final RowTable<R> table;
    private final Texts texts;

    ColumnMenu(RowTable<R> table, Texts texts) {
        super(texts.get("table.columns"));
        this.table = table;
        this.texts = texts;
        setOnShowing(event -> fill());
        fill();
    }

    private void fill() {
        ColumnLayout<R> layout = table.columnLayout();
        List<String> wanted = layout.wanted().stream().map(Column::id).toList();
        Menu sort = new Menu(texts.get("table.sortBy"));
        getItems().setAll(sort, Styled.menuItem(texts.get("table.reset"), layout::reset), new SeparatorMenuItem());
        for (TableColumn<Row, ?> column : table.getColumns()) {
            boolean dropped = wanted.contains(column.getId()) && !column.isVisible();
            CheckMenuItem item =
                    new CheckMenuItem(dropped ? texts.get("table.noRoom", column.getText()) : column.getText());
            item.setSelected(column.isVisible());
            item.setOnAction(event -> layout.show(column.getId(), item.isSelected()));
            // The last column stays, or there would be no table to bring the others back to.
            item.setDisable(column.isVisible() && wanted.size() == 1);
            getItems().add(item);
            if (wanted.contains(column.getId())) {
                sort.getItems().add(Styled.menuItem(column.getText(), () -> sortBy(column)));
            }
        }
    }

    /** Sorting from the keyboard. Choosing the same column again turns it round. */
    private void sortBy(TableColumn<Row, ?> column) {
        boolean ascending =
                table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
        column.setSortType(ascending ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
        table.getSortOrder().setAll(List.of(column));
    }
}
