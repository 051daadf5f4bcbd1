package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.chart.GpuCharts;
import dev.pcmconsole.app.kit.chart.LongPast;
import dev.pcmconsole.app.kit.chart.TimeRange;
import dev.pcmconsole.app.kit.contacts.DraftSheet;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.GpuState;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.gpu.IdleRanking;
import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.engine.PastReader;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** Who holds idle cards, by holder or by tenant, with the most idle GPU-hours first. */
final class IdleTable implements TableSpec<IdleHold> {
    private static final Duration LOOKS_BACK = Duration.ofDays(7);
    private static final Schema<IdleHold> SCHEMA = new SchemaBuilder<IdleHold>()
            .text("name", IdleHold::name)
            .text("tenant", IdleHold::tenant)
            .text("participant", IdleHold::participantName)
            .count("gpuHours", row -> Math.rint(row.gpuHours() * 10) / 10)
            .flag("atLeast", IdleHold::atLeast)
            .count("idleCards", row -> row.cards().size())
            .count("heldCards", IdleHold::held)
            .time("since", IdleHold::since)
            .buildApart("idle");

    private final Presenter show;
    private final Texts texts;
    private final LongPast past;
    private final boolean byTenant;

    IdleTable(Presenter show, LongPast past, boolean byTenant) {
        this.show = show;
        this.past = past;
        this.byTenant = byTenant;
        texts = show.texts();
    }

    @Override
    public Schema<IdleHold> schema() {
        return SCHEMA;
    }

    @Override
    public List<IdleHold> rows(ScopedFleet scoped) {
        Fleet fleet = scoped.scoped();
        List<Gpu> open = IdleRanking.openEnded(fleet);
        GpuHistory longer = open.isEmpty()
                ? GpuHistory.EMPTY
                : past.get(fleet, open, figuresFor(open), TimeRange.ending(fleet.time(), LOOKS_BACK))
                        .map(PastReader.Past::history)
                        .orElse(GpuHistory.EMPTY);
        IdleRanking ranking = new IdleRanking(fleet, longer);
        return byTenant ? ranking.byTenant() : ranking.byHolder();
    }

    @Override
    public List<Column<IdleHold>> columns() {
        Columns<IdleHold> columns = new Columns<>(SCHEMA, texts)
                .field("name", 225, this::name)
                .figure("gpuHours", 132, this::hours)
                .field("idleCards", 105, this::cards)
                .field("since", 88, this::length);
        return (byTenant ? columns : columns.field("tenant", 100))
                .field("participant", 156)
                .build();
    }

    @Override
    public Comparator<IdleHold> defaultOrder() {
        return Comparator.comparingDouble(IdleHold::gpuHours).reversed().thenComparing(IdleHold::key);
    }

    @Override
    public List<Total<IdleHold>> totals(Texts words) {
        return List.of(
                Total.count(SCHEMA, words),
                new Total<>(
                        "gpuHours",
                        words.field(SCHEMA, "gpuHours"),
                        Unit.COUNT,
                        IdleHold::gpuHours,
                        IdleHold::atLeast));
    }

    @Override
    public String filterHint() {
        return "gpuHours>10";
    }

    @Override
    public String sourceHint() {
        return texts.get("gpus.sourceHint");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        boolean measured = fleet.scoped().gpus().stream()
                .anyMatch(card ->
                        card.utilizationPercent() != null && !fleet.freshness().isStale(card));
        return Optional.of(
                measured
                        ? new EmptyState.Words(Feather.CHECK_CIRCLE, texts.get("idle.none"), texts.get("idle.none.why"))
                        : new EmptyState.Words(Feather.CLOUD_OFF, texts.get("idle.unknown"), sourceHint()));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        IdleRule rule = fleet.history().idle();
        return List.of(Message.of("idle.rule", rule.belowPercent(), rule.lasting()));
    }

