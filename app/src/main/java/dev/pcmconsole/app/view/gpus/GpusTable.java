package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every measured card as a row, with live charts of the chosen ones. */
public final class GpusTable implements TableSpec<Gpu> {
    private static final int NAMED = 3;

    private final Presenter show;
    private final CardWords words;
    private final Texts texts;

    public GpusTable(Presenter show) {
        this.show = show;
        words = new CardWords(show);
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
                .field("participant", 140)
                .field("state", 118, show::state)
                .field("utilizationPercent", 120, words::load)
                .field("memoryUsedBytes", 170, words::memory)
                .field("temperatureC", 74, show::temperature)
                .field("powerWatts", 72)
                .field(
                        "heldBy",
                        168,
                        row -> row.namedHolders().size() == 1
                                        || (row.namedHolders().isEmpty()
                                                && (row.state() == GpuState.BUSY || row.occupied()))
                                ? words.owners(row).get(0)
                                : Shown.text(texts.formats().value(schema().field("heldBy"), row)))
                .priority("node", "state", "heldBy", "utilizationPercent", "temperatureC", "participant")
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
    public List<Total<Gpu>> totals(Texts words) {
        return Total.of(schema(), words, "memoryUsedBytes", "powerWatts");
    }

    @Override
    public String filterHint() {
        return "model:*A100* temperatureC>80 state:fault";
    }

    @Override
    public String sourceHint() {
        return texts.get("gpus.sourceHint");
    }

    @Override
    public List<RowAction<Gpu>> actions(ViewContext context) {
        return CardActions.ofCards(false, context);
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD, GpuMetric.MEMORY, GpuMetric.TEMPERATURE, GpuMetric.POWER);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<Gpu> rows, Fleet fleet) {
        return GpuCharts.each(rows, false);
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
        new CardDetail(show, words).describe(row, fleet, detail);
    }
}
