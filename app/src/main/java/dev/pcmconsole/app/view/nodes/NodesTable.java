package dev.pcmconsole.app.view.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.TerminalButton;
import dev.pcmconsole.app.kit.alerts.AlertColumn;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.map.NodeMap;
import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.serving.KubernetesDetails;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.MapSpec;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.workload.DrainButtons;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.RowAlerts;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.serving.Cordon;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The Nodes view. */
public final class NodesTable implements TableSpec<Node>, MapSpec<Node> {
    private final Presenter show;
    private final Texts texts;
    private final AlertColumn<Node> alerts;

    public NodesTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        alerts = new AlertColumn<>(RowAlerts::of, texts);
    }

    @Override
    public List<Node> rows(ScopedFleet fleet) {
        alerts.follow(fleet.scoped());
        return TableSpec.super.rows(fleet);
    }

    @Override
    public Schema<Node> schema() {
        return SiteSchemas.NODES;
    }

    @Override
    public List<Column<Node>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 110)
                .field("participant", 135)
                .field("state", 160, show::state)
                .derived(alerts.field(), 120, alerts::cell)
                .share("cpuUsed", 150, row -> show.allocated(row.cpus()), Node::cpus)
                .share("gpuUsed", 130, row -> show.allocated(row.gpus()), Node::gpus)
                .field("gpuLoadPercent", 84)
                .field("memoryUsedPercent", 84)
                .field("reason", 120)
                .priority("name", "state", "activeAlerts", "gpuUsed", "reason", "participant")
                .build();
    }

    @Override
    public Comparator<Node> defaultOrder() {
        return schema().field("participant")
                .order(false)
                .thenComparing(Node::name, Names::compare)
                .thenComparing(Row::key);
    }

    @Override
    public List<RowAction<Node>> actions(ViewContext context) {
        // A node that can be cordoned is a Kubernetes node, which has buttons of its own.
        Predicate<Node> elsewhere = node -> !context.backend().actions().knows(Cordon.On.class, node);
        return Stream.of(
                        NodeButtons.of(context).stream().map(button -> button.when(elsewhere)),
                        KubernetesDetails.nodeButtons(context).stream(),
                        Stream.of(
                                DrainButtons.byEviction(context).onKey("D"),
                                TerminalButton.<Node>of(context).onKey("T")))
                .flatMap(buttons -> buttons)
                .toList();
    }

    @Override
    public List<DetailTab> detailTabs(ViewContext context) {
        return List.of(new FailuresTab(context));
    }

    @Override
    public List<Total<Node>> totals(Texts words) {
        return Total.of(schema(), words, "gpuUsed", "gpuTotal", "cpuUsed", "cpuTotal");
    }

    @Override
    public Optional<MapSpec<Node>> map() {
        return Optional.of(this);
    }

    @Override
    public MapContent content(List<Node> rows, Fleet fleet) {
        return NodeMap.of(fleet, rows, texts);
    }

    @Override
    public List<Shown> readout(Node row) {
        return Stream.of(
                        Shown.text(row.name()).withAside(row.participant().name()),
                        show.state(row),
                        alerts.cell(row),
                        Shown.text(row.reason()),
                        allocated("field.cpuUsed", row.cpus()),
                        allocated("field.gpuUsed", row.gpus()))
                .filter(line -> !line.unknown() && !line.equals(Shown.NOTHING))
                .toList();
    }

    private Shown allocated(String key, Pool pool) {
        return requireNonNullElse(pool.total(), 0L) == 0
                ? Shown.NOTHING
                : Shown.text(show.allocated(pool).asText()).withAside(texts.get(key));
    }

    @Override
    public String filterHint() {
        return "state:down,drained gpuTotal>0";
    }

    @Override
    public String sourceHint() {
        return texts.get("nodes.sourceHint");
    }

    @Override
    public void describe(Node row, Fleet fleet, DetailBuilder detail) {
        alerts.describe(row, fleet, detail);
        ParticipantRef place = row.participant();
        String here = Filter.on(place, fleet);
        String reason = row.reason();
        if (reason != null) {
            Instant since = row.since();
            detail.callout(
                    texts.get("field.reason"),
                    reason,
                    since == null
                            ? ""
                            : texts.get("nodes.since", texts.formats().time(since)));
        }
        List<Gpu> cards = fleet.gpus().stream()
                .filter(card -> card.isOn(place.key()) && row.name().equals(card.node()))
                .sorted(Comparator.comparing(card -> card.faults().isEmpty()))
                .toList();
        List<Task> tasks = fleet.tasks().stream()
                .filter(task -> task.holdsResources()
                        && task.isOn(place.key())
                        && task.hosts().contains(row.name()))
                .toList();
        long unmeasured = requireNonNullElse(row.gpus().total(), 0L)
                - cards.stream().filter(Gpu::measured).count();
        detail.status(show.state(row))
                .fact("field.participant", show.participant(place))
                .facts(
                        "field.queues",
                        row.queues().stream()
                                .map(queue -> show.link(RowKind.QUEUES, Queue.key(place, queue), queue))
                                .toList())
                .ifKnown("field.rawState", row.rawState())
                .fact("field.cpuUsed", show.allocated(row.cpus()))
                .fact("field.gpuUsed", show.allocated(row.gpus()))
                .ifKnown("field.gpuModel", row.gpuModel())
                .ifKnown(
                        "field.gpuLoadPercent",
                        show.percent(row.gpuLoad())
                                .withAside(unmeasured > 0 ? texts.get("participants.noData", unmeasured) : ""))
                .fact("field.memoryUsedPercent", show.space(row.memory()))
                .ifKnown("field.diskUsedPercent", show.space(row.disk()))
                .ifKnown("nodes.loadAverage", show.count(row.loadAverage()))
                .ifKnown("field.system", row.system())
                .ifKnown("field.architecture", row.architecture())
                .ifKnown("nodes.processor", row.processor());
        new ReservationLines(texts).onHosts(place, List.of(row.name()), fleet, detail);
        new KubernetesDetails(show, fleet, detail).cards(row);
        detail.list(
                        "word.RowKind.gpus",
                        RowKind.GPUS,
                        cards,
                        here + " " + Filter.term("node", row.name()),
                        card -> card.faults().isEmpty()
                                ? (card.hot() ? show.temperature(card) : show.percent(card.utilizationPercent()))
                                : Shown.marked(
                                        Mark.BAD, texts.get(card.faults().get(0).describe())))
                .list(
                        "word.RowKind.tasks",
                        RowKind.TASKS,
                        tasks,
                        here + " " + Filter.term("hosts", row.name()) + " state:running,suspended",
                        show::tenant);
    }
}
