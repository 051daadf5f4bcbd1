package dev.pcmconsole.app.view.serving;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.serving.PodsTab;
import dev.pcmconsole.app.kit.serving.RequestWords;
import dev.pcmconsole.app.kit.serving.ServingWords;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.ServingSchema;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingVersion;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Serving view. */
public final class ServingTable implements TableSpec<ServingJob> {
    private final Presenter show;
    private final Texts texts;
    private final ServingWords words;

    public ServingTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        words = new ServingWords(show);
    }

    @Override
    public Schema<ServingJob> schema() {
        return ServingSchema.SERVING;
    }

    @Override
    public List<Column<ServingJob>> columns() {
        RequestWords requests = new RequestWords(show);
        return new Columns<>(schema(), texts)
                .field("name", 190)
                .field("version", 124, words::version)
                .field("health", 156, words::health)
                .figure("available", 86, words::instances)
                .figure("requestsPerSecond", 96, row -> requests.requests(ServingVersion.of(row)))
                .figure("errorPercent", 76, row -> requests.errors(row.metrics()))
                .figure(
                        "latencyP95Seconds",
                        104,
                        row -> requests.percentile(row.metrics().latencyP95()))
                .figure(
                        "firstTokenP95Seconds",
                        120,
                        row -> requests.percentile(row.metrics().firstTokenP95()))
                .figure("tokensPerSecond", 86, row -> requests.tokens(ServingVersion.of(row)))
                .figure("waitingRequests", 78, row -> requests.waiting(ServingVersion.of(row)))
                .field("cachePercent", 120, row -> show.percent(row.metrics().cachePercent()))
                .field("type", 120, row -> Shown.text(texts.word(row.type())))
                .field("namespace", 126)
                .field("participant", 136)
                .figure("gpus", 70, words::gpus)
                .field("gpuLoadPercent", 140, row -> show.percent(row.gpuLoad()))
                .age("started", 124)
                .priority(
                        "name",
                        "health",
                        "available",
                        "version",
                        "requestsPerSecond",
                        "errorPercent",
                        "gpus",
                        "participant",
                        "latencyP95Seconds",
                        "namespace")
                .build();
    }

    /** The versions of one name stand together. */
    @Override
    public Comparator<ServingJob> defaultOrder() {
        return Stream.of("name", "participant", "namespace", "type", "version")
                .map(name -> schema().field(name).order(false))
                .reduce(Comparator::thenComparing)
                .orElseThrow()
                .thenComparing(Row::key);
    }

    @Override
    public Optional<Field.Choice<ServingJob, ?>> tabs() {
        return Optional.of((Field.Choice<ServingJob, ?>) schema().field("health"));
    }

    @Override
    public List<RowAction<ServingJob>> actions(ViewContext context) {
        return new ServingButtons(context).all();
    }

    @Override
    public List<DetailTab> detailTabs(ViewContext context) {
        return List.of(new RequestsTab(context), new PodsTab(context));
    }

    @Override
    public List<Total<ServingJob>> totals(Texts words) {
        return Total.of(schema(), words, "gpus", "available", "desired");
    }

    @Override
    public String filterHint() {
        return "type:tf selector:tier=web";
    }

    @Override
    public String sourceHint() {
        return texts.get("serving.sourceHint");
    }

    @Override
    public void describe(ServingJob row, Fleet fleet, DetailBuilder detail) {
        new ServingDetail(row, fleet, words, detail).describe();
    }
}
