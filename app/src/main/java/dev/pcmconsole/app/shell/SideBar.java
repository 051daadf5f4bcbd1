package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.Map;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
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
        ViewId.Group group = ViewId.Group.NONE;
        for (ViewId view : ViewId.values()) {
            if (view.group() != group) {
                group = view.group();
                group.heading(texts).ifPresent(heading -> getChildren().add(Styled.label(heading, "group")));
            }
            entry(view);
        }
    }

    /** A kind that no source has reported has no count, rather than zero. */
    void show(Fleet fleet) {
        counts.forEach((view, label) -> {
            RowKind kind = view.kind().orElse(null);
            long rows = kind == RowKind.ALERTS
                    ? fleet.alerts().stream().filter(Alert::active).count()
                    : kind == null ? 0 : fleet.rows(kind).size();
            label.setText(rows == 0 ? "" : texts.formats().number(rows));
            label.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("critical"),
                    kind == RowKind.ALERTS
                            && fleet.alerts().stream()
                                    .anyMatch(alert -> alert.active() && alert.severity() == Severity.CRITICAL));
        });
    }

    private void entry(ViewId view) {
        Label count = Styled.rigid(Styled.label("", "muted"));
        counts.put(view, count);
        HBox entry = Styled.as(
                new HBox(new FontIcon(view.icon()), new Label(view.title(texts)), Styled.spacer(), count), "entry");
        entry.setId("view-" + Names.of(view));
        entry.setAccessibleText(view.title(texts));
        Pressable.make(entry, () -> navigator.show(view));
        navigator
                .current()
                .addListener((property, old, now) ->
                        entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == view));
        getChildren().add(entry);
    }
}
