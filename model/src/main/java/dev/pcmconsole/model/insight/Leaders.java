package dev.pcmconsole.model.insight;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who holds most, who waits longest and what failed lately, each with the first on top. Stale work is left out. */
public record Leaders(List<Holding> holdings, List<Waiting> waiting, List<Failure> failures) {
    /** A user, or the tenant of work that names no user. With neither, it stands for all work that names nobody. */
    public record Owner(@Nullable String user, @Nullable String tenant) {
        static Owner of(@Nullable String user, @Nullable String tenant) {
            return new Owner(user, user == null ? tenant : null);
        }

        public @Nullable String name() {
            return user == null ? tenant : user;
        }

        /** The filter that leaves this owner's tasks or services. */
        public String filter() {
            return user != null
                    ? Filter.term("user", user)
                    : (tenant == null ? "-tenant:*" : Filter.term("tenant", tenant)) + " -user:*";
        }
    }

    /**
     * What one owner's tasks hold, or its services.
     *
     * @param gpusAtLeast some of that work states no number of GPUs
     */
    public record Holding(Owner owner, RowKind kind, long rows, double gpus, boolean gpusAtLeast, double cores) {
        private Holding plus(Holding other) {
            return new Holding(
                    owner,
                    kind,
                    rows + other.rows,
                    gpus + other.gpus,
                    gpusAtLeast || other.gpusAtLeast,
                    cores + other.cores);
        }
    }

    /** An owner's oldest pending task, and how many it has pending. A held task does not wait for the cluster. */
    public record Waiting(Owner owner, Task oldest, Instant since, long tasks) {
        private Waiting plus(Waiting other) {
            Waiting first = other.since.isBefore(since) ? other : this;
            return new Waiting(owner, first.oldest, first.since, tasks + other.tasks);
        }
    }

    /**
     * The failures of one name on one participant, such as those of an array.
     *
     * @param latest a {@link Task}, or the {@link Event} of one that its scheduler no longer lists
     */
    public record Failure(Row latest, Instant time, long tasks) {
        private Failure plus(Failure other) {
            Failure last = other.time.isAfter(time) ? other : this;
            return new Failure(last.latest, last.time, tasks + other.tasks);
        }
    }

    private record Holder(Owner owner, RowKind kind) {}

    private record Job(
            @Nullable ParticipantRef participant, @Nullable String tenant, String name) {}

    /** {@code fleet} is cut down to the scope already, and the recorded failures are not. */
    public static Leaders of(Fleet fleet, Scope scope, List<Event> recorded, int most) {
        Freshness freshness = Freshness.of(fleet);
        Instant lately = fleet.time().minus(RecentPast.FAILURES_SPAN);
        Map<Holder, Holding> holdings = new HashMap<>();
        Map<Owner, Waiting> waiting = new HashMap<>();
        Map<Job, Failure> failures = new HashMap<>();
        Map<String, Event> forgotten = new HashMap<>();
        recorded.stream()
                .filter(event -> event.time().isAfter(lately)
                        && (scope.participant() == null || event.isOn(scope.participant()))
                        && (scope.tenant() == null || scope.tenant().equals(event.tenant())))
                .forEach(event -> forgotten.putIfAbsent(event.rowKey(), event));
        Map<String, Long> cardsOfTask = fleet.gpus().stream()
                .filter(card -> card.owners().size() == 1 && !freshness.isStale(card))
                .flatMap(card -> Stream.ofNullable(card.owners().get(0).task()))
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        Consumer<Holding> hold = one -> holdings.merge(new Holder(one.owner, one.kind), one, Holding::plus);
        for (Task task : fleet.tasks()) {
            Instant submitted = task.submitted();
            Instant ended = task.ended();
            if (task.state() == TaskState.FAILED && ended != null && ended.isAfter(lately)) {
                forgotten.remove(task.key());
                failures.merge(
                        new Job(task.participant(), task.tenant(), task.name()),
                        new Failure(task, ended, task.count()),
                        Failure::plus);
            } else if (task.holdsResources() && !freshness.isStale(task)) {
                hold.accept(holding(task, cardsOfTask.getOrDefault(task.key(), 0L)));
            } else if (task.state() == TaskState.PENDING
                    && !task.held()
                    && submitted != null
                    && !freshness.isStale(task)) {
                Owner owner = Owner.of(task.user(), task.tenant());
                waiting.merge(owner, new Waiting(owner, task, submitted, task.count()), Waiting::plus);
            }
        }
        fleet.serving().stream()
                .filter(job -> !freshness.isStale(job))
                .map(Leaders::holding)
                .filter(one -> one.gpus > 0)
                .forEach(hold);
        // An event is named by its task's label, which is the task's name and then its id in brackets.
        forgotten
                .values()
                .forEach(event -> failures.merge(
                        new Job(
                                event.participant(),
                                event.tenant(),
                                event.name().replaceFirst(" \\([^(]*\\)$", "")),
                        new Failure(event, event.time(), 1),
                        Failure::plus));
        return new Leaders(
                first(
                        holdings.values(),
                        Comparator.comparingDouble((Holding one) -> -one.gpus)
                                .thenComparingDouble(one -> -one.cores)
                                .thenComparingLong(one -> -one.rows)
                                .thenComparing(one -> one.owner.filter() + one.kind),
                        most),
                first(
                        waiting.values(),
                        Comparator.comparing(Waiting::since).thenComparing(one -> one.oldest.key()),
                        most),
                first(
                        failures.values(),
                        Comparator.comparing(Failure::time).reversed().thenComparing(one -> one.latest.key()),
                        most));
    }

    /** A task that states no number of GPUs holds at least the {@code measuredCards} that have no other owner. */
    private static Holding holding(Task task, long measuredCards) {
        return new Holding(
                Owner.of(task.user(), task.tenant()),
                RowKind.TASKS,
                task.count(),
                (double) requireNonNullElse(task.gpusInUse(), measuredCards),
                task.gpusInUse() == null,
                (double) requireNonNullElse(task.cpus(), 0L));
    }

    /** Its cores are left out: a service states their limit, which may be far more than it is allocated. */
    private static Holding holding(ServingJob job) {
        return new Holding(
                Owner.of(job.user(), job.tenant()),
                RowKind.SERVING,
                1,
                job.instances().stream().mapToDouble(Instance::gpus).sum(),
                false,
                0);
    }

    private static <T> List<T> first(Collection<T> all, Comparator<T> order, int most) {
        // A heap of the first few spares sorting thousands of failures for a dozen lines.
        PriorityQueue<T> kept = new PriorityQueue<>(order.reversed());
        for (T one : all) {
            if (kept.size() < most || order.compare(one, kept.element()) < 0) {
                kept.add(one);
                if (kept.size() > most) {
                    kept.remove();
                }
            }
        }
        return kept.stream().sorted(order).toList();
    }
}
