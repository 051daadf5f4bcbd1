package dev.pcmconsole.app.view.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ai.AiButtons;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.serving.PodsTab;
import dev.pcmconsole.app.kit.submit.SubmitButtons;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of the Tasks view. */
final class TasksTable implements TableSpec<Task> {
    private final Presenter show;
    private final Texts texts;
    private final Schema<Task> schema;

    private final PastRows past;

    TasksTable(Presenter show, PastRows past) {
        this.past = past;
        this.show = show;
        texts = show.texts();
        schema = WorkSchemas.tasks(texts::get);
    }

    @Override
    public Schema<Task> schema() {
        return schema;
    }

    @Override
    public List<Task> rows(ScopedFleet fleet) {
        return past.beside(fleet);
    }

    @Override
    public List<Column<Task>> columns() {
        return new Columns<>(schema(), texts)
                .derived(new Field.Text<>("id", TasksTable::id), 90)
                .field("name", 140, this::name)
                .field("state", 106, show::state)
                .field("workload", 90)
                .field("user", 80)
                .field("queue", 80)
                .field("kind", 62)
                .field("participant", 140, this::place)
                .field("tenant", 132, show::tenant)
                .figure("gpus", 62, this::gpus)
                .field("gpuLoadPercent", 130, this::gpuLoad)
                .figure(
                        "elapsedSeconds",
                        104,
                        row -> show.quantity(
                                row.state() == TaskState.PENDING ? null : row.elapsedSeconds(), Unit.SECONDS))
                .field("reason", 140, this::reason)
                .field("cpuEfficiencyPercent", 120, row -> show.percent(row.cpuEfficiencyPercent()))
                .priority(
                        "name",
                        "id",
                        "state",
                        "user",
                        "queue",
                        "reason",
                        "gpus",
                        "participant",
                        "elapsedSeconds",
                        "tenant",
                        "workload",
                        "gpuLoadPercent")
                .build();
    }

    /** The reason of a task that never started is why it waited, and not why it ended. */
    private Shown reason(Task row) {
        if (row.endedHoldingGpus()) {
            return Shown.marked(Mark.WARNING, texts.get("tasks.stillHolds"));
        }
        Blocker blocker = row.blockedBy();
        if (blocker != null && row.podReport() != null) {
            String words = texts.get(blocker.words());
            return blocker.permanent() ? Shown.marked(Mark.BAD, words) : Shown.text(words);
        }
        if (blocker != null && row.reason() != null) {
            return (blocker.permanent() ? Shown.marked(Mark.BAD, row.reason()) : Shown.text(row.reason()))
                    .withAside(texts.get(blocker.words()));
        }
        if (row.archived() && row.state() == TaskState.FAILED && row.reason() == null) {
            Long code = row.exitCode();
            return Shown.text(code == null || code == 0 ? row.rawState() : texts.get("history.exit", code.toString()));
        }
        return neverStarted(row) ? Shown.text(texts.get("tasks.neverStarted")) : Shown.text(row.reason());
    }

    /** What it holds stands before what it wants, where the two differ and it holds any or should. */
    private Shown gpus(Task row) {
        PodReport pods = row.podReport();
        Long held = row.gpusHeld();
        if (pods != null && row.sharesGpu() && pods.cards() > 0) {
            return Shown.text(texts.formats().number(pods.cards()));
        }
        if (row.endedHoldingGpus()) {
            return Shown.marked(Mark.WARNING, show.count(held).text());
        }
        Shown wanted = show.count(row.gpus());
        return held == null || held.equals(row.gpus()) || row.state().finished() || (wanted.unknown() && held == 0)
                ? wanted
                : Shown.text(texts.get("tasks.heldOfWanted", show.count(held).text(), wanted.text()));
    }

    /** An unknown start is not enough: the source must also say that the task ran for no time. */
    static boolean neverStarted(Task row) {
        return row.state() == TaskState.CANCELLED && row.started() == null && Objects.equals(row.elapsedSeconds(), 0L);
    }

    /** Newest first, by times that a refresh does not change. */
    @Override
    public Comparator<Task> defaultOrder() {
        return Comparator.comparing((Task row) ->
                        requireNonNullElse(row.started(), requireNonNullElse(row.submitted(), Instant.MIN)))
                .reversed()
                .thenComparing(Task::key);
    }

    @Override
    public Optional<Field.Choice<Task, ?>> tabs() {
        return Optional.of((Field.Choice<Task, ?>) schema().field("kind"));
    }

    @Override
    public List<RowAction<Task>> actions(ViewContext context) {
        return TaskButtons.of(context);
    }

    @Override
    public List<DetailTab> detailTabs(ViewContext context) {
        return List.of(new PodsTab(context), new RunsTab(context), new ScriptTab(context), PriorityTab.of(context));
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(SubmitButtons.blank(context), AiButtons.submit(context));
    }

    /** A coordinator may have more tasks than the console holds. */
    @Override
    public List<Message> caveats(Fleet fleet) {
        return fleet.sourcesOf(RowKind.TASKS).stream()
                .flatMap(source ->
                        source.taskCaveats().stream().map(note -> Message.of("rest.tasks.caveat", source.name(), note)))
                .toList();
    }

    @Override
    public String pageActionsLabel(Texts words) {
        return words.get("ai.submit.any");
    }

    @Override
    public List<Grouping<Task>> groupings(Texts words) {
        return Stream.concat(Grouping.usual(schema(), words).stream(), Stream.of(TaskGroups.byArray(words)))
                .toList();
    }

    @Override
    public List<Total<Task>> totals(Texts words) {
        return TaskGroups.totals(words);
    }

    @Override
    public String filterHint() {
        return "state:pending gpus>4 -tenant:test";
    }

    @Override
    public String sourceHint() {
        return texts.get("tasks.sourceHint");
    }

    @Override
    public void describe(Task row, Fleet fleet, DetailBuilder detail) {
        new TaskDetail(row, fleet, show, detail).describe();
    }

    /** A task of an array goes by its place in it, as in the scheduler's own tools. Nobody goes by a uid. */
    private static @Nullable String id(Task row) {
        return row.podReport() != null ? null : requireNonNullElse(row.arrayId(), row.id());
    }

    private Shown place(Task row) {
        return row.participant() == null && row.parts().size() > 1
                ? Shown.text(texts.get("ai.onClusters", row.parts().size()))
                : Shown.text(row.participantName());
    }

    private Shown name(Task row) {
        return Shown.text(row.name())
                .withAside(
                        row.count() > 1
                                ? "× "
                                        + show.count(row.count(), row.countAtLeast())
                                                .text()
                                : "");
    }

    private Shown gpuLoad(Task row) {
        Shown load = show.percent(row.gpuLoad());
        return row.gpuLoadInferred() && !load.unknown()
                ? Shown.text(load.text()).withAside(texts.get("common.inferred"))
                : load;
    }
}
