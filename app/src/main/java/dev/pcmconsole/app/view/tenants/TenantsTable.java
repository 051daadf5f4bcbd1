package dev.pcmconsole.app.view.tenants;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.federation.FederationButtons;
import dev.pcmconsole.app.kit.gpus.HeldCards;
import dev.pcmconsole.app.kit.serving.KubernetesDetails;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Tenants view. */
public final class TenantsTable implements TableSpec<Tenant> {
    private final Presenter show;
    private final Texts texts;

    public TenantsTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    @Override
    public Schema<Tenant> schema() {
        return SiteSchemas.TENANTS;
    }

    @Override
    public List<Column<Tenant>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 130)
                .field("description", 230)
                .field("runningTasks", 80)
                .field("pendingTasks", 80)
                .figure("gpus", 90, this::gpus)
                .field("participants", 330)
                .build();
    }

    @Override
    public Comparator<Tenant> defaultOrder() {
        return schema().field("name").order(false).thenComparing(Tenant::key);
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(FederationButtons.registerTenant(context));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return SourceNotes.on(RowKind.TENANTS, fleet);
    }

    @Override
    public String filterHint() {
        return "gpus>0 pendingTasks>10";
    }

    @Override
    public String sourceHint() {
        return texts.get("tenants.sourceHint");
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<Tenant> rows, Fleet fleet) {
        Map<String, List<Gpu>> held = new HashMap<>();
        fleet.gpus()
                .forEach(card -> card.tenants()
                        .forEach(name -> held.computeIfAbsent(name, unseen -> new ArrayList<>())
                                .add(card)));
        return rows.stream()
                .map(row -> new GpuCharts.Group(
                        texts.get("tenants.cardsHeldNow", row.name()), held.getOrDefault(row.name(), List.of()), true))
                .toList();
    }

    @Override
    public void describe(Tenant row, Fleet fleet, DetailBuilder detail) {
        String own = Filter.term("tenant", row.name());
        List<Task> tasks = fleet.tasks().stream()
                .filter(task -> row.name().equals(task.tenant()))
                .toList();
        List<Gpu> cards = fleet.gpus().stream()
                .filter(card -> card.tenants().contains(row.name()))
                .toList();
        detail.ifKnown("field.description", row.description())
                .ifKnown("field.id", Shown.code(row.id().equals(row.name()) ? null : row.id()))
                .fact(
                        "field.runningTasks",
                        show.count(row.runningTasks()).linkedTo(Link.toRows(RowKind.TASKS, own + " state:running")))
                .fact(
                        "field.pendingTasks",
                        show.count(row.pendingTasks()).linkedTo(Link.toRows(RowKind.TASKS, own + " state:pending")))
                .fact(
                        "field.tenants.gpus",
                        gpus(row).withAside(row.gpusAtLeast() ? texts.get("tenants.uncounted") : ""));
        Set<ParticipantRef> blocked = tasks.stream()
                .filter(task -> task.blockedBy() != null && task.blockedBy().quota() != null)
                .flatMap(task -> Stream.ofNullable(task.participant()))
                .collect(Collectors.toSet());
        List<ParticipantRef> places = row.participants().stream()
                .sorted(Comparator.comparing(place -> !blocked.contains(place)))
                .toList();
        Map<ParticipantRef, List<Task>> others = fleet.tasks().stream()
                .filter(task -> task.holdsResources()
                        && task.participant() != null
                        && !row.name().equals(task.tenant()))
                .collect(Collectors.groupingBy(task -> requireNonNull(task.participant())));
        for (ParticipantRef place : places) {
            new SiteStanding(row, place, fleet, show, detail)
                    .describe(
                            tasks.stream()
                                    .filter(task -> place.equals(task.participant()))
                                    .toList(),
                            cards.stream()
                                    .filter(card -> card.isOn(place.key()))
                                    .toList(),
                            others.getOrDefault(place, List.of()));
        }
        new KubernetesDetails(show, fleet, detail).work(row);
        detail.list(
                        "word.RowKind.tasks",
                        RowKind.TASKS,
                        tasks.stream().sorted(Comparator.comparing(Task::state)).toList(),
                        own,
                        show::state)
                .list(
                        "tenants.measuredCards",
                        RowKind.GPUS,
                        cards,
                        Filter.term("tenants", row.name()),
                        card -> show.percent(card.utilizationPercent()));
        new HeldCards(show, fleet, detail)
                .workers(owner -> row.name().equals(owner.tenant()), Filter.term("tenant", row.name()));
    }

    private Shown gpus(Tenant row) {
        return show.count(row.gpus(), row.gpusAtLeast());
    }
}
