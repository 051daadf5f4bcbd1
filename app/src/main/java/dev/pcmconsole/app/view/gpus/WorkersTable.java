package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.Worker;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.query.WorkerSchema;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The workers of shared cards, card by card: what each uses against its request and its limit. */
final class WorkersTable implements TableSpec<Worker> {
    private final Presenter show;
    private final CardWords words;
    private final Texts texts;

    WorkersTable(Presenter show) {
        this.show = show;
        words = new CardWords(show);
        texts = show.texts();
    }

    @Override
    public Schema<Worker> schema() {
        return WorkerSchema.WORKERS;
    }

    @Override
    public List<Column<Worker>> columns() {
        return new Columns<>(schema(), texts)
                .field(
                        "card",
                        185,
                        row -> Shown.text(row.cardNames().stream().findFirst().orElse(null))
                                .withAside(
                                        row.cards().size() > 1
                                                ? "+" + (row.cards().size() - 1)
                                                : ""))
                .field("name", 215)
                .field("computePercent", 165, words::load)
                .field("memoryUsedBytes", 180, words::memory)
                .field("computeRequestPercent", 112)
                .figure("vramRequestBytes", 135, row -> show.quantity(row.bytesInAll(row.requests()), Unit.BYTES))
                .field("qos", 85, row -> words.term(row.qos()))
                .build();
    }

    @Override
    public Comparator<Worker> defaultOrder() {
        return Stream.of("participant", "card", "name", "id")
                .map(name -> schema().field(name).order(false))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    @Override
    public List<Total<Worker>> totals(Texts words) {
        return Total.of(schema(), words, "memoryUsedBytes");
    }

    @Override
    public String filterHint() {
        return "qos:high computePercent<5";
    }

    @Override
    public String sourceHint() {
        return texts.get("gpus.workers.sourceHint");
    }

    @Override
    public List<RowAction<Worker>> actions(ViewContext context) {
        return CardActions.of(row -> List.of(row.owner()), false, context);
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD, GpuMetric.MEMORY);
    }

    /** No source keeps a worker's own past, so these are its cards, under their own names. */
    @Override
    public List<GpuCharts.Group> chartGroups(List<Worker> rows, Fleet fleet) {
        return GpuCharts.each(cardsOf(rows, fleet), false);
    }

    @Override
    public void describe(Worker row, Fleet fleet, DetailBuilder detail) {
        List<Gpu> cards = cardsOf(List.of(row), fleet);
        GpuOwner owner = row.owner();
        detail.status(Shown.marked(
                        row.usage() == Worker.Usage.MEASURED ? Mark.RUNNING : Mark.UNKNOWN, texts.word(row.usage())))
                .facts(
                        "field.card",
                        cards.stream()
                                .map(card -> show.link(RowKind.GPUS, card.key(), card.name()))
                                .toList())
                .fact("field.participant", show.participant(row.participant()))
                .fact(
                        "field.workers.heldBy",
                        owner.task() == null && owner.serving() == null
                                ? Shown.NOTHING.withAside(texts.get("gpus.workers.noJob"))
                                : words.owner(owner))
                .fact("field.tenant", show.tenant(owner.tenant()))
                .ifKnown("field.namespace", row.namespace())
                .ifKnown("field.workload", row.workload())
                .ifKnown("field.qos", words.term(row.qos()))
                .ifKnown("field.isolation", words.term(row.isolation()))
                .ifKnown("field.partition", row.partition())
                .fact("field.computePercent", words.load(row))
                .fact("field.workers.memoryUsedBytes", words.memory(row))
                .fact("gpus.workers.request", words.allowance(row.requests()))
                .fact("gpus.workers.limit", words.allowance(row.limits()))
                .section("field.processes");
        row.processes().stream()
                .filter(use -> use.processId() != null)
                .forEach(use -> detail.item(
                        Shown.text("PID " + use.processId())
                                .withAside(texts.formats().quantity(use.memoryBytes(), Unit.BYTES)),
                        show.percent(use.computePercent())));
        detail.section("gpus.device")
                .fact("field.id", Shown.code(row.id()))
                .facts("field.devices", row.devices().stream().map(Shown::code).toList())
                .facts("field.mounts", row.mounts().stream().map(Shown::code).toList());
    }

    private static List<Gpu> cardsOf(List<Worker> rows, Fleet fleet) {
        Set<String> keys = rows.stream().flatMap(row -> row.cards().stream()).collect(Collectors.toSet());
        return fleet.gpus().stream().filter(card -> keys.contains(card.key())).toList();
    }
}
