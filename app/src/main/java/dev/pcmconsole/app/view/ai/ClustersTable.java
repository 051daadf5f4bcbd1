package dev.pcmconsole.app.view.ai;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Resource;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The AI clusters side by side, and what the page says of the chosen one. */
final class ClustersTable implements TableSpec<Participant> {
    private final Presenter show;
    private final Texts texts;
    private final Amounts amounts;
    private final ObservedWork observed;

    ClustersTable(Presenter show, ObservedWork observed) {
        this.observed = observed;
        this.show = show;
        texts = show.texts();
        amounts = new Amounts(show);
    }

    /** The connections that could fill the view. */
    static List<SourceStatus> sources(Fleet fleet) {
        return fleet.sources().stream()
                .filter(source -> source.type().equals("pcm-rest"))
                .toList();
    }

    @Override
    public Schema<Participant> schema() {
        return AiSchema.CLUSTERS;
    }

    @Override
    public List<Participant> rows(ScopedFleet fleet) {
        return AiSchema.clustersOf(fleet.scoped());
    }

    @Override
    public List<Column<Participant>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 112)
                .field("state", 84, row -> show.state(row).withAside(""))
                .field("model", 76)
                .field("cards", 122, row -> amounts.available(AiSchema.cards(row), Usage.Kind.CARD))
                .field("cpus", 140, row -> available(row, Usage.Kind.CPU))
                .field("memory", 160, row -> available(row, Usage.Kind.MEMORY))
                .field("storage", 160, row -> available(row, Usage.Kind.STORAGE))
                .figure("rate", 76, row -> figure(AiSchema.cluster(row).rate().orElse(null)))
                .figure("balance", 124, row -> figure(AiSchema.cluster(row).balance()))
                .build();
    }

    @Override
    public Comparator<Participant> defaultOrder() {
        return schema().field("name").order(false).thenComparing(Participant::key);
    }

    @Override
    public void describe(Participant row, Fleet fleet, DetailBuilder detail) {
        Cluster cluster = AiSchema.cluster(row);
        detail.status(show.state(row))
                .fact("field.participant", show.participant(row.ref()))
                .fact("ai.field.adapter", Shown.text(cluster.adapter().name()))
                .ifKnown("clusters.driver", Names.blankToNull(cluster.field(ClusterField.NAME)))
                .ifKnown("clusters.field.region", Names.blankToNull(cluster.field(ClusterField.REGION)))
                .fact("ai.computeCards", Shown.text(Names.blankToNull(String.join(", ", cluster.cards()))))
                .ifKnown(
                        "ai.field.rate",
                        cluster.rate().map(rate -> amounts.plain(rate).asText()).orElse(null))
                .fact("ai.field.balance", amounts.plain(cluster.balance()))
                .ifKnown("ai.failure", cluster.failure());
        observed.describe(row, detail);
        capacity(row, detail);
        sizes("ai.sizes.training", cluster.sizesFor(JobSize.Purpose.TRAINING), detail);
        sizes("ai.sizes.inference", cluster.sizesFor(JobSize.Purpose.INFERENCE), detail);
    }

    private void capacity(Participant row, DetailBuilder detail) {
        Cluster cluster = AiSchema.cluster(row);
        List<Usage> reported = cluster.resources().stream()
                .map(Resource::usage)
                .filter(usage -> usage.kind() != Usage.Kind.BALANCE && usage.kind() != Usage.Kind.RATE)
                .toList();
        detail.section(
                "ai.spec",
                Shown.NOTHING.withAside(
                        reported.isEmpty() ? texts.get("ai.spec.unreported") : texts.get("ai.spec.note")));
        reported.forEach(usage -> detail.item(Shown.text(amounts.name(usage)), asText(amounts.of(usage))));
        if (cluster.pool(Usage.Kind.CARD).total() == null && row.measuredGpus() > 0) {
            detail.item(
                    Shown.text(texts.get("ai.spec.measured")), asText(amounts.available(row.gpus(), Usage.Kind.CARD)));
        }
    }

    private void sizes(String heading, List<JobSize> sizes, DetailBuilder detail) {
        if (!sizes.isEmpty()) {
            detail.section(heading, Shown.NOTHING.withAside(texts.get("ai.sizes.note")));
            sizes.forEach(size -> detail.item(Shown.text(size.label()), Shown.NOTHING.withAside(amounts.rest(size))));
        }
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        List<SourceStatus> sources = sources(fleet.whole());
        if (sources.stream().anyMatch(source -> source.state() == SourceState.LOADING)) {
            return Optional.of(
                    new EmptyState.Words(Feather.LOADER, texts.get("table.loading"), texts.get("table.loading.why")));
        }
        if (sources.isEmpty() || !AiSchema.clustersOf(fleet.whole()).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                sources.stream().anyMatch(source -> source.state() == SourceState.OK)
                        ? new EmptyState.Words(Feather.INBOX, texts.get("ai.none"), texts.get("ai.none.why"))
                        : new EmptyState.Words(
                                Feather.CLOUD_OFF, texts.get("table.failed"), texts.get("table.failed.why")));
    }

    @Override
    public String filterHint() {
        return "cards>8";
    }

    @Override
    public String sourceHint() {
        return texts.get("ai.sourceHint");
    }

    private Shown figure(@Nullable Amount amount) {
        return Shown.text(amounts.plain(amount).asText());
    }

    private Shown available(Participant row, Usage.Kind kind) {
        return amounts.available(AiSchema.cluster(row).pool(kind), kind);
    }

    /** The figures as text. The table above already shows them as bars. */
    private static Shown asText(Shown shown) {
        return Shown.text(shown.text()).withAside(shown.aside());
    }
}
