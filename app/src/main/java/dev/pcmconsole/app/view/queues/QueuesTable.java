package dev.pcmconsole.app.view.queues;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.submit.SubmitButtons;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueLimits;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Queues view. */
public final class QueuesTable implements TableSpec<Queue> {
    private final Presenter show;
    private final Texts texts;

    public QueuesTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    @Override
    public Schema<Queue> schema() {
        return SiteSchemas.QUEUES;
    }

    @Override
    public List<Column<Queue>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 110)
                .field("participant", 140)
                .field("state", 100, this::state)
                .figure("freeNodes", 100, this::freeNodes)
                .share("cpuUsed", 170, row -> show.allocated(row.cpus()), Queue::cpus)
                .share("gpuUsed", 150, row -> show.allocated(row.gpus()), Queue::gpus)
                .figure("quotaGpus", 130, this::quota)
                .field("runningTasks", 80)
                .field("pendingTasks", 80)
                .figure("maxWallSeconds", 100, row -> show.limit(row.limits().wallSeconds(), Unit.SECONDS))
                .priority(
                        "name",
                        "participant",
                        "state",
                        "gpuUsed",
                        "pendingTasks",
                        "runningTasks",
                        "quotaGpus",
                        "cpuUsed")
                .build();
    }

    @Override
    public Comparator<Queue> defaultOrder() {
        return schema().field("participant")
                .order(false)
                .thenComparing(schema().field("name").order(false))
                .thenComparing(Row::key);
    }

    @Override
    public List<RowAction<Queue>> actions(ViewContext context) {
        Actions actions = context.backend().actions();
        return List.of(
                SubmitButtons.toQueue(context),
                RowAction.<Queue>confirmed(texts.get("queues.button.open"), new QueueActions.Open(), context)
                        .when(queue -> actions.knows(QueueActions.Open.class, queue))
                        .unlessAlready(queue -> !queue.closed())
                        .onKey("R"),
                RowAction.<Queue>destructive(texts.get("queues.button.close"), new QueueActions.Close(), context)
                        .when(queue -> actions.knows(QueueActions.Close.class, queue))
                        .unlessAlready(queue -> queue.closed() && !queue.down())
                        .onKey("D"));
    }

    @Override
    public List<Total<Queue>> totals(Texts words) {
        // Queues share nodes, and a job may wait in several, so their other figures do not add up.
        return Total.of(schema(), words, "runningTasks");
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return SourceNotes.on(RowKind.QUEUES, fleet);
    }

    @Override
    public String filterHint() {
        return "gpus>0 maxWallSeconds>12h";
    }

    @Override
    public String sourceHint() {
        return texts.get("queues.sourceHint");
    }

    @Override
    public void describe(Queue row, Fleet fleet, DetailBuilder detail) {
        String here = Filter.on(row.participant(), fleet);
        String inQueue = here + " " + Filter.term("queue", row.name());

        QueueLimits limits = row.limits();
        if (!state(row).unknown()) {
            detail.status(state(row)
                    .withAside(
                            row.closed() && !row.down() && !"Closed".equals(row.state())
                                    ? requireNonNullElse(row.state(), "")
                                    : ""));
        }
        if (row.kind().hasQuota()) {
            describeQuota(row, fleet, inQueue, detail);
            return;
        }
        detail.fact("field.participant", show.participant(row.participant()))
                .ifKnown("field.description", row.description())
                .fact("field.freeNodes", freeNodes(row))
                .fact("field.cpuUsed", show.allocated(row.cpus()))
                .fact("field.gpuUsed", show.allocated(row.gpus()))
                .ifKnown("field.dcus", show.count(row.dcus()))
                .fact("field.runningTasks", tasks(row.running(), inQueue + " state:running"))
                .fact("field.pendingTasks", tasks(row.pending(), inQueue + " state:pending"))
                .ifKnown("queues.longestWait", Shown.text(texts.formats().age(row.waitingSince())))
                .ifKnown("field.chargeRate", row.chargeRate());
        new ReservationLines(texts).onHosts(row.participant(), row.hosts(), fleet, detail);
        detail.section("queues.limits")
                .fact("field.maxWallSeconds", show.limit(limits.wallSeconds(), Unit.SECONDS))
                .fact("field.minNodes", show.count(limits.minNodes()))
                .fact("field.maxNodes", show.limit(limits.maxNodes(), Unit.COUNT))
                .fact("field.minCpus", show.count(limits.minCpus()))
                .fact("field.maxCpusPerNode", show.limit(limits.maxCpusPerNode(), Unit.COUNT))
                .fact("field.maxCpusPerUser", show.limit(limits.maxCpusPerUser(), Unit.COUNT))
                .fact("field.maxGpusPerJob", show.limit(limits.maxGpusPerJob(), Unit.COUNT))
                .ifKnown("field.maxDcusPerJob", show.limit(limits.maxDcusPerJob(), Unit.COUNT));
        List<Node> nodes = fleet.nodes().stream()
                .filter(node ->
                        node.isOn(row.participant().key()) && node.queues().contains(row.name()))
                .toList();
        detail.list(
                "word.RowKind.nodes",
                RowKind.NODES,
                nodes,
                here + " " + Filter.term("queues", row.name()),
                show::state);
        if (nodes.isEmpty()) {
            detail.section("field.hosts");
            row.hosts().stream().limit(32).forEach(host -> detail.item(Shown.text(host), Shown.NOTHING));
        }
    }

    /** Such a queue has no nodes of its own, and none of a partition's limits. */
    private void describeQuota(Queue row, Fleet fleet, String inQueue, DetailBuilder detail) {
        Pool gpus = row.gpus();
        detail.fact("field.participant", show.participant(row.participant()))
                .fact("field.kind", Shown.text(texts.word(row.kind())))
                .ifKnown("field.reason", row.description())
                .ifKnown("field.cpuUsed", show.allocated(row.cpus()))
                .fact("field.runningTasks", tasks(row.running(), inQueue + " state:running"))
                .fact("field.pendingTasks", tasks(row.pending(), inQueue + " state:pending"))
                .ifKnown("queues.longestWait", Shown.text(texts.formats().age(row.waitingSince())))
                .section("field.gpus", Shown.NOTHING.withAside(texts.get("queues.quota.note")))
                .fact("field.gpuUsed", show.allocated(gpus))
                .ifKnown("field.quotaGpus", show.count(row.quotaGpus()))
                .ifKnown("field.borrowedGpus", show.count(row.borrowedGpus()))
                .fact(
                        "queues.ceiling",
                        gpus.total() == null ? Shown.text(texts.get("queues.noCeiling")) : show.count(gpus.total()))
                .ifKnown("queues.available", show.count(gpus.free()));
        List<Task> work = fleet.tasks().stream()
                .filter(task -> task.isOn(row.participant().key())
                        && row.name().equals(task.queue())
                        && !task.state().finished())
                .sorted(Comparator.comparing(Task::state))
                .toList();
        detail.list("word.RowKind.tasks", RowKind.TASKS, work, inQueue, show::state);
    }

    private Shown quota(Queue row) {
        Long borrowed = row.borrowedGpus();
        Shown own = show.count(row.quotaGpus());
        return borrowed == null || borrowed == 0 ? own : own.withAside(texts.get("queues.borrowing", borrowed));
    }

    private Shown state(Queue row) {
        if (row.down()) {
            return Shown.marked(Mark.BAD, texts.get("queues.down"));
        }
        if (row.closed()) {
            return Shown.marked(Mark.WARNING, texts.get("queues.closed"));
        }
        return row.open() == null && row.state() == null
                ? Shown.text(null)
                : Shown.marked(Mark.GOOD, texts.get("queues.open"));
    }

    private Shown tasks(@Nullable Long count, String filter) {
        return count == null ? Shown.text(null) : show.count(count).linkedTo(Link.toRows(RowKind.TASKS, filter));
    }

    private Shown freeNodes(Queue row) {
        Long total = row.nodes().total();
        return Shown.text(texts.formats().number(row.nodes().free())
                + (total == null ? "" : " / " + texts.formats().number(total)));
    }
}
