package dev.pcmconsole.app.gpus;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.chart.GpuCharts;
import dev.pcmconsole.app.detail.DetailBuilder;
import dev.pcmconsole.app.table.Column;
import dev.pcmconsole.app.table.Columns;
import dev.pcmconsole.app.table.TableSpec;
import dev.pcmconsole.app.text.Formats;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Presenter;
import dev.pcmconsole.app.ui.Shown;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuPartition;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.site.Participant;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The GPUs view: every measured card, with live charts of the chosen ones. */
public final class GpusTable implements TableSpec<Gpu> {
    private static final int NAMED = 3;

    private final Presenter show;
    private final Texts texts;

    public GpusTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    @Override
    public Schema<Gpu> schema() {
        return WorkSchemas.GPUS;
    }

    @Override
    public List<Column<Gpu>> columns() {
        return new Columns<>(schema(), texts)
                .field(
                        "node",
                        130,
                        row -> Shown.text(row.node()).withAside(row.index() == null ? "" : "#" + row.index()))
                .field("participant", 130)
                .field("state", 118, show::state)
                .field("utilizationPercent", 110, row -> show.percent(row.utilizationPercent()))
                .field("memoryUsedBytes", 160, this::memory)
                .field("temperatureC", 78, show::temperature)
                .field("powerWatts", 72)
                .field("heldBy", 180)
                .build();
    }

    @Override
    public Comparator<Gpu> defaultOrder() {
        return Stream.of("participant", "node", "index", "id")
                .map(name -> schema().field(name).order(false))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    @Override
    public Optional<Field.Choice<Gpu, ?>> tabs() {
        return Optional.of((Field.Choice<Gpu, ?>) schema().field("state"));
    }

    @Override
    public String filterHint() {
        return "model:*A100* temperatureC>80";
    }

    @Override
    public String sourceHint() {
        return texts.get("gpus.sourceHint");
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<Gpu> rows, Fleet fleet) {
        return rows.stream()
                .map(row -> new GpuCharts.Group(row.name(), List.of(row)))
                .toList();
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        List<Participant> blind = fleet.participants().stream()
                .filter(row -> row.unmeasuredGpus() > 0)
                .toList();
        if (blind.isEmpty()) {
            return List.of();
        }
        String names = blind.stream().limit(NAMED).map(Participant::name).collect(Collectors.joining(", "))
                + (blind.size() > NAMED ? " …" : "");
        return List.of(Message.of(
                "gpus.unmeasured",
                blind.stream().mapToLong(Participant::unmeasuredGpus).sum(),
                names));
    }

    @Override
    public void describe(Gpu row, Fleet fleet, DetailBuilder detail) {
        Formats formats = texts.formats();
        Instant since = row.state() == GpuState.NO_DATA && !row.measured() ? row.measuredAt() : row.idleSince();
        detail.status(show.state(row).withAside(since == null ? "" : texts.get("tasks.for", formats.age(since))))
                .fact("field.model", Shown.text(row.model()))
                .fact(
                        "field.participant",
                        row.participant() == null
                                ? Shown.text(texts.get("gpus.unassigned"))
                                : show.participant(row.participant()))
                .fact("field.node", node(row, fleet))
                .facts(
                        "field.heldBy",
                        row.owners().isEmpty()
                                ? List.of(Shown.NOTHING.withAside(texts.get("gpus.noOwner")))
                                : row.owners().stream().map(this::owner).toList())
                .facts("field.tenant", row.tenants().stream().map(show::tenant).toList())
                .fact("field.utilizationPercent", show.percent(row.utilizationPercent()))
                .fact("field.memoryUsedBytes", memory(row))
                .fact("field.temperatureC", show.temperature(row))
                .fact("field.powerWatts", show.quantity(row.powerWatts(), Unit.WATTS))
                .fact("field.measured", show.ago(row.measuredAt()).withAside(requireNonNullElse(row.exporter(), "")))
                .fact("field.id", Shown.code(row.key()))
                .ifKnown("gpus.pci", Shown.code(row.pciAddress()))
                .ifKnown("gpus.driver", row.driver())
                .section("field.partitions");
        for (GpuPartition part : row.partitions()) {
            String memory = show.share(part.memoryUsedBytes(), part.memoryTotalBytes(), Unit.BYTES)
                    .asText();
            detail.item(
                    Shown.text(requireNonNullElse(part.profile(), part.id())).withAside(memory),
                    show.percent(part.utilizationPercent()));
            part.owners().forEach(owner -> detail.fact("field.heldBy", Shown.text(owner)));
        }
        detail.section("field.labels");
        new TreeMap<>(row.labels()).forEach((key, value) -> detail.item(Shown.text(key), Shown.text(value)));
    }

    /** Whole GiB on both sides, since a column of mixed units cannot be read at a glance. */
    private Shown memory(Gpu row) {
        Long used = row.memoryUsedBytes();
        Long total = row.memoryTotalBytes();
        if (used == null || total == null || total == 0) {
            return show.share(used, total, Unit.BYTES);
        }
        String gibibytes = texts.formats().number(Math.round(used * 10.0 / (1L << 30)) / 10.0);
        return Shown.bar((double) used / total, gibibytes)
                .withAside("/ " + texts.formats().number(Math.round((double) total / (1L << 30))) + " GiB");
    }

    private Shown node(Gpu row, Fleet fleet) {
        return fleet.nodes().stream()
                .filter(node -> node.name().equals(row.node())
                        && row.isOn(node.participant().key()))
                .findFirst()
                .map(node -> show.link(RowKind.NODES, node.key(), node.name()))
                .orElse(Shown.text(row.node()));
    }

    private Shown owner(GpuOwner owner) {
        String task = owner.task();
        return task == null ? Shown.text(owner.name()) : show.link(RowKind.TASKS, task, owner.name());
    }
}
