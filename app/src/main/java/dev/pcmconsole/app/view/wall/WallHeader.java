package dev.pcmconsole.app.view.wall;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The board's name, the place in the rotation, the data's age and the running clock, over the banner of old data. */
final class WallHeader extends VBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    private final Texts texts;
    private final Label title = Styled.rigid(Styled.label("", "wall-title"));
    private final Label scope = Styled.label("", "wall-scope");
    private final Label paused;
    private final Map<Board, Region> dots = new EnumMap<>(Board.class);
    private final ShownNode maintenance = new ShownNode(null);
    private final ShownNode trouble = new ShownNode(null);
    private final ShownNode age = Styled.rigid(new ShownNode(null));
    private final Label clock = Styled.rigid(Styled.label("", "wall-clock"));
    private final Label unchecked = Styled.label("", "wall-banner", "unchecked");
    private final Label banner = Styled.label("", "wall-banner");

    WallHeader(List<Board> boards, boolean demo, Texts texts) {
        this.texts = texts;
        Label badge = Styled.rigid(Styled.label(texts.get("wall.demo"), "badge"));
        paused = Styled.rigid(Styled.label(texts.get("wall.paused"), "badge"));
        HBox places = Styled.as(new HBox(), "wall-dots");
        boards.forEach(board ->
                places.getChildren().add(dots.computeIfAbsent(board, unseen -> Styled.as(new Region(), "dot"))));
        Styled.show(badge, demo);
        Styled.show(places, boards.size() > 1);
        unchecked.setMaxWidth(Double.MAX_VALUE);
        banner.setMaxWidth(Double.MAX_VALUE);
        getStyleClass().add("wall-header");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        title,
                                        scope,
                                        badge,
                                        places,
                                        paused,
                                        Styled.spacer(),
                                        maintenance,
                                        trouble,
                                        age,
                                        clock),
                                "wall-bar"),
                        unchecked,
                        banner);
        setMinHeight(USE_PREF_SIZE);
    }

    void showBoard(Board board, String scopeName) {
        title.setText(texts.word(board));
        scope.setText(Printable.line(scopeName));
        Styled.show(scope, !scopeName.isEmpty());
        dots.forEach((other, dot) -> dot.pseudoClassStateChanged(CURRENT, other == board));
    }

    void announce(Optional<Shown> line) {
        maintenance.set(line.orElse(Shown.NOTHING));
        Styled.show(maintenance, line.isPresent());
    }

    /** A failure of the rules gets a banner. The first of the other problems gets a line in the bar. */
    void tick(Instant now, Pulse pulse, boolean stopped, @Nullable Message rulesFailure, List<Message> problems) {
        Formats formats = texts.formats();
        Instant asOf = pulse.asOf();
        clock.setText(formats.timeOfDay(now, true));
        Styled.show(paused, stopped);
        unchecked.setText(rulesFailure == null ? "" : texts.get(rulesFailure));
        Styled.show(unchecked, rulesFailure != null);
        trouble.set(problems.stream()
                .filter(problem -> !problem.equals(rulesFailure))
                .findFirst()
                .map(problem -> Shown.marked(Mark.WARNING, texts.get(problem)))
                .orElse(Shown.NOTHING));
        age.set(
                switch (pulse.state()) {
                    case LOADING -> Shown.marked(Mark.WAITING, texts.get("table.loading"));
                    case LIVE -> Shown.marked(Mark.GOOD, texts.get("wall.live", formats.age(asOf)));
                    case PARTLY_OLD -> Shown.marked(Mark.WARNING, texts.get("wall.partly"));
                    case OLD -> Shown.marked(Mark.BAD, texts.get("wall.notLive"));
                });
        banner.setText(
                switch (pulse.state()) {
                    case LOADING, LIVE -> "";
                    case PARTLY_OLD ->
                        asOf == null
                                ? texts.get("wall.someSilent", pulse.old(), pulse.sources())
                                : texts.get("wall.someOld", pulse.old(), pulse.sources(), formats.age(asOf));
                    case OLD -> asOf == null ? texts.get("wall.neverRead") : texts.get("wall.old", formats.age(asOf));
                });
        Styled.show(banner, !banner.getText().isEmpty());
    }
}
