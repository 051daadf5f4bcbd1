package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.detail.LineList;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Names a write and each of its targets, asks once, and then shows how each one fares. */
final class ConfirmSheet {
    private static final int WARNINGS = 8;

    private final Batch batch;
    private final ViewContext context;
    private final Texts texts;
    private final @Nullable Runnable closeForm;
    private final ListView<Batch.Entry> list = Styled.as(new ListView<>(), "targets");
    private final TextField typed = new TextField();
    private final Node preamble;
    private final VBox typing;
    private final ProgressBar progress = new ProgressBar();
    private final Sheet sheet;
    private final Button back;
    private final Button go;
    private final Button stop;
    private final Button check;
    private final Button retry;
    private final Button show;
    private final Button close;

    /** {@code closeForm} closes the form that lies under it, if there is one. */
    ConfirmSheet(Batch batch, ViewContext context, @Nullable Runnable closeForm) {
        this.batch = batch;
        this.context = context;
        this.closeForm = closeForm;
        texts = context.texts();
        WritePlan order = batch.order;
        String title = texts.get(order.action().title());
        list.getItems().setAll(batch.entries);
        list.setCellFactory(view -> new TargetCell(batch, texts));
        list.setAccessibleText(texts.get("confirm.targets"));
        list.setMinHeight(60);
        typed.setId("confirm-phrase");
        Label ask = new Label(order.phraseToType()
                .map(phrase -> texts.get("confirm.type", Printable.line(phrase)))
                .orElse(""));
        ask.setLabelFor(typed);
        typing = Styled.as(new VBox(ask, typed), "field");
        progress.setMaxWidth(Double.MAX_VALUE);
        VBox.setVgrow(list, Priority.ALWAYS);
        preamble = preamble(order);
        VBox body = Styled.as(new VBox(preamble, list, typing, progress), "gapped");
        body.setMinHeight(0);
        sheet = new Sheet(title, body, Sheet.Size.NARROW);
        back = sheet.button(closeForm == null ? texts.get("confirm.dismiss") : texts.get("confirm.back"), this::leave);
        // A number in brackets would read as a job id here, as it does in the targets' names.
        String label = order.ready() > 1 ? texts.get("confirm.goTimes", order.ready(), title) : title;
        go = order.destructive()
                ? sheet.destructiveButton(label, batch::send, texts.get("keys.notByEnter"))
                : sheet.button(label, batch::send, "accent");
        go.setId("confirm");
        stop = sheet.button(texts.get("confirm.stop"), batch::stop);
        check = sheet.button(texts.get("confirm.check"), batch::checkAgain);
        retry = sheet.button(texts.get("confirm.retry"), batch::send);
        show = sheet.button(texts.get("confirm.show"), () -> {
            finish();
            batch.link().ifPresent(context.links());
        });
        close = sheet.button(texts.get("confirm.close"), this::finish, "accent");
        sheet.setOnEscape(this::escape);
        typed.textProperty().addListener((property, old, now) -> update());
        batch.onSettledLater(attempt -> context.notices()
                .accept(Shown.marked(ActionSheets.markOf(attempt.result().outcome()), title)
                        .withAside(texts.get(attempt.result().message()))));
        batch.onChange(() -> {
            list.refresh();
            update();
        });
        update();
    }

    void open() {
        context.dialogs().open(sheet, typing.isVisible() ? typed : back);
    }

    private Node preamble(WritePlan order) {

        LineList facts = new LineList(context);
        facts.show(order.action().details().stream()
                .map(fact -> new Detail.Line(
                        Detail.Style.FACT, Shown.text(texts.label(fact, order.action())), Shown.text(fact.value())))
                .toList());
        VBox box = Styled.as(new VBox(facts), "preamble");
        Stream<Shown> warnings = order.offers().stream()
                .flatMap(offer ->
                        offer instanceof Offer.Ready ready ? Stream.ofNullable(ready.warning()) : Stream.empty())
                .distinct()
                .limit(WARNINGS)
                .map(warning -> Shown.marked(Mark.WARNING, texts.get(warning)));
        if (order.mayBeMore()) {
            warnings = Stream.concat(
                    Stream.of(Shown.marked(Mark.WARNING, texts.get("confirm.mayBeMore", order.ready()))), warnings);
        }
        Stream.concat(warnings, order.notes().stream())
                .forEach(line -> box.getChildren().add(ShownNode.of(line).wrapping()));
        Styled.show(facts, !order.action().details().isEmpty());
        ScrollPane scroll = Styled.scrolling(box);
        // The pane's own estimate takes each note for one line, and would hide the last ones.
        scroll.prefViewportHeightProperty().bind(Bindings.min(box.heightProperty(), 300));
        Styled.show(scroll, facts.isVisible() || box.getChildren().size() > 1);
        return scroll;
    }

    private void update() {
        Batch.Stage stage = batch.stage();
        boolean asking = stage == Batch.Stage.CONFIRM;
        boolean ended = stage == Batch.Stage.ENDED;
        Optional<String> phrase = batch.order.phraseToType();
        list.setPrefHeight(Math.min(
                380,
                8
                        + batch.entries.stream()
                                .limit(20)
                                .mapToInt(ConfirmSheet::heightOf)
                                .sum()));
        if (batch.soFar().isPresent()) {
            // The preview is outdated by now, and the pods need its room.
            Styled.show(preamble, false);
        }
        Styled.show(typing, asking && phrase.isPresent());
        Styled.show(
                progress,
                stage == Batch.Stage.RUNNING
                        && (batch.size() > 1 || batch.soFar().isPresent()));
        progress.setProgress(batch.progress());
        Styled.show(go, asking);
        go.setDisable(batch.size() == 0
                || phrase.filter(wanted -> !wanted.equals(typed.getText().strip()))
                        .isPresent());
        Styled.show(back, asking || (ended && keepsForm()));
        Styled.show(stop, progress.isVisible());
        Styled.show(check, ended && batch.count(Outcome.UNKNOWN) > 0);
        Styled.show(retry, ended && batch.canRetry());
        Styled.show(show, ended && batch.link().isPresent());
        Styled.show(close, ended && !keepsForm());
        if (!asking) {
            sheet.setNote(summary());
            // A long write reports every second, which must not take the focus from Stop.
            if (ended || !stop.isFocused()) {
                (ended ? close.isVisible() ? close : back : sheet).requestFocus();
            }
        }
    }

    private static int heightOf(Batch.Entry entry) {
        Result result = entry.result();
        int lines = result == null ? 0 : 2 + result.parts().size();
        return 30 + 17 * (entry.offer instanceof Offer.Refused ? 2 : lines);
    }

    /** A form stays, with what was typed, until its write is known to be done. */
    private boolean keepsForm() {
        return closeForm != null && batch.count(Outcome.DONE) + batch.count(Outcome.PARTLY) == 0;
    }

    /** It is green only if all that was chosen is done, so a target that was left out keeps it amber. */
    private Shown summary() {
        long chosen = batch.order.chosen();
        long done = batch.count(Outcome.DONE);
        Mark mark = batch.stage() == Batch.Stage.RUNNING ? Mark.RUNNING : done == chosen ? Mark.DONE : Mark.WARNING;
        return Shown.marked(mark, texts.get("confirm.progress", done, chosen));
    }

    private void escape() {
        if (batch.stage() == Batch.Stage.RUNNING) {
            batch.stop();
        } else if (back.isVisible()) {
            leave();
        } else {
            finish();
        }
    }

    private void leave() {
        context.dialogs().close(sheet);
    }

    private void finish() {
        leave();
        Optional.ofNullable(closeForm).ifPresent(Runnable::run);
    }
}
