package dev.pcmconsole.model.event;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns successive fleets into events. A source's first reading is the baseline, and a stale row changes nothing. */
public final class Changes {
    /** The state of a row that its source no longer lists. */
    public static final String GONE = "gone";

    /** A first reading may list years of finished tasks. */
    private static final Duration FINISHED_LATELY = Duration.ofHours(1);

    private static final Set<NodeState> WORKING = EnumSet.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED);

    private final StateTracker<Participant, ParticipantState> participants = new StateTracker<>(Participant::state);
    private final StateTracker<Node, NodeState> nodes = new StateTracker<>(Node::state);
    private final StateTracker<Task, TaskState> tasks = new StateTracker<>(Task::state);
    private final StateTracker<ServingJob, ServingHealth> serving = new StateTracker<>(ServingJob::health);
    private final Set<String> heard = new HashSet<>();

    public List<Event> in(Fleet fleet) {
        Pass pass = new Pass(fleet);
        pass.gone(
                RowKind.PARTICIPANTS,
                Participant::tenant,
                participants.pass(
                        fleet.participants(),
                        row -> row.state() != ParticipantState.UNKNOWN,
                        pass::participant,
                        pass::left));
        pass.gone(RowKind.NODES, row -> null, nodes.pass(fleet.nodes(), pass::fresh, pass::node, pass::left));
        pass.gone(
                RowKind.SERVING,
                ServingJob::tenant,
                serving.pass(fleet.serving(), pass::fresh, pass::service, pass::left));
        pass.gone(
                RowKind.TASKS,
                Task::tenant,
                tasks.pass(fleet.tasks(), pass::fresh, pass::task, pass::left).stream()
                        .filter(last -> !last.state().finished() && last.state() != TaskState.UNKNOWN)
                        .toList());
        heard.retainAll(fleet.sources().stream().map(SourceStatus::name).collect(Collectors.toSet()));
        fleet.sources().stream()
                .filter(source -> source.state().answering())
                .forEach(source -> heard.add(source.name()));
        return pass.events;
    }

    private static String sourceOf(Row row) {
        return row.origins().get(0).source();
    }

    private static Message word(Enum<?> state) {
        return Message.of("word." + state.getDeclaringClass().getSimpleName() + "." + Names.of(state));
    }

    private static Message with(Message message, @Nullable Object more) {
        return more == null ? message : Message.of("history.with", message, more);
    }

    private final class Pass {
        final List<Event> events = new ArrayList<>();
        private final Fleet fleet;
        private final Freshness freshness;
        private final Set<String> complete;
        private final Set<String> silent;
        private final boolean settled;

        Pass(Fleet fleet) {
            this.fleet = fleet;
            freshness = Freshness.of(fleet);
            complete = fleet.sources().stream()
                    .filter(source -> source.state() == SourceState.OK)
                    .map(SourceStatus::name)
                    .collect(Collectors.toSet());
            silent = fleet.participants().stream()
                    .filter(row -> row.state() == ParticipantState.OFFLINE)
                    .map(Participant::key)
                    .collect(Collectors.toSet());
            // When a source answers for the first time, the merge may give existing rows new keys. In such a pass, rows
            // that appear or vanish are not reported.
            settled = fleet.sources().stream()
                    .noneMatch(source -> source.role() != SourceRole.METRICS
                            && source.role() != SourceRole.ALERTS
                            && source.state().answering()
                            && !heard.contains(source.name()));
        }

        boolean fresh(Row row) {
            return !freshness.isStale(row);
        }

        boolean left(Row last) {
            ParticipantRef place = last.participant();
            return !heard.contains(sourceOf(last))
                    || (complete.contains(sourceOf(last)) && (place == null || !silent.contains(place.key())));
        }

        <R extends Row> void gone(RowKind kind, Function<R, @Nullable String> tenant, List<R> missing) {
            Message message = kind == RowKind.TASKS ? Message.of("history.taskGone") : Message.of("history.gone");
            missing.stream()
                    .filter(last -> settled && complete.contains(sourceOf(last)))
                    .forEach(last -> add(fleet.time(), kind, last, tenant.apply(last), Severity.INFO, GONE, message));
        }

        void participant(Participant row, @Nullable ParticipantState before) {
            Severity severity = row.state() == ParticipantState.OFFLINE
                    ? Severity.CRITICAL
                    : gravity(row.state() == ParticipantState.LATE);
            change(RowKind.PARTICIPANTS, row, row.tenant(), before, row.state(), severity, null);
        }

        void node(Node row, @Nullable NodeState before) {
            if (before == null || !WORKING.contains(before) || !WORKING.contains(row.state())) {
                change(
                        RowKind.NODES,
                        row,
                        null,
                        before,
                        row.state(),
                        gravity(row.state() == NodeState.DOWN || row.state() == NodeState.UNAVAILABLE),
                        row.reason());
            }
        }

        void service(ServingJob row, @Nullable ServingHealth before) {
            change(
                    RowKind.SERVING,
                    row,
                    row.tenant(),
                    before,
                    row.health(),
                    gravity(row.health().belowDesired()),
                    row.reason());
        }

        void task(Task row, @Nullable TaskState before) {
            Instant ended = row.ended();
            if (row.gone()) {
                add(
                        fleet.time(),
                        RowKind.TASKS,
                        row,
                        row.tenant(),
                        Severity.INFO,
                        GONE,
                        Message.of("history.taskGone"));
            } else if (!row.state().finished()) {
                change(RowKind.TASKS, row, row.tenant(), before, row.state(), Severity.INFO, row.reason());
            } else if (before != null
                    || (ended == null ? settled : ended.isAfter(fleet.time().minus(FINISHED_LATELY)))) {
                // The event is dated by the task's end. After a restart it is then the same event, and is not stored
                // twice.
                add(
                        ended == null || ended.isAfter(fleet.time().plus(FINISHED_LATELY)) ? fleet.time() : ended,
                        RowKind.TASKS,
                        row,
                        row.tenant(),
                        gravity(row.state() == TaskState.FAILED),
                        Names.of(row.state()),
                        outcome(row));
            }
        }

        /** All that is kept of a task once its scheduler has forgotten it. */
        private Message outcome(Task row) {
            Long seconds = row.elapsedSeconds();
            Long gpus = row.gpus();
            Long code = row.exitCode();
            Message message = seconds == null
                    ? word(row.state())
                    : Message.of("history.after", word(row.state()), Duration.ofSeconds(seconds));
            message = with(message, code == null || code == 0 ? null : Message.of("history.exit", code.toString()));
            message = with(message, gpus == null || gpus == 0 ? null : Message.of("common.gpus", gpus));
            return with(
                    message,
                    Names.blankToNull(Stream.of(
                                    row.state() == TaskState.FAILED && !"failed".equalsIgnoreCase(row.rawState())
                                            ? row.rawState()
                                            : null,
                                    row.user(),
                                    row.queue())
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(" · "))));
        }

        private void change(
                RowKind kind,
                Row row,
                @Nullable String tenant,
                @Nullable Enum<?> before,
                Enum<?> now,
                Severity severity,
                @Nullable String reason) {
            if (before != null || settled) {
                Message message = before == null
                        ? Message.of("history.new", word(now))
                        : Message.of("history.changed", word(before), word(now));
                add(fleet.time(), kind, row, tenant, severity, Names.of(now), with(message, reason));
            }
        }

        private void add(
                Instant time,
                RowKind kind,
                Row row,
                @Nullable String tenant,
                Severity severity,
                String state,
                Message message) {
            events.add(new Event(
                    time,
                    kind,
                    row.key(),
                    row.label(),
                    row.participant(),
                    tenant,
                    severity,
                    state,
                    message,
                    List.of()));
        }

        private Severity gravity(boolean bad) {
            return bad ? Severity.WARNING : Severity.INFO;
        }
    }
}
