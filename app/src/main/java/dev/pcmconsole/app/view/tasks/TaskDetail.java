package dev.pcmconsole.app.view.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.archive.EfficiencyWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.HeldCards;
import dev.pcmconsole.app.kit.submit.WaitAdvice;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes one task. */
record TaskDetail(Task row, Fleet fleet, Presenter show, DetailBuilder detail) {
    void describe() {
        detail.status(show.state(row).withAside(since()));
        detail.facts("alertmanager.title", AlertWords.foreignAbout(row, fleet, show.texts()));
        explain();
        figures();
        place();
        answers().whereItWouldFit();
        parts();
        times();
        efficiency();
        program();
        cards();
    }

    private String since() {
        Texts texts = show.texts();
        Formats formats = texts.formats();
        String id = row.jobId() == null ? "" : texts.get("tasks.job", requireNonNullElse(row.arrayId(), row.id()));
        String time = "";
        if (row.state() == TaskState.PENDING && row.submitted() != null) {
            time = texts.get("tasks.for", formats.age(row.submitted()));
        } else if (row.state() == TaskState.RUNNING && row.elapsedSeconds() != null) {
            time = texts.get("tasks.for", formats.quantity(row.elapsedSeconds(), Unit.SECONDS));
        } else if (row.ended() != null) {
            time = formats.ago(row.ended());
        }
        return time.isEmpty() || id.isEmpty() ? time + id : time + " · " + id;
    }

    private void explain() {
        Texts texts = show.texts();

        if (row.endedHoldingGpus()) {
            detail.callout(texts.get("tasks.stillHolds"), texts.get("tasks.stillHolds.why"), "");
        } else if (row.degraded()) {
            detail.callout(texts.get("tasks.lacksPods"), requireNonNullElse(row.reason(), ""), "");
        }
        if (row.gone()) {
            detail.callout(texts.get("tasks.gone.title"), texts.get("tasks.gone.why"), "");
        } else if (row.state() == TaskState.PENDING) {
            answers().whyItWaits();
        } else if (row.state() == TaskState.FAILED) {
            new FailureWords(row, texts).addTo(detail);
        }
    }

    /** They stand right under the reason for waiting, so the facts that follow need a heading of their own. */
    private void figures() {
        String dependency = row.spec().dependency();
        if (dependency != null) {
            new DependencyLines(row, fleet, show.texts()).addTo(detail, dependency);
        }
        if (new WaitLines(row, fleet, show, detail).add() || dependency != null) {
            detail.section("tasks.itself");
        }
    }

    private WaitAdvice answers() {
        return new WaitAdvice(row, fleet, show.texts(), detail);
    }

    private void place() {
        PodReport pods = row.podReport();
        ParticipantRef place = row.participant();
        detail.fact("field.participant", show.participant(place))
                .facts(
                        "field.queue",
                        row.queues().stream()
                                .map(name -> linked(RowKind.QUEUES, name))
                                .toList())
                .fact("field.tenant", show.tenant(row))
                .ifKnown("field.user", show.user(row.user()))
                .ifKnown("field.qos", row.qos())
                .ifKnown("field.reservation", row.reservation())
                .fact("field.kind", Shown.text(show.texts().word(row.kind())))
                .ifKnown("tasks.request", request())
                .ifKnown(
                        "field.gpusHeld",
                        pods == null || row.gpusHeld() == null
                                ? null
                                : show.texts().formats().number(pods.cards()))
                .ifKnown("field.gpuModel", row.gpuModel())
                .ifKnown(
                        "field.count", row.count() > 1 ? show.count(row.count(), row.countAtLeast()) : Shown.text(null))
                .facts(
                        "field.hosts",
                        row.hosts().stream()
                                .map(name -> linked(RowKind.NODES, name))
                                .toList())
                .ifKnown("field.rawState", row.rawState())
                .ifKnown(
                        TasksTable.neverStarted(row) ? "tasks.waitedFor" : "field.reason",
                        row.state() == TaskState.PENDING || row.state() == TaskState.FAILED || row.degraded()
                                ? null
                                : row.reason())
                .ifKnown("field.exitCode", show.quantity(row.exitCode(), Unit.CODE))
                .ifKnown("field.exitSignal", show.quantity(row.exitSignal(), Unit.CODE))
                .ifKnown("field.coordinatorId", Shown.code(row.coordinatorId()));
    }

