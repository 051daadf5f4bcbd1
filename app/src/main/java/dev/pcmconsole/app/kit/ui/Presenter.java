package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Turns the model's values into what tables and detail panes show, the same way everywhere. */
public final class Presenter {
    private final Texts texts;
    private final Formats formats;

    public Presenter(Texts texts) {
        this.texts = texts;
        formats = texts.formats();
    }

    public Texts texts() {
        return texts;
    }

    public Shown quantity(@Nullable Number value, Unit unit) {
        return Shown.text(formats.quantity(value, unit));
    }

    public Shown count(@Nullable Number value) {
        return quantity(value, Unit.COUNT);
    }

    /** A count that may be only a lower bound. */
    public Shown count(@Nullable Number value, boolean atLeast) {
        return atLeast ? Shown.text("≥ " + formats.number(value)) : count(value);
    }

    public Shown hours(Hours hours) {
        Double known = hours.known();
        return known == null ? Shown.text(null) : hours(known, hours.atLeast());
    }

    /** A few minutes must not read as none. */
    public Shown hours(double hours, boolean atLeast) {
        if (hours > 0 && hours < 0.1) {
            return Shown.text(atLeast ? "> 0" : "< " + count(0.1).text());
        }
        return count(hours < 100 ? hours : Math.rint(hours), atLeast);
    }

    public Shown limit(@Nullable Limit limit, Unit unit) {
        return Shown.text(formats.limit(limit, unit));
    }

    public Shown time(@Nullable Instant time) {
        return Shown.text(formats.time(time)).naming(time);
    }

    public Shown ago(@Nullable Instant time) {
        return Shown.text(formats.ago(time)).naming(time);
    }

    public Shown percent(@Nullable Double percent) {
        return percent == null ? Shown.text(null) : Shown.bar(percent / 100, formats.quantity(percent, Unit.PERCENT));
    }

    /** What is allocated of a pool. A pool of none is shown as none, and not as an empty bar. */
    public Shown allocated(Pool pool) {
        return share(pool.used(), pool.total(), Unit.COUNT);
    }

    public Shown share(@Nullable Long part, @Nullable Long total, Unit unit) {
        if (total == null) {
            return quantity(part, unit);
        }
        if (total == 0) {
            return Shown.text("").withAside(texts.get("common.none"));
        }
        String whole = formats.quantity(total, unit);
        // A unit that both share is written once, as in "44 / 80 GiB".
        String suffix = whole.replaceFirst("^\\S+", "");
        String some = formats.quantity(part, unit);
        Shown shown = part == null
                ? Shown.text(null)
                : Shown.bar(
                        (double) part / total,
                        some.endsWith(suffix) ? some.substring(0, some.length() - suffix.length()) : some);
        return shown.withAside("/ " + whole);
    }

    public Shown space(@Nullable Space space) {
        if (space == null || !space.inBytes()) {
            return percent(space == null ? null : space.usedPercent());
        }
        Long free = space.free();
        return share(free == null ? null : space.total() - free, space.total(), Unit.BYTES);
    }

    public Shown state(Participant row) {
        return inferredIf(
                row.stateInferred() && row.state() != ParticipantState.UNKNOWN,
                Shown.marked(Mark.of(row.state()), texts.word(row.state())));
    }

    public Shown state(Node row) {
        String raw = row.rawState();
        Shown state = Shown.marked(
                Mark.of(row.state()), row.state() == NodeState.UNKNOWN && raw != null ? raw : texts.word(row.state()));
        if (row.hasFaultyGpus() && row.state() != NodeState.DOWN) {
            return Shown.marked(Mark.BAD, texts.get("nodes.faulty", requireNonNull(row.faultyGpus())))
                    .withAside(row.stateInferred() ? "" : state.text());
        }
        return inferredIf(row.stateInferred() && row.state() != NodeState.UNKNOWN, state);
    }

    /** A status that the console does not know is shown as it came. */
    public Shown state(Task row) {
        String raw = row.rawState();
        if (row.gone()) {
            return Shown.marked(Mark.UNKNOWN, texts.get("tasks.gone"));
        }
        if (row.held() && row.state() == TaskState.PENDING) {
            return Shown.marked(Mark.PAUSED, texts.get("tasks.held"));
        }
        if (row.degraded()) {
            return Shown.marked(Mark.WARNING, texts.get("tasks.degraded"));
        }
        if (row.betweenRuns()) {
            return Shown.marked(Mark.PAUSED, texts.get("tasks.betweenRuns"));
        }
        // Slurm still holds such a job's resources, but "Running" would suggest that a cancel had missed it.
        if (row.state() == TaskState.RUNNING && raw != null && raw.contains("COMPLETING")) {
            return Shown.marked(Mark.RUNNING, texts.get("tasks.ending"));
        }
        return Shown.marked(
                Mark.of(row.state()), row.state() == TaskState.UNKNOWN && raw != null ? raw : texts.word(row.state()));
    }

    public Shown state(Gpu row) {
        return Shown.marked(Mark.of(row.state()), texts.word(row.state()));
    }

    public Shown temperature(Gpu row) {
        String text = formats.quantity(row.temperatureC(), Unit.CELSIUS);
        return row.hot() ? Shown.marked(Mark.BAD, text) : Shown.text(text);
    }

    public Shown participant(@Nullable ParticipantRef place) {
        return place == null
                ? Shown.text(null)
                : Shown.text(place.name()).linkedTo(Link.toRow(RowKind.PARTICIPANTS, place.key()));
    }

    public Shown tenant(@Nullable String name) {
        return name == null ? Shown.text(null) : link(RowKind.TENANTS, name, name);
    }

    public Shown tenant(Task row) {
        return inferredIf(row.tenantInferred(), tenant(row.tenant()));
    }

    /** A user has no row of their own, so the name leads to their tasks. */
    public Shown user(@Nullable String name) {
        return name == null
                ? Shown.text(null)
                : Shown.text(name).linkedTo(Link.toRows(RowKind.TASKS, Filter.term("user", name)));
    }

    public Shown link(RowKind kind, String key, String text) {
        return Shown.text(text).linkedTo(Link.toRow(kind, key));
    }

    private Shown inferredIf(boolean inferred, Shown shown) {
        return inferred ? shown.withAside(texts.get("common.inferred")) : shown;
    }
}
