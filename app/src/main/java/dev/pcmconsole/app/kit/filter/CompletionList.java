package dev.pcmconsole.app.kit.filter;

import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.query.Completion;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;

/** The completions under a filter. It never takes the focus, so that typing goes on in the field. */
final class CompletionList extends Popup {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final Schema<?> schema;
    private final Texts texts;
    private final Consumer<Completion> onAccept;
    private final VBox box = Styled.as(new VBox(), "completions");
    private final List<ShownNode> lines = new ArrayList<>();
    private List<Completion> completions = List.of();
    private int chosen = -1;

    CompletionList(Schema<?> schema, Texts texts, Consumer<Completion> onAccept) {
        this.schema = schema;
        this.texts = texts;
        this.onAccept = onAccept;
        getContent().add(box);
        setAutoHide(true);
        setHideOnEscape(false);
        // A click elsewhere closes the list, and still does what it was meant to.
        setConsumeAutoHidingEvents(false);
    }

    void show(Region field, List<Completion> next) {
        completions = next;
        Styled.resize(box, lines, next.size(), this::newLine);
        for (int i = 0; i < next.size(); i++) {
            lines.get(i).set(Shown.text(next.get(i).word()).withAside(note(next.get(i))));
        }
        choose(-1);
        Point2D corner = field.localToScreen(0, field.getHeight() + 2);
        show(field.getScene().getWindow(), corner.getX(), corner.getY());
    }

    /** Moves up or down, and round at the ends. */
    void step(boolean down) {
        choose(Math.floorMod(down ? chosen + 1 : Math.max(0, chosen) - 1, completions.size()));
    }

    boolean hasChoice() {
        return chosen >= 0;
    }

    Completion choiceOrFirst() {
        return completions.get(Math.max(0, chosen));
    }

    /** For a name, the heading of its column, unless that says the same. */
    private String note(Completion completion) {
        if (!completion.isName()) {
            return texts.get("table.rows", completion.rows());
        }
        Field<?> field = schema.field(completion.word());
        boolean hasColumn = !(field instanceof Field.Flag) && !field.name().equals(Schema.PARTICIPANT_KEY);
        String heading = hasColumn ? texts.field(schema, field.name()) : "";
        return heading.equalsIgnoreCase(field.name()) ? "" : heading;
    }

    private void choose(int index) {
        chosen = index;
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).pseudoClassStateChanged(CHOSEN, i == index);
        }
    }

    private ShownNode newLine() {
        ShownNode line = new ShownNode(null);
        line.setOnMouseClicked(click -> onAccept.accept(completions.get(lines.indexOf(line))));
        return line;
    }
}
