package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.text.Texts;
import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewId;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.EnumMap;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The list of views, each with its number of rows. */
final class SideBar extends VBox {
    private final Navigator navigator;
    private final Texts texts;
    private final Map<ViewId, Label> counts = new EnumMap<>(ViewId.class);

    SideBar(Navigator navigator, Texts texts) {
        this.navigator = navigator;
        this.texts = texts;
        getStyleClass().add("side-bar");
        getChildren().add(Styled.label(texts.get("shell.product"), "product"));
        entry(ViewId.OVERVIEW, Feather.GRID);
        group("shell.group.federation");
        entry(ViewId.PARTICIPANTS, Feather.GLOBE);
        entry(ViewId.TENANTS, Feather.USERS);
        entry(ViewId.QUEUES, Feather.LAYERS);
        entry(ViewId.NODES, Feather.SERVER);
        group("shell.group.work");
        entry(ViewId.TASKS, Feather.LIST);
        entry(ViewId.SERVING, Feather.ZAP);
        group("shell.group.resources");
        entry(ViewId.GPUS, Feather.CPU);
        entry(ViewId.AI, Feather.BOX);
        group("shell.group.operations");
        entry(ViewId.ALERTS, Feather.BELL);
        entry(ViewId.HISTORY, Feather.CLOCK);
        entry(ViewId.WALL, Feather.MONITOR);
        entry(ViewId.AUDIT, Feather.FILE_TEXT);
        entry(ViewId.CONNECTIONS, Feather.LINK);
    }

    /** A kind that no source has reported has no count, rather than zero. */
    void show(Fleet fleet) {
        counts.forEach((view, label) -> {
            RowKind kind = view.kind();
            long rows = kind == RowKind.ALERTS
                    ? fleet.alerts().stream().filter(Alert::active).count()
                    : kind == null ? 0 : fleet.rows(kind).size();
            label.setText(rows == 0 ? "" : texts.formats().number(rows));
        });
    }

    private void group(String key) {
        getChildren().add(Styled.label(texts.get(key), "group"));
    }

    private void entry(ViewId view, Feather icon) {
        Label count = Styled.rigid(Styled.label("", "muted"));
        counts.put(view, count);
        HBox entry =
                Styled.as(new HBox(new FontIcon(icon), new Label(texts.word(view)), Styled.spacer(), count), "entry");
        entry.setId("view-" + Names.of(view));
        entry.setAccessibleText(texts.word(view));
        Pressable.make(entry, () -> navigator.show(view));
        navigator
                .current()
                .addListener((property, old, now) ->
                        entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == view));
        getChildren().add(entry);
    }
}
