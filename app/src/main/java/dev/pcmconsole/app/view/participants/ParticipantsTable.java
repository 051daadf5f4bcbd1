package dev.pcmconsole.app.view.participants;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.TerminalButton;
import dev.pcmconsole.app.kit.alerts.AlertColumn;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.federation.ClusterButtons;
import dev.pcmconsole.app.kit.federation.FederationButtons;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.RowAlerts;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.merge.TaskTally;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.SiteProfile;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Participants view, and the table of the overview. */
public final class ParticipantsTable implements TableSpec<Participant> {
    private final Presenter show;
    private final Texts texts;
    private final AlertColumn<Participant> alerts;

    public ParticipantsTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        alerts = new AlertColumn<>(RowAlerts::of, texts);
    }

    @Override
    public List<Participant> rows(ScopedFleet fleet) {
        alerts.follow(fleet.scoped());
        return TableSpec.super.rows(fleet);
    }

    @Override
    public Schema<Participant> schema() {
        return SiteSchemas.PARTICIPANTS;
    }

    @Override
    public List<Column<Participant>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 156)
                .field("type", 62)
                .field("state", 158, show::state)
                .derived(alerts.field(), 165, alerts::cell)
                .share("gpuUsed", 136, row -> show.allocated(row.gpus()), Participant::gpus)
                .share("cpuUsed", 164, row -> show.allocated(row.cpus()), Participant::cpus)
                .field("gpuLoadPercent", 80)
                .field("runningTasks", 74)
                .field("pendingTasks", 74)
                .age("lastHeard", 96)
                .priority(
                        "name",
                        "state",
                        "activeAlerts",
                        "gpuUsed",
                        "cpuUsed",
                        "pendingTasks",
                        "runningTasks",
                        "lastHeard")
                .build();
    }

    @Override
    public Comparator<Participant> defaultOrder() {
        return schema().field("name").order(false).thenComparing(Participant::key);
    }

    @Override
    public Optional<Field.Choice<Participant, ?>> tabs() {
        return Optional.of((Field.Choice<Participant, ?>) schema().field("type"));
    }

    @Override
    public List<RowAction<Participant>> actions(ViewContext context) {
        return Stream.concat(
                        Stream.of(
                                FederationButtons.editParticipant(context),
                                TerminalButton.<Participant>of(context).onKey("T")),
                        ClusterButtons.of(context).stream())
                .toList();
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(FederationButtons.registerParticipant(context), ClusterButtons.add(context));
    }

    @Override
    public List<Total<Participant>> totals(Texts words) {
        return Total.of(schema(), words, "gpuUsed", "gpuTotal", "runningTasks", "pendingTasks", "cpuUsed", "cpuTotal");
    }

    @Override
    public String filterHint() {
        return "state:online gpuFree>8";
    }

    @Override
    public String sourceHint() {
        return texts.get("participants.sourceHint");
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<Participant> rows, Fleet fleet) {
        Map<ParticipantRef, List<Gpu>> cards = fleet.gpus().stream()
                .filter(card -> card.participant() != null)
                .collect(Collectors.groupingBy(Gpu::participant));
        return rows.stream()
                .map(row -> new GpuCharts.Group(row.name(), cards.getOrDefault(row.ref(), List.of())))
                .toList();
    }

    @Override
    public void describe(Participant row, Fleet fleet, DetailBuilder detail) {
        alerts.describe(row, fleet, detail);
        String here = Filter.on(row.ref(), fleet);
        Instant heard = row.lastHeard();
        detail.status(show.state(row)
                        .withAside(
                                row.stateInferred()
                                        ? texts.get("clusters.inferred")
                                        : heard == null
                                                ? texts.get("participants.neverHeard")
                                                : texts.get(
                                                        "participants.heard",
                                                        texts.formats().ago(heard))))
                .fact("field.type", Shown.text(texts.word(row.type())))
                .fact("field.id", Shown.code(row.id()))
                .ifKnown("field.tenant", show.tenant(row.tenant()))
                .ifKnown("field.rawState", row.rawState())
                .fact("field.cpuUsed", show.allocated(row.cpus()))
                .fact("field.gpuUsed", show.allocated(row.gpus()))
                .ifKnown("field.gpuLoadPercent", show.percent(row.gpuLoad()))
                .ifKnown("field.users", show.count(row.users()))
                .fact(
                        "field.runningTasks",
                        show.count(row.runningTasks()).linkedTo(Link.toRows(RowKind.TASKS, here + " state:running")))
                .fact(
                        "field.pendingTasks",
                        show.count(row.pendingTasks()).linkedTo(Link.toRows(RowKind.TASKS, here + " state:pending")))
                .fact(
                        "field.nodes",
                        row.cluster() != null && on(row, fleet.nodes()).isEmpty()
                                ? Shown.text(null)
                                : show.count(on(row, fleet.nodes()).size()).linkedTo(Link.toRows(RowKind.NODES, here)));
        if (row.measuredGpus() > 0 || row.unmeasuredGpus() > 0) {
            detail.fact(
                    "participants.measured",
                    Shown.text(texts.get("common.gpus", row.measuredGpus()))
                            .linkedTo(Link.toRows(RowKind.GPUS, here))
                            .withAside(
                                    row.unmeasuredGpus() > 0
                                            ? texts.get("participants.noData", row.unmeasuredGpus())
                                            : ""));
        }
        detail.list(
                "word.RowKind.queues",
                RowKind.QUEUES,
                on(row, fleet.queues()),
                here,
                queue -> Shown.NOTHING.withAside(texts.get(
                        "alerts.waiting",
                        texts.formats().number(queue.pending()),
                        texts.formats().number(queue.running()))));
        ClusterButtons.describe(row, detail);
        describeTenants(row, fleet, detail);
        describeProfile(row, detail);
    }

    /** Lists the tenants with work here, who are those affected if this participant has trouble. */
    private void describeTenants(Participant row, Fleet fleet, DetailBuilder detail) {
        Map<String, List<Task>> work = on(row, fleet.tasks()).stream()
                .filter(task -> task.tenant() != null)
                .collect(Collectors.groupingBy(task -> requireNonNull(task.tenant())));
        List<Tenant> tenants = on(row, fleet.tenants()).stream()
                .sorted(Comparator.comparing(
                        tenant -> -work.getOrDefault(tenant.name(), List.of()).size()))
                .toList();
        detail.list(
                "word.RowKind.tenants", RowKind.TENANTS, tenants, Filter.term("participants", row.name()), tenant -> {
                    TaskTally tally = TaskTally.of(work.getOrDefault(tenant.name(), List.of()));
                    return Shown.NOTHING.withAside(texts.get("alerts.waiting", tally.pending(), tally.running()));
                });
    }

    private void describeProfile(Participant row, DetailBuilder detail) {
        SiteProfile profile = row.profile();
        Long free = row.storageFree();
        detail.section("participants.network")
                .ifKnown("field.address", profile.address())
                .ifKnown("participants.rpcAddress", profile.rpcAddress())
                .ifKnown("participants.heartbeatAddress", profile.heartbeatAddress())
                .ifKnown("field.metricsUrl", row.metricsUrl())
                .ifKnown("field.networkType", profile.networkType())
                .ifKnown("field.networkBandwidth", profile.networkBandwidth())
                .section("participants.storage")
                .ifKnown("field.storageType", profile.storageType())
                .ifKnown("field.storageSpace", profile.storageSpace())
                .ifKnown("field.storageAvailable", profile.storageAvailable())
                .ifKnown(
                        "field.storageFree",
                        show.count(free).withAside(free == null ? "" : texts.get("participants.noUnit")))
                .ifKnown("field.storageBandwidth", profile.storageBandwidth())
                .section("field.labels");
        new TreeMap<>(row.labels()).forEach((key, value) -> detail.item(Shown.text(key), Shown.text(value)));
    }

    private static <R extends Row> List<R> on(Participant participant, List<R> rows) {
        return rows.stream().filter(row -> row.isOn(participant.key())).toList();
    }
}
