package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One line of a confirmation: a participant's heading, or a target with how it stands. */
final class TargetCell extends ListCell<Batch.Entry> {
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");

    private final Batch batch;
    private final Texts texts;
    private final Label name = Styled.grow(Styled.label("", "target-name"));
    private final ShownNode state = Styled.rigid(new ShownNode(null));
    private final Label words = Styled.label("", "muted");
    private final VBox box = new VBox(Styled.as(new HBox(name, state), "gapped"), words);

    TargetCell(Batch batch, Texts texts) {
        this.batch = batch;
        this.texts = texts;
        name.setMaxWidth(Double.MAX_VALUE);
        name.setMinHeight(USE_PREF_SIZE);
        words.setWrapText(true);
        setPrefWidth(0);
    }

    @Override
    protected double computePrefHeight(double width) {
        ListView<Batch.Entry> list = getListView();
        return list == null || getGraphic() == null
                ? super.computePrefHeight(width)
                : snappedTopInset() + box.prefHeight(Math.max(200, list.getWidth() - 40)) + snappedBottomInset();
    }

    @Override
    protected void updateItem(Batch.@Nullable Entry entry, boolean empty) {
        super.updateItem(entry, empty);
        setGraphic(entry == null || empty ? null : box);
        if (entry == null || empty) {
            return;
        }
        pseudoClassStateChanged(HEADING, entry.offer == null);
        name.setText(Printable.line(entry.label));
        state.set(stateOf(entry));
        words.setText(wordsOf(entry).map(Printable::line).collect(Collectors.joining("\n")));
        Styled.show(words, !words.getText().isEmpty());
        setAccessibleText(String.join(". ", name.getText(), state.get().text(), words.getText()));
    }

    private Shown stateOf(Batch.Entry entry) {
        Outcome outcome = entry.outcome();
        if (entry.offer instanceof Offer.Refused) {
            return Shown.marked(Mark.OFF, texts.get("confirm.leftOut"));
        }
        if (entry.soFar != null) {
            return Shown.marked(Mark.RUNNING, texts.get("confirm.underWay"));
        }
        if (entry.busy) {
            return Shown.marked(
                    Mark.RUNNING,
                    outcome == Outcome.UNKNOWN ? texts.get("confirm.checking") : texts.get("action.sending"));
        }
        if (outcome == null && entry.offer != null && batch.stage() == Batch.Stage.ENDED) {
            outcome = Outcome.NOT_SENT;
        }
        if (outcome != null) {
            return Shown.marked(ActionSheets.markOf(outcome), texts.word(outcome));
        }
        return entry.offer instanceof Offer.Ready ready ? ownerAndCount(ready) : Shown.NOTHING;
    }

    /** Many users give their jobs the same name, so a confirmation says whose each one is. */
    private Shown ownerAndCount(Offer.Ready ready) {
        String user = ready.target().row() instanceof Task task ? task.user() : null;
        String count = ready.count() > 1 ? texts.get("confirm.tasks", ready.count()) : null;
        return Shown.text(Stream.of(user, count).filter(Objects::nonNull).collect(Collectors.joining(" · ")));
    }

    private Stream<String> wordsOf(Batch.Entry entry) {
        if (entry.offer instanceof Offer.Refused refused) {
            return Stream.of(texts.get(refused.reason()));
        }
        Result result = entry.result();
        if (result == null) {
            return Stream.empty();
        }
        String notDone = entry.soFar == null ? "✗ " : "… ";
        return Stream.concat(
                Stream.of(texts.get(result.message())),
                result.parts().stream()
                        .map(part -> (part.done() ? "✓ " : notDone) + part.label() + ": " + texts.get(part.message())));
    }
}
