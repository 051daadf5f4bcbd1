package dev.pcmconsole.app.shell.replay;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls of replay, under every view. */
public final class TimeBar extends HBox {
    private static final List<Integer> SPEEDS = List.of(1, 10, 60, 600);

    private final ReplayModel model;
    private final Texts texts;
    private final TextField time = Styled.rigid(new TextField());
    private final Label reach = Styled.label("", "muted");
    private final ShownNode recorder = Styled.as(new ShownNode(null), "recorder");
    private final Tooltip notes = new Tooltip();

    public TimeBar(ReplayModel model, ViewContext context) {
        this.model = model;
        texts = context.texts();
        getStyleClass().add("time-bar");
        Button play = Styled.iconButton(Feather.PLAY, texts.get("replay.play"), model::togglePlaying);
        play.setId("replay-play");
        model.playing.addListener(
                (property, old, now) -> ((FontIcon) play.getGraphic()).setIconCode(now ? Feather.PAUSE : Feather.PLAY));
        ComboBox<Integer> speed = Styled.rigid(new ComboBox<>(FXCollections.observableArrayList(SPEEDS)));
        speed.setConverter(Styled.labels(speed, factor -> factor + "×"));
        speed.setAccessibleText(texts.get("replay.speed"));
        speed.valueProperty().bindBidirectional(model.speed);
        time.setId("replay-time");
        time.setPromptText(texts.get("replay.goTo"));
        time.setAccessibleText(time.getPromptText());
        Styled.tip(time, texts.get("replay.timeForms"));
        time.setOnAction(event -> Moments.parse(
                        time.getText(), context.backend().present().clock())
                .ifPresentOrElse(
                        model::showExactly,
                        () -> context.notices().accept(Shown.marked(Mark.WARNING, texts.get("replay.timeForms")))));
        notes.setWrapText(true);
        notes.setMaxWidth(480);
        Tooltip.install(recorder, notes);
        getChildren()
                .addAll(
                        Styled.iconButton(Feather.SKIP_BACK, texts.get("replay.previous"), () -> model.step(false)),
                        play,
                        Styled.iconButton(Feather.SKIP_FORWARD, texts.get("replay.next"), () -> model.step(true)),
                        speed,
                        Styled.rigid(reach),
                        Styled.grow(new TimeTrack(model, texts)),
                        time,
                        recorder);
        model.loading.addListener(
                (property, old, now) -> pseudoClassStateChanged(PseudoClass.getPseudoClass("loading"), now));
        model.extent.addListener((property, old, now) -> showExtent(now));
        model.shown.addListener((property, old, now) -> showTime());
        showExtent(model.extent.get());
        showTime();
    }

    public void focusTime() {
        time.requestFocus();
        time.selectAll();
    }

    private void showTime() {
        time.setText(model.shown
                .get()
                .map(moment -> texts.formats().fullTime(moment.time()))
                .orElse(""));
    }

    /** The first note says who records. Any further one is trouble, and is shown in its place. */
    private void showExtent(JournalExtent extent) {
        reach.setText(
                extent.recorded().isEmpty()
                        ? extent.notes().size() > 1 ? "" : texts.get("replay.empty")
                        : texts.get(
                                "replay.reach",
                                Duration.ofSeconds(Math.max(
                                        0,
                                        Duration.between(
                                                        extent.recorded().get(0).from(), model.now())
                                                .toSeconds()))));
        List<String> lines = extent.notes().stream().map(texts::get).toList();
        notes.setText(String.join("\n", lines));
        recorder.set(
                lines.size() > 1
                        ? Shown.marked(Mark.WARNING, lines.get(1))
                        : Shown.NOTHING.withAside(lines.stream().findFirst().orElse("")));
    }
}