    /** Nodes and queues are keyed alike, by participant and name. */
    private Shown linked(RowKind kind, String name) {
        ParticipantRef place = row.participant();
        return place == null
                ? Shown.text(name)
                : show.link(kind, kind == RowKind.NODES ? Node.key(place, name) : Queue.key(place, name), name);
    }

    private @Nullable String request() {
        Texts texts = show.texts();
        Long nodes = row.nodes();
        Long cpus = row.cpus();
        Long gpus = row.gpus();
        Long memory = row.memoryBytes();
        List<String> slices =
                row.podReport() == null ? List.of() : row.podReport().slices();
        return Names.blankToNull(Stream.of(
                        nodes == null ? "" : texts.get("common.nodes", nodes),
                        cpus == null ? "" : texts.get("common.cores", cpus),
                        gpus == null || gpus == 0 ? "" : texts.get("common.gpus", gpus),
                        !slices.isEmpty()
                                ? String.join(", ", slices)
                                : row.sharesGpu() ? texts.get("tasks.gpuShare") : "",
                        memory == null ? "" : texts.formats().quantity(memory, Unit.BYTES))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · ")));
    }

    private void parts() {
        detail.section("ai.parts");
        for (SubTask part : row.parts()) {
            String state = part.state() == TaskState.UNKNOWN && part.rawState() != null
                    ? part.rawState()
                    : show.texts().word(part.state());
            detail.item(
                    show.participant(part.participant()),
                    Shown.marked(Mark.of(part.state()), state).withAside(requireNonNullElse(part.remark(), "")));
        }
    }

    private void times() {
        detail.section("tasks.times")
                .ifKnown("field.submitted", show.time(row.submitted()))
                .ifKnown(
                        "field.started",
                        TasksTable.neverStarted(row)
                                ? Shown.text(show.texts().get("tasks.neverStarted"))
                                : show.time(row.started()))
                .ifKnown("field.ended", show.time(row.ended()))
                .ifKnown(
                        "field.elapsedSeconds",
                        show.quantity(row.state() == TaskState.PENDING ? null : row.elapsedSeconds(), Unit.SECONDS))
                .ifKnown("field.maxWallSeconds", show.limit(row.wallSeconds(), Unit.SECONDS));
    }

    private void efficiency() {
        if (row.measured() != null) {
            detail.section("accounting.efficiency")
                    .fact("field.cpuEfficiencyPercent", EfficiencyWords.cpu(row, show))
                    .fact("field.memoryEfficiencyPercent", EfficiencyWords.memory(row, show));
        }
    }

    private void program() {
        TaskSpec spec = row.spec();
        detail.section("tasks.program")
                .ifKnown("tasks.application", spec.application())
                .ifKnown("tasks.workload", spec.workload())
                .ifKnown("tasks.namespace", spec.namespace())
                .ifKnown("serving.uid", Shown.code(row.podReport() == null ? null : row.id()))
                .ifKnown("tasks.image", Shown.code(spec.image()))
                .ifKnown("tasks.flavor", spec.flavor())
                .ifKnown("tasks.workDir", Shown.code(spec.workDir()))
                .ifKnown("tasks.command", Shown.code(spec.command()))
                .ifKnown("tasks.stdout", Shown.code(spec.stdout()))
                .ifKnown("tasks.stderr", Shown.code(spec.stderr()));
    }

    private void cards() {
        ParticipantRef place = row.participant();
        if (place != null) {
            new HeldCards(show, fleet, detail).list(owner -> row.key().equals(owner.task()), row.name(), place);
        }
    }
}
