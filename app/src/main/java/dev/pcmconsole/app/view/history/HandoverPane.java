package dev.pcmconsole.app.view.history;

import dev.pcmconsole.app.kit.alerts.AlertLine;
import dev.pcmconsole.app.kit.detail.LazyList;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The six sections of a handover. */
final class HandoverPane extends VBox implements View {
    private static final int LISTED = 100;
    private static final int ACROSS = 3;

    private final ViewContext context;
    private final List<Panel> panels =
            Stream.generate(Panel::new).limit(2 * ACROSS).toList();
    private final Supplier<List<Message>> problems;
    private final Runnable focusPeriod;
    private @Nullable HandoverText shown;

    /** {@code problems} is asked at the moment of copying or saving, since the history may have failed after it was read. */
    HandoverPane(ViewContext context, Supplier<List<Message>> problems, Runnable focusPeriod) {
        this.focusPeriod = focusPeriod;
        this.problems = problems;
        this.context = context;
        getStyleClass().addAll("page", "handover");
        for (int row = 0; row < 2; row++) {
            HBox across = Styled.grow(Styled.as(new HBox(), "gapped"));
            across.getChildren().addAll(panels.subList(ACROSS * row, ACROSS * (row + 1)));
            across.setPrefHeight(0);
            getChildren().add(across);
        }
    }

    @Override
    public Parent root() {
        return this;
    }

    @Override
    public void show(ScopedFleet fleet) {
        // A handover is read from the history.
    }

    @Override
    public void focusFilter() {
        focusPeriod.run();
    }

    void show(HandoverText text) {
        shown = text;
        for (int i = 0; i < panels.size(); i++) {
            panels.get(i).show(text.sections().get(i));
        }
    }

    void copy() {
        markdown().ifPresent(text -> {
            Styled.copy(text);
            context.notices().accept(Shown.marked(Mark.DONE, context.texts().get("handover.copied")));
        });
    }

    void save() {
        markdown()
                .ifPresent(text -> context.files()
                        .saveAs("handover-" + LocalDate.now(context.backend().clock()) + ".md")
                        .ifPresent(file -> context.background().call(() -> write(text, file), context.notices())));
    }

    private Optional<String> markdown() {
        if (shown == null) {
            context.notices().accept(Shown.marked(Mark.BAD, context.texts().get("handover.unread")));
            return Optional.empty();
        }
        return Optional.of(
                shown.markdown(problems.get().stream().map(context.texts()::get).toArray(String[]::new)));
    }

    private Shown write(String text, Path file) {
        try {
            AtomicFiles.write(file, out -> out.write(text));
            return Shown.marked(Mark.DONE, context.texts().get("handover.saved", file.toString()));
        } catch (IOException e) {
            return Shown.marked(Mark.BAD, context.texts().get(TextFiles.explain(file, e)));
        }
    }

    private final class Panel extends VBox {
        private final Label title = Styled.label("", "heading");
        private final LazyList<HandoverText.Line, AlertLine> list = new LazyList<>(
                2 * AlertLine.LEAST_HEIGHT,
                index -> new AlertLine(true),
                (node, line) -> node.set(line.mark(), line.text(), "", line.rest()));
        private final Label note = Styled.label("", "muted", "section-note");

        Panel() {
            getStyleClass().addAll("panel", "attention");
            title.setWrapText(true);
            title.setMinHeight(USE_PREF_SIZE);
            note.setWrapText(true);
            getChildren().addAll(title, list.scrolledBy(Styled.scrolling(new VBox(list, note))));
            Styled.grow(this).setPrefWidth(0);
        }

        void show(HandoverText.Section section) {
            int more = section.lines().size() - LISTED;
            title.setText(section.title());
            note.setText(((more > 0 ? context.texts().get("handover.inMarkdown", more) + " " : "") + section.note())
                    .strip());
            list.show(section.lines().stream().limit(LISTED).toList());
        }
    }
}
