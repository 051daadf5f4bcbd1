package dev.pcmconsole.app.view.quotas;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.quotas.QuotaLines;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.QuotaSchemas;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.SourceNotes;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;

/** The Quotas view. */
public final class QuotasTable implements TableSpec<QuotaLimit> {
    private final Presenter show;
    private final Texts texts;
    private final QuotaLines lines;

    public QuotasTable(Presenter show) {
        this.show = show;
        texts = show.texts();
        lines = new QuotaLines(show);
    }

    @Override
    public Schema<QuotaLimit> schema() {
        return QuotaSchemas.QUOTAS;
    }

    @Override
    public List<Column<QuotaLimit>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 150, this::name)
                .field("scope", 90)
                .field("participant", 140)
                .field("resource", 180, row -> Shown.text(lines.resource(row)))
                .field("used", 180, lines::use)
                .figure("usedPercent", 80, this::percent)
                .figure("waitingTasks", 80, lines::waiting)
                .field("setting", 150)
                .priority("name", "resource", "used", "waitingTasks", "participant", "scope", "usedPercent")
                .build();
    }

    /** Those that hold work back come first, then the fullest. */
    @Override
    public Comparator<QuotaLimit> defaultOrder() {
        return Comparator.comparing((QuotaLimit row) -> row.waitingTasks() == 0)
                .thenComparing(schema().field("usedPercent").order(true))
                .thenComparing(schema().field("participant").order(false))
                .thenComparing(schema().field("name").order(false))
                .thenComparing(QuotaLimit::key);
    }

    /** Limits are in different units, and a parent's includes its children's. */
    @Override
    public List<Total<QuotaLimit>> totals(Texts words) {
        return Total.of(schema(), words, "waitingTasks");
    }

    @Override
    public List<Message> caveats(Fleet fleet) {
        return SourceNotes.on(RowKind.QUOTAS, fleet);
    }

    @Override
    public String filterHint() {
        return "resource:gpu usedPercent>80";
    }

    @Override
    public String sourceHint() {
        return texts.get("quota.sourceHint");
    }

    @Override
    public void describe(QuotaLimit row, Fleet fleet, DetailBuilder detail) {
        if (row.waitingTasks() > 0) {
            detail.status(Shown.marked(Mark.WARNING, texts.get("quota.waiting", row.waitingTasks())));
        } else if (row.unenforced()) {
            detail.status(Shown.marked(Mark.OFF, texts.get("quota.unenforced")));
        }
        detail.fact("field.participant", show.participant(row.participant()))
                .fact("field.scope", Shown.text(texts.word(row.scope())))
                .fact("field.resource", Shown.text(lines.resource(row)))
                .fact("field.quotas.used", lines.use(row))
                .ifKnown("field.setting", Shown.code(row.setting()))
                .ifKnown("field.tenant", row.tenant() == null ? Shown.text(null) : lines.tenant(row.tenant(), fleet))
                .ifKnown("field.user", show.user(row.user()))
                .ifKnown(
                        "quota.counts",
                        row.selective()
                                ? texts.get("quota.somePods")
                                : row.usedAtLeast() ? texts.get("quota.visibleOnly") : null)
                .facts(
                        "quota.includes",
                        row.tenants().stream()
                                .filter(name -> !name.equals(row.tenant()))
                                .map(name -> lines.tenant(name, fleet))
                                .toList())
                .facts(
                        "field.queues",
                        row.queues().stream()
                                .map(name -> show.link(RowKind.QUEUES, Queue.key(row.participant(), name), name))
                                .toList());
        lines.filledBy(row, fleet, detail);
        List<Task> blocked = fleet.tasks().stream()
                .filter(task -> task.state() == TaskState.PENDING
                        && task.blockedBy() != null
                        && row.key().equals(task.blockedBy().quota()))
                .toList();
        detail.list(
                "quota.blocked",
                RowKind.TASKS,
                blocked,
                QuotaLines.filter(row, blocked, fleet) + " state:pending blockedBy:*",
                task -> task.blockedBy() != null && task.blockedBy().permanent()
                        ? Shown.marked(Mark.BAD, texts.get("quota.neverStarts"))
                        : Shown.NOTHING.withAside(texts.formats().age(task.submitted())));
    }

    /** One limit has a row for each user or tenant that it bounds, and this tells those rows apart. */
    private Shown name(QuotaLimit row) {
        String member = row.user() != null ? row.user() : row.name().equals(row.tenant()) ? null : row.tenant();
        return Shown.text(row.name()).withAside(requireNonNullElse(member, ""));
    }

    private Shown percent(QuotaLimit row) {
        Shown percent = show.quantity(row.usedPercent(), Unit.PERCENT);
        return row.usedAtLeast() && !percent.unknown() ? Shown.text("≥ " + percent.text()) : percent;
    }
}
