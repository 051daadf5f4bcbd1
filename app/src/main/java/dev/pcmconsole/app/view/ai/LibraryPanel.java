package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.ai.TrainingChoices;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The datasets and algorithms of the chosen cluster's adapter, and the way to an algorithm's code. */
final class LibraryPanel extends VBox {
    private final ViewContext context;
    private final Texts texts;
    private final TrainingChoices shelf;
    private final TrainingChoices.Pick card = new TrainingChoices.Pick();
    private final Label title = Styled.grow(Styled.label("", "heading"));
    private @Nullable Participant cluster;

    LibraryPanel(ViewContext context) {
        this.context = context;
        texts = context.texts();
        shelf = new TrainingChoices(context);
        ShownNode status = new ShownNode(null).wrapping();
        status.setMinHeight(USE_PREF_SIZE);
        shelf.status.addListener((property, old, now) -> {
            status.set(now);
            Styled.show(status, now.mark() != null && now.mark() != Mark.WAITING);
        });
        Button open = Styled.button(texts.get("ai.code.open"), this::openCode);
        open.disableProperty().bind(shelf.algorithm.chosen.isNull().or(card.chosen.isNull()));
        title.setMaxWidth(Double.MAX_VALUE);
        getStyleClass().addAll("panel", "ai-panel", "library");
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        title,
                                        Styled.iconButton(Feather.REFRESH_CW, texts.get("ai.reload"), shelf::reload)),
                                "ai-row"),
                        Styled.as(
                                new HBox(
                                        choice("ai.taskType", shelf.taskType),
                                        choice("ai.resourceType", shelf.resourceType)),
                                "ai-row"),
                        status,
                        Styled.label(texts.get("ai.datasets"), "field-label"),
                        list("ai.datasets", shelf.dataset),
                        Styled.label(texts.get("ai.algorithms"), "field-label"),
                        list("ai.algorithms", shelf.algorithm),
                        Styled.as(new HBox(choice("ai.card", card), open), "ai-row"));
    }

    void show(Participant row) {
        cluster = row;
        Cluster facts = AiSchema.cluster(row);
        title.setText(Printable.line(texts.get("ai.library", facts.adapter().name())));
        if (!card.items.equals(facts.cards())) {
            card.offer(facts.cards());
        }
        shelf.show(facts.adapter());
    }

    private void openCode() {
        Participant row = cluster;
        if (row != null) {
            Cluster facts = AiSchema.cluster(row);
            shelf.training()
                    .ifPresent(training -> CodeEditor.open(
                            row,
                            new CodeAddress(
                                    facts.adapter().id(), facts.id(), card.value(), training, shelf.algorithm.value()),
                            context));
        }
    }

    private ComboBox<String> choice(String key, TrainingChoices.Pick pick) {
        ComboBox<String> box = Styled.grow(new ComboBox<>());
        pick.bind(box);
        box.setId(key);
        box.setPromptText(texts.get(key));
        box.setAccessibleText(texts.get(key));
        Styled.tip(box, texts.get(key));
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }

    private ListView<String> list(String key, TrainingChoices.Pick pick) {
        ListView<String> list = Styled.grow(Styled.as(new ListView<>(pick.items), "names"));
        list.setId(key);
        list.setAccessibleText(texts.get(key));
        list.setPrefHeight(0);
        list.setPlaceholder(Styled.label(Formats.UNKNOWN, "muted"));
        pick.chosen.addListener((property, old, now) -> list.getSelectionModel().select(pick.items.indexOf(now)));
        list.getSelectionModel().selectedItemProperty().addListener((property, old, now) -> {
            if (now != null) {
                pick.chosen.set(now);
            }
        });
        return list;
    }
}
