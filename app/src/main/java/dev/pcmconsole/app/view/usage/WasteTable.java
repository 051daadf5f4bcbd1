package dev.pcmconsole.app.view.usage;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.archive.ArchiveTab;
import dev.pcmconsole.app.kit.archive.EfficiencyWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.Waste;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.kordamp.ikonli.feather.Feather;

/** The jobs of a period that asked for much more than they used. */
record WasteTable(Presenter show, Supplier<UsageReport> report, Supplier<Optional<EmptyState.Words>> loading)
        implements ReportTable<Task> {
    private static final Schema<Task> SCHEMA = new SchemaBuilder<Task>()
            .text("id", task -> requireNonNullElse(task.arrayId(), task.id()))
            .text("name", Task::name)
            .text("user", Task::user)
            .text("tenant", Task::tenant)
            .participant()
            .count("unusedCpuHours", Waste::unusedCpuHours)
            .number("cpuEfficiencyPercent", Unit.PERCENT, Task::cpuEfficiencyPercent)
            .count("unusedGibHours", Waste::unusedGibHours)
            .number("memoryEfficiencyPercent", Unit.PERCENT, Task::memoryEfficiencyPercent)
            .count("cpus", Task::cpus)
            .count("gpus", Task::gpus)
            .number("memoryBytes", Unit.BYTES, Task::memoryBytes)
            .number("elapsedSeconds", Unit.SECONDS, Task::elapsedSeconds)
            .time("ended", Task::ended)
            .buildApart("waste");

    @Override
    public Schema<Task> schema() {
        return SCHEMA;
    }

    @Override
    public List<Task> rows(ScopedFleet fleet) {
        return report.get().waste().stream()
                .filter(task -> fleet.scope().holds(task, task.tenant()))
                .toList();
    }

    @Override
    public List<Column<Task>> columns() {
        return new Columns<>(SCHEMA, show.texts())
                .field("id", 80)
                .field("name", 110)
                .field("user", 90)
                .field("tenant", 120)
                .field("unusedCpuHours", 130)
                .field("cpuEfficiencyPercent", 120, task -> show.percent(task.cpuEfficiencyPercent()))
                .field("unusedGibHours", 130)
                .field("memoryEfficiencyPercent", 130, task -> show.percent(task.memoryEfficiencyPercent()))
                .field("participant", 130)
                .priority("id", "user", "unusedCpuHours", "cpuEfficiencyPercent", "unusedGibHours", "name")
                .build();
    }

    @Override
    public Comparator<Task> defaultOrder() {
        return SCHEMA.field("unusedCpuHours").order(true).thenComparing(Task::key);
    }

    @Override
    public void describe(Task row, Fleet fleet, DetailBuilder detail) {
        detail.status(show.state(row))
                .fact(
                        "field.id",
                        Shown.text(requireNonNullElse(row.arrayId(), row.id())).linkedTo(ArchiveTab.linkTo(row)))
                .ifKnown("field.user", show.user(row.user()))
                .fact("field.tenant", show.tenant(row))
                .fact("field.participant", show.participant(row.participant()))
                .fact("field.ended", show.time(row.ended()))
                .fact("field.elapsedSeconds", show.quantity(row.elapsedSeconds(), Unit.SECONDS))
                .ifKnown("field.gpus", show.count(row.gpus()))
                .fact("field.cpuEfficiencyPercent", EfficiencyWords.cpu(row, show))
                .fact("field.memoryEfficiencyPercent", EfficiencyWords.memory(row, show))
                .section("usage.method")
                .item(Shown.text(sourceHint()), Shown.NOTHING);
    }

    @Override
    public String filterHint() {
        return "cpuEfficiencyPercent<10";
    }

    @Override
    public String sourceHint() {
        return show.texts().get("waste.method", Waste.FAIR_PERCENT, Waste.RANKED);
    }

    @Override
    public EmptyState.Words nothing() {
        return new EmptyState.Words(Feather.INBOX, show.texts().get("waste.nothing"), sourceHint());
    }
}
