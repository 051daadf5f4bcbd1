package dev.pcmconsole.app.view.reservations;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.quotas.QuotaLines;
import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.QuotaSchemas;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The table of the Reservations view. */
final class ReservationsTable implements TableSpec<Reservation> {
    private final Presenter show;
    private final Texts texts;
    private final Clock clock;
    private final ReservationLines lines;

    ReservationsTable(Presenter show, Clock clock) {
        this.show = show;
        this.clock = clock;
        texts = show.texts();
        lines = new ReservationLines(texts);
    }

    @Override
    public Schema<Reservation> schema() {
        return QuotaSchemas.RESERVATIONS;
    }

    @Override
    public List<Column<Reservation>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 120)
                .field("participant", 140)
                .derived(new Field.Time<>("when", Reservation::start), 150, row -> lines.when(row, clock.instant()))
                .derived(new Field.Text<>("purpose", this::purpose), 110)
                .field("nodes", 70)
                .field("start", 165)
                .field("end", 165)
                .priority("name", "when", "purpose", "participant", "end", "nodes")
                .build();
    }

    @Override
    public Comparator<Reservation> defaultOrder() {
        return Comparator.comparing(Reservation::start).thenComparing(Row::key);
    }

    /** Reservations at different times take the same nodes. */
    @Override
    public List<Total<Reservation>> totals(Texts words) {
        return List.of();
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return SourceNotes.on(RowKind.RESERVATIONS, fleet);
    }

    @Override
    public String filterHint() {
        return "maintenance:true nodes>4";
    }

    @Override
    public String sourceHint() {
        return texts.get("reservation.sourceHint");
    }

    @Override
    public void describe(Reservation row, Fleet fleet, DetailBuilder detail) {
        String here = Filter.on(row.participant(), fleet);
        String queue = row.queue();
        Set<String> hosts = Set.copyOf(row.hosts());
        List<Node> nodes = fleet.nodes().stream()
                .filter(node -> node.isOn(row.participant().key()) && hosts.contains(node.name()))
                .toList();
        List<Task> inside = fleet.tasks().stream()
                .filter(task -> row.name().equals(task.reservation())
                        && !task.state().finished()
                        && task.isOn(row.participant().key()))
                .toList();
        detail.status(lines.when(row, clock.instant())
                        .withAside(row.maintenance() ? texts.get("reservation.maintenance") : ""))
                .fact("field.participant", show.participant(row.participant()))
                .fact("field.start", show.time(row.start()))
                .fact("field.end", show.time(row.end()))
                .fact("field.nodes", show.count(row.nodes()))
                .ifKnown("field.cpus", show.count(row.cpus()))
                .ifKnown(
                        "field.queue",
                        queue == null
                                ? Shown.text(null)
                                : show.link(RowKind.QUEUES, Queue.key(row.participant(), queue), queue))
                .facts(
                        "field.tenants",
                        row.tenants().stream().map(name -> tenant(name, fleet)).toList())
                .facts(
                        "field.reservations.users",
                        row.users().stream()
                                .map(name -> name.startsWith("-") ? except(name) : show.user(name))
                                .toList())
                .ifKnown("field.flags", Shown.code(Names.blankToNull(String.join(", ", row.flags()))))
                .list(
                        "word.RowKind.tasks",
                        RowKind.TASKS,
                        inside,
                        here + " " + Filter.term("reservation", row.name()) + " state:pending,running,suspended",
                        show::state)
                .list(
                        "word.RowKind.nodes",
                        RowKind.NODES,
                        nodes,
                        here + " "
                                + Filter.anyOf(
                                        "name", nodes.stream().map(Node::name).toList()),
                        show::state);
    }

    private String purpose(Reservation row) {
        return row.maintenance()
                ? texts.get("reservation.maintenance")
                : String.join(
                        ", ",
                        Stream.concat(row.tenants().stream(), row.users().stream())
                                .map(name -> name.startsWith("-") ? except(name).text() : name)
                                .toList());
    }

    private Shown tenant(String name, Fleet fleet) {
        return name.startsWith("-") ? except(name) : new QuotaLines(show).tenant(name, fleet);
    }

    private Shown except(String name) {
        return Shown.text(texts.get("reservation.except", name.substring(1)));
    }
}
