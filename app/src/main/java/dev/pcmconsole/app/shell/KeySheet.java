package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The list of keys that "?" opens. */
final class KeySheet {
    private KeySheet() {}

    static void open(List<Command> commands, List<RowKey> rowKeys, ViewContext context) {
        Texts texts = context.texts();
        List<Detail.Line> window = new ArrayList<>(List.of(heading(texts.get("keys.window"))));
        commands.stream()
                .filter(command -> !command.keys().isEmpty())
                .forEach(command -> window.add(line(command.label(), command.keyText())));
        List<Detail.Line> others = List.of(
                heading(texts.get("keys.table")),
                line(texts.get("table.filter"), "/"),
                line(texts.get("keys.list"), "?"),
                line(texts.get("keys.move"), "↑ ↓ PgUp PgDn Home End"),
                line(texts.get("keys.extend"), "Shift+↑ Shift+↓"),
                line(texts.get("keys.all"), KeyCombination.valueOf("Shortcut+A").getDisplayText()),
                line(
                        texts.get("table.copy"),
                        KeyCombination.valueOf("Shortcut+C").getDisplayText()),
                line(texts.get("keys.menu"), "Shift+F10"),
                line(texts.get("table.group.toggle"), "→ ← Enter"),
                line(texts.get("table.group.select"), "Space"),
                line(texts.get("detail.close"), "Esc"),
                heading(texts.get("keys.dialog")),
                line(texts.get("keys.next"), "Tab"),
                line(texts.get("keys.submit"), "Enter"),
                line(texts.get("keys.press"), "Space"),
                line(texts.get("keys.leave"), "Esc"));
        HBox columns = Styled.as(new HBox(column(window, context), column(others, context)), "key-columns");
        if (!rowKeys.isEmpty()) {
            List<Detail.Line> row = new ArrayList<>(List.of(heading(texts.get("keys.row"))));
            rowKeys.forEach(key -> row.add(line(key.label(), key.keyText())));
            columns.getChildren().add(0, column(row, context));
        }
        Sheet sheet = new Sheet(texts.get("keys.title"), Styled.scrolling(columns), Sheet.Size.WIDE);
        sheet.getStyleClass().add("key-sheet");
        Runnable leave = () -> context.dialogs().close(sheet);
        sheet.setOnEscape(leave);
        context.dialogs().open(sheet, sheet.button(texts.get("confirm.close"), leave));
    }

    private static Node column(List<Detail.Line> lines, ViewContext context) {
        LineList list = Styled.grow(new LineList(context));
        list.setPrefWidth(100);
        list.setMinHeight(Region.USE_PREF_SIZE);
        list.show(lines);
        return list;
    }

    private static Detail.Line heading(String text) {
        return new Detail.Line(Detail.Style.HEADING, Shown.text(text), Shown.NOTHING);
    }

    private static Detail.Line line(String what, String keys) {
        return new Detail.Line(Detail.Style.ITEM, Shown.text(what), Shown.code(keys));
    }
}
