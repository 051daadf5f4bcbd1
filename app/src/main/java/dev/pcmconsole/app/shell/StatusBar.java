package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;

/** Each source's state and age, the latest notice, and the clock. Pressing the sources lists them in full. */
final class StatusBar extends HBox {
    private static final Duration NOTICE_LASTS = Duration.ofSeconds(8);
    private static final int LISTED = 60;
    private static final int CHIPS = 5;
    private static final int CHIPS_BESIDE_NOTICE = 2;

    private final ViewContext context;
    private final Texts texts;
    private final HBox chipRow = Styled.as(new HBox(), "sources");
    private final List<ShownNode> chips = new ArrayList<>();
    private final ShownNode notice = Styled.as(new ShownNode(null), "notice");
    private final Label clock = Styled.rigid(Styled.label("", "muted"));
    private final Popup popup = new Popup();
    private final LineList list;
    private List<SourceStatus> sources = List.of();
    private Instant noticeEnds = Instant.MIN;

    StatusBar(ViewContext context, List<Button> buttons) {
        this.context = context;
        texts = context.texts();
        list = new LineList(context);
        chipRow.setMinWidth(0);
        chipRow.setAccessibleText(texts.get("detail.sources"));
        Pressable.make(chipRow, this::openList);
        getStyleClass().add("status-bar-row");
        getChildren().addAll(chipRow, Styled.spacer(), notice);
        getChildren().addAll(buttons);
        getChildren().add(clock);
        context.seconds().addListener((property, old, now) -> tick());
        tick();
    }

    void show(Fleet fleet) {
        sources = fleet.sources();
        tick();
    }

    /** Shows a notice for some seconds, and a warning or an error for longer. */
    void notice(Shown text) {
        notice.set(text);
        noticeEnds = context.backend()
                .present()
                .clock()
                .instant()
                .plus(NOTICE_LASTS.multipliedBy(text.mark() == Mark.DONE ? 1 : 4));
        tick();
    }

    private void tick() {
        boolean noticing = context.backend().present().clock().instant().isBefore(noticeEnds);
        List<Shown> shown = SourceWords.chips(sources, noticing ? CHIPS_BESIDE_NOTICE : CHIPS, texts);
        Styled.resize(chipRow, chips, shown.size(), () -> new ShownNode(null));
        for (int i = 0; i < shown.size(); i++) {
            chips.get(i).set(shown.get(i));
        }
        clock.setText(texts.formats().wallClock());
        Styled.show(notice, noticing);
        if (popup.isShowing()) {
            fillList();
        }
    }

    private void fillList() {
        list.show(SourceWords.lines(sources, texts).stream().limit(LISTED * 2).toList());
    }

    private void openList() {
        fillList();
        if (popup.getContent().isEmpty()) {
            popup.getContent().add(Styled.as(new VBox(Styled.scrolling(list)), "panel", "source-list"));
            popup.setAutoHide(true);
            popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_BOTTOM_LEFT);
        }
        Point2D corner = localToScreen(8, -4);
        popup.show(getScene().getWindow(), corner.getX(), corner.getY());
    }
}