    @Override
    public List<RowAction<IdleHold>> actions(ViewContext context) {
        List<RowAction<IdleHold>> freeing =
                CardActions.of(row -> Stream.ofNullable(row.owner()).toList(), true, context);
        RowAction<IdleHold> asking = DraftSheet.button(
                row -> row.tenant() != null || row.participant() != null,
                (row, fleet, drafts) -> drafts.ofIdle(row, fleet),
                context);
        return Stream.concat(Stream.of(asking), freeing.stream()).toList();
    }

    @Override
    public List<GpuMetric> charts() {
        return List.of(GpuMetric.LOAD, GpuMetric.MEMORY);
    }

    @Override
    public List<GpuCharts.Group> chartGroups(List<IdleHold> rows, Fleet fleet) {
        return rows.stream()
                .map(row -> new GpuCharts.Group(
                        name(row).asText().strip(),
                        row.cards(),
                        row.cards().stream().noneMatch(card -> card.owners().isEmpty())))
                .toList();
    }

    @Override
    public void describe(IdleHold row, Fleet fleet, DetailBuilder detail) {
        CardWords words = new CardWords(show);
        detail.status(Shown.marked(Mark.WARNING, texts.word(GpuState.IDLE))
                .withAside(texts.get("tasks.for", length(row).text())));
        GpuOwner owner = row.owner();
        if (owner != null) {
            if (row.held() > row.cards().size()) {
                detail.callout(
                        texts.get("idle.partly"),
                        texts.get("idle.partly.why", row.held() - row.cards().size()),
                        "");
            }
            if (owner.inferred()) {
                detail.callout(texts.get("gpus.inferredTask"), texts.get("gpus.inferredTask.why"), "");
            }
            detail.fact("field.heldBy", words.owner(owner));
            if (owner.task() == null && owner.serving() == null && owner.user() == null) {
                detail.fact("field.workers.heldBy", Shown.NOTHING.withAside(texts.get("gpus.workers.noJob")));
            }
        }
        String field = owner == null ? "tenants" : "heldBy";
        boolean named = !row.name().equals(GpuOwner.UNNAMED.name());
        String filter = "state:idle " + (named ? Filter.term(field, row.name()) : "-tenants:*");
        detail.fact("field.tenant", show.tenant(row.tenant()))
                .ifKnown("field.participant", show.participant(row.participant()))
                .fact("idle.field.gpuHours", hours(row))
                .fact("idle.field.idleCards", cards(row))
                .list("word.RowKind.gpus", RowKind.GPUS, row.cards(), filter, words::memory);
        if (owner != null && owner.user() != null) {
            detail.section("gpus.processes");
            row.cards()
                    .forEach(card -> card.processes().stream()
                            .filter(process -> owner.name().equals(process.user()))
                            .forEach(process -> new CardDetail(show, words).process(process, card.name(), detail)));
        }
    }

    /** For a card with no known owner, only its memory chart shows since when it has been held. */
    private static Set<GpuMetric> figuresFor(List<Gpu> cards) {
        return cards.stream().anyMatch(card -> card.owners().isEmpty())
                ? Set.of(GpuMetric.LOAD, GpuMetric.MEMORY)
                : Set.of(GpuMetric.LOAD);
    }

    private Shown name(IdleHold row) {
        if (row.name().equals(GpuOwner.UNNAMED.name())) {
            return Shown.NOTHING.withAside(texts.get("gpus.ownerUnknown"));
        }
        GpuOwner owner = row.owner();
        return owner == null ? Shown.text(row.name()) : new CardWords(show).owner(owner);
    }

    private Shown hours(IdleHold row) {
        return Shown.text((row.atLeast() ? "≥ " : "") + String.format(Locale.ROOT, "%,.1f", row.gpuHours()));
    }

    private Shown length(IdleHold row) {
        return Shown.text((row.atLeast() ? "≥ " : "") + texts.formats().age(row.since()));
    }

    private Shown cards(IdleHold row) {
        return show.share((long) row.cards().size(), (long) row.held(), Unit.COUNT);
    }
}
