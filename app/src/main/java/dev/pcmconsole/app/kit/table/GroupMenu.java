package dev.pcmconsole.app.kit.table;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.OpenGroups;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Texts;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/** The menu that groups a table, and opens, closes and selects its groups. Its label says what the table is grouped by. */
final class GroupMenu<R extends Row> extends MenuButton {
    private final TableModel<R> model;
    private final RowTable<R> table;
    private final Texts texts;

    GroupMenu(TableModel<R> model, RowTable<R> table, Texts texts) {
        this.model = model;
        this.table = table;
        this.texts = texts;
        setId("group-by");
        Styled.show(this, !model.groupings().isEmpty());
        model.grouping.addListener((property, old, now) -> relabel());
        setOnShowing(event -> fill());
        relabel();
        fill();
    }

    /** The same choices, as commands for the search box. */
    Stream<Offered> offered() {
        Stream<Offered> ways = model.groupings().stream()
                .map(way ->
                        new Offered(texts.get("table.group.command", way.label()), false, null, () -> groupBy(way)));
        return model.grouping.get() == null
                ? ways
                : Stream.concat(
                        ways, Stream.of(new Offered(texts.get("table.group.none"), false, null, () -> groupBy(null))));
    }

    /** The item that selects the rows of the group that the keyboard is in. */
    MenuItem selector() {
        Rows<R> rows = model.rows.get();
        Group group = rows == null ? null : rows.groupOf(model.selection.get().lead());
        MenuItem item = Styled.menuItem(texts.get("table.group.select"), () -> {
            model.selectRowsOf(requireNonNull(group));
            table.requestFocus();
        });
        item.setDisable(group == null);
        return item;
    }

    private void relabel() {
        Grouping<R> grouping = model.grouping.get();
        setText(grouping == null ? texts.get("table.group") : texts.get("table.group.by", grouping.label()));
    }

    private void fill() {
        getItems().setAll(choice(texts.get("table.group.none"), null));
        model.groupings().forEach(way -> getItems().add(choice(way.label(), way)));
        if (model.grouping.get() != null) {
            getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            Styled.menuItem(texts.get("table.group.openAll"), () -> model.openGroups(OpenGroups.ALL)),
                            Styled.menuItem(texts.get("table.group.closeAll"), () -> model.openGroups(OpenGroups.NONE)),
                            selector());
        }
    }

    private MenuItem choice(String label, @Nullable Grouping<R> way) {
        RadioMenuItem item = new RadioMenuItem(label);
        item.setSelected(Objects.equals(way, model.grouping.get()));
        item.setOnAction(event -> groupBy(way));
        return item;
    }

    private void groupBy(@Nullable Grouping<R> way) {
        model.grouping.set(way);
        table.requestFocus();
    }
}
