package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** The training tasks of one cluster. */
final class TrainingTable implements TableSpec<Task> {
    private final Presenter show;
    private volatile String participant = "";

    TrainingTable(Presenter show) {
        this.show = show;
    }

    void narrowTo(String participantKey) {
        participant = participantKey;
    }

    @Override
    public Schema<Task> schema() {
        return WorkSchemas.TASKS;
    }

    @Override
    public List<Task> rows(ScopedFleet fleet) {
        String key = participant;
        return fleet.scoped().tasks().stream()
                .filter(task -> task.kind() == TaskKind.AI && task.isOn(key))
                .toList();
    }

    @Override
    public List<Column<Task>> columns() {
        return new Columns<>(schema(), show.texts())
                .field("name", 170)
                .field("state", 104, show::state)
                .field("elapsedSeconds", 92)
                .build();
    }

    @Override
    public Comparator<Task> defaultOrder() {
        return Comparator.comparing(Task::state)
                .thenComparing(schema().field("submitted").order(true))
                .thenComparing(Task::key);
    }

    @Override
    public void describe(Task row, Fleet fleet, DetailBuilder detail) {
        detail.status(show.state(row));
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(new EmptyState.Words(Feather.INBOX, show.texts().get("ai.noTasks"), ""));
    }

    @Override
    public String filterHint() {
        return "state:running";
    }

    @Override
    public String sourceHint() {
        return show.texts().get("ai.sourceHint");
    }
}
