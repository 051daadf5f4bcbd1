package dev.pcmconsole.app.detail;

import dev.pcmconsole.app.text.Printable;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Shown;
import dev.pcmconsole.app.ui.ShownNode;
import dev.pcmconsole.app.ui.Styled;
import dev.pcmconsole.app.ui.Toggles;
import dev.pcmconsole.app.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The pane beside a table: one row's summary, and its full record. */
public final class DetailPane extends VBox {
    private final Label title = Styled.label("", "detail-title");
    private final ShownNode status = new ShownNode(null);
    private final VBox callouts = Styled.as(new VBox(), "gapped");
    private final LineList lines;
    private final RecordTab record;
    private final VBox summary;
    private final ToggleButton summaryTab;
    private final ToggleButton recordTab;
    private final ScrollPane body;
    private List<Detail.Callout> shownCallouts = List.of();
    private @Nullable Row row;

    public DetailPane(RowKind kind, ViewContext context, Runnable close) {
        Texts texts = context.texts();
        lines = new LineList(context);
        record = new RecordTab(kind, context);
        summary = Styled.as(new VBox(callouts, lines), "gapped");
        body = Styled.scrolling(summary);
        summaryTab = new ToggleButton(texts.get("detail.summary"));
        recordTab = new ToggleButton(texts.get("detail.record"));
        Toggles.exclusive(List.of(summaryTab, recordTab), this::showTab);
        title.setWrapText(true);
        title.setMaxWidth(Double.MAX_VALUE);
        HBox header = new HBox(Styled.grow(title), Styled.iconButton(Feather.X, texts.get("detail.close"), close));
        header.setMinHeight(USE_PREF_SIZE);
        Styled.show(callouts, false);
        getStyleClass().addAll("panel", "detail-pane");
        getChildren().addAll(header, status, Styled.as(new HBox(summaryTab, recordTab), "detail-tabs"), body);
    }

    public void show(Row next, Detail detail) {
        if (row == null || !row.key().equals(next.key())) {
            body.setVvalue(0);
        }
        row = next;
        title.setText(Printable.line(detail.title()));
        status.set(detail.status());
        Styled.show(status, !detail.status().equals(Shown.NOTHING));
        if (!detail.callouts().equals(shownCallouts)) {
            shownCallouts = detail.callouts();
            callouts.getChildren()
                    .setAll(shownCallouts.stream().map(DetailPane::box).toList());
            Styled.show(callouts, !shownCallouts.isEmpty());
        }
        lines.show(detail.lines());
        Styled.show(recordTab, record.offers(next));
        if (!recordTab.isVisible()) {
            summaryTab.setSelected(true);
        }
        showTab();
    }

    private void showTab() {
        body.setContent(recordTab.isSelected() ? record : summary);
        if (recordTab.isSelected() && row != null) {
            record.show(row);
        }
    }

    private static VBox box(Detail.Callout callout) {
        VBox box = Styled.as(new VBox(Styled.label(callout.heading(), "heading")), "callout");
        for (Label line : List.of(
                new Label(Printable.line(callout.text())), Styled.label(Printable.line(callout.note()), "muted"))) {
            line.setWrapText(true);
            line.setMinHeight(USE_PREF_SIZE);
            Styled.show(line, !line.getText().isEmpty());
            box.getChildren().add(line);
        }
        return box;
    }
}
