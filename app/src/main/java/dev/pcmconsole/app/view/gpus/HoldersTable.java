package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuHolder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SchemaBuilder;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.kordamp.ikonli.feather.Feather;

/** Who holds the GPUs, with the largest holders first. It needs only a scheduler. */
final class HoldersTable implements TableSpec<GpuHolder> {
    private static final Schema<GpuHolder> SCHEMA = new SchemaBuilder<GpuHolder>()
            .text("user", GpuHolder::user)
            .text("name", GpuHolder::name)
            .text("id", row -> Names.blankToNull(row.owner().id()))
            .count("gpus", GpuHolder::gpus)
            .text("tenant", row -> row.owner().tenant())
            .text("participant", GpuHolder::participantName)
            .many("hosts", GpuHolder::nodes)
            .number("gpuLoadPercent", Unit.PERCENT, GpuHolder::load)
            .time("started", GpuHolder::since)
            .buildApart("holders");

    private final Presenter show;
    private final Texts texts;
    private final Function<ScopedFleet, List<GpuHolder>> rows;

    HoldersTable(Presenter show, Function<ScopedFleet, List<GpuHolder>> rows) {
        this.show = show;
        this.rows = rows;
        texts = show.texts();
    }

    /** They are found in the whole fleet, where every pod has its job, and only then cut down to the scope. */
    static List<GpuHolder> inScope(ScopedFleet fleet) {
        String place = fleet.scope().participant();
        String tenant = fleet.scope().tenant();
        return GpuHolder.of(fleet.whole()).stream()
                .filter(row -> (place == null || row.isOn(place))
                        && (tenant == null || tenant.equals(row.owner().tenant())))
                .toList();
    }

    @Override
    public Schema<GpuHolder> schema() {
        return SCHEMA;
    }

    @Override
    public List<GpuHolder> rows(ScopedFleet fleet) {
        return rows.apply(fleet);
    }

    @Override
    public List<Column<GpuHolder>> columns() {
        return new Columns<>(SCHEMA, texts)
                .field("user", 100)
                .field("name", 190, this::name)
                .figure("gpus", 70, this::amount)
                .field("tenant", 100)
                .field("hosts", 130)
                .field("participant", 130)
                .field("gpuLoadPercent", 84)
                .age("started", 100)
                .priority("name", "gpus", "user")
                .build();
    }

    @Override
    public Comparator<GpuHolder> defaultOrder() {
        return SCHEMA.field("gpus")
                .order(true)
                .thenComparing(SCHEMA.field("name").order(false))
                .thenComparing(GpuHolder::key);
    }

    @Override
    public String filterHint() {
        return "gpus>4 tenant:vision";
    }

    @Override
    public String sourceHint() {
        return texts.get("holders.sourceHint");
    }

    @Override
    public Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return Optional.of(
                new Coverage(fleet.whole().sources()).loading()
                        ? TableWords.loading(texts)
                        : new EmptyState.Words(Feather.INBOX, texts.get("holders.none"), sourceHint()));
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return new Coverage(fleet.sources()).troubled().isEmpty()
                ? List.of()
                : List.of(Message.of("holders.incomplete"));
    }

    @Override
    public List<RowAction<GpuHolder>> actions(ViewContext context) {
        return CardActions.of(row -> List.of(row.owner()), true, context);
    }

    @Override
    public void describe(GpuHolder row, Fleet fleet, DetailBuilder detail) {
        detail.fact("field.heldBy", name(row))
                .ifKnown("field.user", row.user())
                .fact("field.tenant", show.tenant(row.owner().tenant()))
                .fact("field.participant", show.participant(row.participant()))
                .fact("field.gpus", amount(row))
                .ifKnown("field.gpuLoadPercent", show.percent(row.load()))
                .ifKnown("field.started", show.time(row.since()))
                .facts(
                        "field.hosts",
                        row.nodes().stream().map(node -> node(row, node)).toList());
    }

    /** With its job id or version, since many have one name. */
    Shown name(GpuHolder row) {
        GpuOwner owner = row.owner();
        Shown name = new CardWords(show).owner(owner);
        return owner.inferred() || owner.user() != null || owner.id().equals(owner.name())
                ? name
                : name.withAside(owner.id());
    }

    private Shown amount(GpuHolder row) {
        return row.gpus() == null ? Shown.text(texts.get("holders.share")) : show.count(row.gpus());
    }

    private Shown node(GpuHolder row, String name) {
        ParticipantRef place = row.participant();
        return place == null ? Shown.text(name) : show.link(RowKind.NODES, Node.key(place, name), name);
    }
}
