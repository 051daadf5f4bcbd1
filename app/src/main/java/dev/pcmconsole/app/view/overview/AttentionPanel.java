package dev.pcmconsole.app.view.overview;

import dev.pcmconsole.app.kit.alerts.AlertCharts;
import dev.pcmconsole.app.kit.alerts.AlertLine;
import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.LazyList;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The list of what needs attention. */
final class AttentionPanel extends VBox {
    private static final int LISTED = 40;

    private final ViewContext context;
    private final Texts texts;
    private final Label count = Styled.label("", "muted");
    private final ShownNode maintenance;
    private final VBox problems = new VBox(4);
    private final List<ShownNode> problemLines = new ArrayList<>();
    private final LazyList<Alert, AlertLine> list;
    private final ScrollPane scroll;
    private final EmptyState calm = Styled.grow(new EmptyState());
    private List<Alert> shown = List.of();

    AttentionPanel(ViewContext context) {
        this.context = context;
        texts = context.texts();
        list = new LazyList<>(AlertLine.LEAST_HEIGHT, this::newLine, (line, alert) -> line.set(alert, texts));
        scroll = list.scrolledBy(Styled.scrolling(list));
        Hyperlink all = new Hyperlink(texts.get("overview.allAlerts"));
        all.setOnAction(event -> context.links().accept(Link.toRows(RowKind.ALERTS, "")));
        maintenance = new ShownNode(context.links()).wrapping();
        maintenance.setMinHeight(USE_PREF_SIZE);
        Styled.show(maintenance, false);
        problems.setMinHeight(USE_PREF_SIZE);
        getStyleClass().addAll("panel", "attention");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        Styled.label(texts.get("overview.attention"), "heading"),
                                        count,
                                        Styled.spacer(),
                                        all),
                                "panel-header"),
                        maintenance,
                        problems,
                        scroll,
                        calm);
    }

    void announce(Optional<Shown> line) {
        maintenance.set(line.orElse(Shown.NOTHING));
        Styled.show(maintenance, line.isPresent());
    }

    /** {@code troubles} are those of the alerting itself, and stand above the list. */
    void show(List<Alert> alerts, Fleet whole, List<Message> troubles) {
        Styled.resize(problems, problemLines, troubles.size(), () -> new ShownNode(null).wrapping());
        for (int i = 0; i < troubles.size(); i++) {
            Message trouble = troubles.get(i);
            problemLines
                    .get(i)
                    .set(Shown.marked(
                            trouble.equals(whole.alertCheck().failure()) ? Mark.BAD : Mark.WARNING,
                            texts.get(trouble)));
        }
        Styled.show(problems, !troubles.isEmpty());
        count.setText(
                alerts.size() > LISTED
                        ? texts.get("table.rowsOf", LISTED, alerts.size())
                        : alerts.isEmpty() ? "" : texts.formats().number(alerts.size()));
        shown = alerts;
        list.show(alerts.stream().limit(LISTED).toList());
        Styled.show(scroll, !alerts.isEmpty());
        Styled.show(calm, alerts.isEmpty());
        calm.set(AlertWords.whenNone(whole, texts.get("overview.calm"), texts.get("overview.calm.why"), texts));
    }

    private AlertLine newLine(int index) {
        AlertLine line = new AlertLine(true);
        Pressable.make(line, () -> {
            Alert alert = shown.get(index);
            context.links().accept(AlertCharts.target(alert));
        });
        return line;
    }
}
