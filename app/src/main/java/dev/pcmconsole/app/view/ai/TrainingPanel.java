package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.logs.LogViewer;
import dev.pcmconsole.app.kit.table.RowTable;
import dev.pcmconsole.app.kit.table.TableModel;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Optional;
import javafx.beans.InvalidationListener;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A cluster's training tasks, above the log of the chosen one. */
final class TrainingPanel extends VBox {
    private final TrainingTable spec;
    private final TableModel<Task> model;
    private final RowTable<Task> table;
    private final LogViewer log;
    private final Label logTitle = Styled.label("", "heading");
    private final VBox logPanel;
    private final Texts texts;

    TrainingPanel(ViewContext context) {
        texts = context.texts();
        spec = new TrainingTable(context.presenter());
        model = new TableModel<>("training", spec, context);
        table = Styled.grow(new RowTable<>(model, context));
        table.setId("ai.tasks");
        table.setOnOpen(task -> context.links().accept(Link.toRow(RowKind.TASKS, task.key())));
        log = Styled.grow(new LogViewer(context));
        VBox tasks = Styled.grow(Styled.as(
                new VBox(Styled.label(texts.get("ai.tasks"), "heading", "table-heading"), table),
                "panel",
                "table-panel"));
        logPanel = Styled.grow(Styled.as(new VBox(logTitle, log), "panel", "ai-panel"));
        tasks.setPrefHeight(100);
        logPanel.setPrefHeight(170);
        getStyleClass().add("gapped");
        getChildren().addAll(tasks, logPanel);
        model.selectionProperty().addListener((property, old, now) -> follow());
        table.getItems().addListener((InvalidationListener) changed -> follow());
        sceneProperty().addListener((property, old, now) -> {
            if (now == null) {
                log.close();
            }
        });
    }

    void show(Participant row, ScopedFleet fleet) {
        spec.narrowTo(row.key());
        model.show(fleet);
    }

    /** Closes the log. The hidden table still takes the fleet, so that it does not keep an older one in memory. */
    void hide(@Nullable ScopedFleet fleet) {
        log.close();
        Optional.ofNullable(fleet).ifPresent(model::show);
    }

    private void follow() {
        String lead = model.selectionProperty().get().lead();
        Task chosen = table.getItems().stream()
                .filter(task -> task.key().equals(lead))
                .map(Task.class::cast)
                .findFirst()
                .orElse(null);
        Styled.show(logPanel, chosen != null);
        if (chosen != null && getScene() != null) {
            logTitle.setText(texts.get("ai.log", Printable.line(chosen.name())));
            log.show(chosen);
        } else if (chosen == null && !table.getItems().isEmpty()) {
            model.choose(table.getItems().get(0).key());
        } else {
            log.close();
        }
    }
}
