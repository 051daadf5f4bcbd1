package dev.pcmconsole.app.kit.tiles;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.model.insight.Leaders;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words the lists of who holds most, who waits longest and what failed lately, off the FX thread. */
public final class Rankings {
    public static final int MOST = 12;

    private final Texts texts;
    private final Formats formats;
    private final Fleet fleet;
    private final Leaders leaders;

    public Rankings(ScopedFleet scoped, RecentPast past, Texts texts) {
        this.texts = texts;
        formats = texts.formats();
        fleet = scoped.scoped();
        leaders = Leaders.of(fleet, scoped.scope(), past.failures(), MOST);
    }

    /** Whether any connection lists work, without which the three lists could only be empty. */
    public static boolean applyTo(Fleet fleet) {
        return !fleet.sourcesOf(RowKind.TASKS).isEmpty();
    }

    public Ranking holders() {
        return ranking(
                texts.get("overview.holders"),
                leaders.holdings().stream().map(this::line),
                texts.get("overview.holders.none"),
                "state:running,suspended");
    }

    public Ranking waiting() {
        return ranking(
                texts.get("overview.waiting"),
                leaders.waiting().stream().map(this::line),
                texts.get("overview.waiting.none"),
                "state:pending");
    }

    public Ranking failures() {
        return ranking(
                texts.get("overview.failed"),
                leaders.failures().stream().map(this::line),
                texts.get("overview.failed.none"),
                "state:failed");
    }

    /** An empty list says "none" only if every source of tasks has answered in full. */
    private Ranking ranking(String title, Stream<Ranking.Line> lines, String none, String filter) {
        Coverage coverage = Coverage.of(fleet, RowKind.TASKS);
        boolean complete = coverage.sources().stream().allMatch(source -> source.state() == SourceState.OK)
                && fleet.participants().stream().noneMatch(row -> row.state() == ParticipantState.OFFLINE);
        return new Ranking(
                title,
                lines.toList(),
                coverage.loading() ? texts.get("table.loading") : complete ? none : texts.get("overview.noneKnown"),
                Link.toRows(RowKind.TASKS, filter));
    }

    private Ranking.Line line(Leaders.Holding holding) {
        boolean tasks = holding.kind() == RowKind.TASKS;
        String work =
                tasks ? texts.get("common.tasks", holding.rows()) : texts.get("overview.services", holding.rows());
        String cores = holding.cores() > 0 ? texts.get("common.cores", tidy(holding.cores())) : null;
        String gpus = holding.gpus() > 0
                ? (holding.gpusAtLeast() ? "≥ " : "") + texts.get("common.gpus", tidy(holding.gpus()))
                : null;
        return new Ranking.Line(
                Shown.text(name(holding.owner())).withAside(joined(work, gpus == null ? null : cores)),
                formats.text(gpus == null ? cores : gpus),
                Link.toRows(holding.kind(), holding.owner().filter() + (tasks ? " state:running,suspended" : "")));
    }

    private Ranking.Line line(Leaders.Waiting waiting) {
        Task task = waiting.oldest();
        return new Ranking.Line(
                Shown.text(name(waiting.owner()))
                        .withAside(joined(label(task), task.reason()) + more(waiting.tasks() - task.count())),
                formats.age(waiting.since()),
                Link.toRow(RowKind.TASKS, task.key()));
    }

    private Ranking.Line line(Leaders.Failure failure) {
        Shown name = Shown.marked(Mark.BAD, label(failure.latest()) + more(failure.tasks() - 1));
        String when = formats.age(failure.time());
        if (failure.latest() instanceof Task task) {
            return new Ranking.Line(
                    name.withAside(joined(task.user() == null ? task.tenant() : task.user(), cause(task))),
                    when,
                    Link.toRow(RowKind.TASKS, task.key()));
        }
        Event event = (Event) failure.latest();
        // The task has no row any more. Its outcome is in the Events tab of its tenant.
        Link link = fleet.tenants().stream()
                .filter(tenant -> tenant.name().equals(event.tenant()))
                .findFirst()
                .map(tenant -> Link.toRow(RowKind.TENANTS, tenant.key()))
                .orElse(Link.toRows(RowKind.TASKS, "state:failed"));
        return new Ranking.Line(name.withAside(texts.get(event.message())), when, link);
    }

    /** The scheduler's own word, such as TIMEOUT, says more than an exit code does. */
    private @Nullable String cause(Task task) {
        String raw = task.rawState();
        Long code = task.exitCode();
        if (raw != null && !raw.equalsIgnoreCase(TaskState.FAILED.name())) {
            return raw;
        }
        return code == null || code == 0 ? task.reason() : texts.get("history.exit", code.toString());
    }

    private String name(Leaders.Owner owner) {
        return requireNonNullElse(owner.name(), texts.get("overview.nobody"));
    }

    /** A long id, such as a UUID, would take the whole line and tell a reader nothing. */
    private static String label(Row task) {
        return task.label().replaceFirst(" \\([^(]{13,}\\)$", "");
    }

    private String more(long others) {
        return others > 0 ? " +" + formats.number(others) : "";
    }

    /** Shares of cards and cores add up to long fractions. A whole number is a long, so that one takes the singular. */
    private static Number tidy(double amount) {
        double rounded = Math.ceil(amount * 10 - 1e-6) / 10;
        if (rounded == Math.rint(rounded)) {
            return (long) rounded;
        }
        return rounded;
    }

    private static String joined(@Nullable String first, @Nullable String second) {
        return Stream.of(first, second).filter(Objects::nonNull).collect(Collectors.joining(" · "));
    }
}
