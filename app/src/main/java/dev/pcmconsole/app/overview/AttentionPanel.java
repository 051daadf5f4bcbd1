package dev.pcmconsole.app.overview;

import dev.pcmconsole.app.text.Printable;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.EmptyState;
import dev.pcmconsole.app.ui.Mark;
import dev.pcmconsole.app.ui.Pressable;
import dev.pcmconsole.app.ui.Shown;
import dev.pcmconsole.app.ui.ShownNode;
import dev.pcmconsole.app.ui.Styled;
import dev.pcmconsole.app.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Concern;
import dev.pcmconsole.model.insight.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The list of what needs attention. */
final class AttentionPanel extends VBox {
    private static final int LISTED = 40;

    private final ViewContext context;
    private final Texts texts;
    private final Label count = Styled.label("", "muted");
    private final VBox list = new VBox();
    private final ScrollPane scroll = Styled.scrolling(list);
    private final EmptyState calm = Styled.grow(new EmptyState());
    private final List<Entry> entries = new ArrayList<>();

    AttentionPanel(ViewContext context) {
        this.context = context;
        texts = context.texts();
        getStyleClass().addAll("panel", "attention");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        Styled.label(texts.get("overview.attention"), "heading"),
                                        Styled.spacer(),
                                        count),
                                "panel-header"),
                        scroll,
                        calm);
    }

    /** All is called well only once every source has been heard. */
    void show(List<Concern> concerns, Fleet fleet) {
        count.setText(
                concerns.size() > LISTED
                        ? texts.get("table.rowsOf", LISTED, concerns.size())
                        : concerns.isEmpty() ? "" : texts.formats().number(concerns.size()));
        Styled.resize(list, entries, Math.min(LISTED, concerns.size()), Entry::new);
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).set(concerns.get(i));
        }
        Styled.show(scroll, !concerns.isEmpty());
        Styled.show(calm, concerns.isEmpty());
        if (fleet.sources().isEmpty()) {
            calm.set(new EmptyState.Words(Feather.LINK, texts.get("table.noSource"), ""));
        } else if (new Coverage(fleet.sources()).loading()) {
            calm.set(new EmptyState.Words(Feather.LOADER, texts.get("table.loading"), texts.get("table.loading.why")));
        } else {
            calm.set(new EmptyState.Words(
                    Feather.CHECK_CIRCLE, texts.get("overview.calm"), texts.get("overview.calm.why")));
        }
    }

    private final class Entry extends VBox {
        private final ShownNode headline = Styled.grow(Styled.as(new ShownNode(null).wrapping(), "headline"));
        private final Label age = Styled.rigid(Styled.label("", "muted"));
        private final Label detail = Styled.label("", "muted", "explanation");
        private @Nullable Link link;

        Entry() {
            getStyleClass().add("concern");
            detail.setWrapText(true);
            getChildren().addAll(Styled.as(new HBox(headline, age), "gapped"), detail);
            Pressable.make(this, () -> Optional.ofNullable(link).ifPresent(context.links()));
        }

        void set(Concern concern) {
            link = concern.link();
            String title = texts.get(concern.headline());
            headline.set(
                    Shown.marked(concern.severity() == Concern.Severity.CRITICAL ? Mark.BAD : Mark.WARNING, title));
            detail.setText(Printable.line(texts.get(concern.detail())));
            age.setText(concern.since() == null ? "" : texts.formats().age(concern.since()));
            setAccessibleText(String.join(". ", texts.word(concern.severity()), title, detail.getText()));
        }
    }
}
