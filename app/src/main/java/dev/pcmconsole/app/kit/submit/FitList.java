package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Where the job that is being typed would fit. A click or Enter takes a queue into the form. */
final class FitList extends ListView<Fit> {
    private static final int ROW_HEIGHT = 26;
    private static final int ROWS = 4;

    private final ViewContext context;
    private final Set<ParticipantRef> reachable;
    private final LatestJob<List<Fit>> ranking;

    FitList(ViewContext context, Set<ParticipantRef> reachable, Consumer<Queue> choose) {
        this.context = context;
        this.reachable = reachable;
        ranking = new LatestJob<>(context.background(), fits -> getItems().setAll(fits));
        getStyleClass().add("fits");
        setFixedCellSize(ROW_HEIGHT);
        setPrefHeight(ROWS * ROW_HEIGHT + 10);
        setMinHeight(USE_PREF_SIZE);
        setPlaceholder(Styled.label(context.texts().get("submit.noQueues"), "muted"));
        setCellFactory(list -> new FitCell(context.texts(), choose));
        setOnKeyPressed(key -> {
            Fit fit = getSelectionModel().getSelectedItem();
            if (fit != null && (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE)) {
                choose.accept(fit.queue());
                key.consume();
            }
        });
    }

    void show(Demand demand, Applicant who) {
        ranking.submit(() -> Fit.rank(
                demand,
                who,
                Room.of(context.backend().fleets().latest()).stream()
                        .filter(room -> reachable.contains(room.queue().participant()))
                        .toList()));
    }

    private static final class FitCell extends ListCell<Fit> {
        private final Texts texts;
        private final ShownNode queue = Styled.grow(new ShownNode(null));
        private final ShownNode verdict = new ShownNode(null);
        private final HBox line = new HBox(queue, verdict);

        FitCell(Texts texts, Consumer<Queue> choose) {
            this.texts = texts;
            line.setAlignment(Pos.CENTER_LEFT);
            setPrefWidth(0);
            setOnMouseClicked(
                    click -> Optional.ofNullable(getItem()).map(Fit::queue).ifPresent(choose));
        }

        @Override
        protected void updateItem(@Nullable Fit fit, boolean empty) {
            super.updateItem(fit, empty);
            setGraphic(fit == null ? null : line);
            if (fit != null) {
                Shown name = FitWords.queue(fit);
                Shown why = FitWords.verdict(fit, texts);
                Long waiting = fit.queue().pending();
                queue.set(name.withAside(
                        waiting == null || waiting == 0 ? "" : texts.get("advice.where.waiting", waiting)));
                verdict.set(why);
                setAccessibleText(name.text() + ", " + why.asText());
            }
        }
    }
}
