package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.ReportBuilder;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.Blocker;
import dev.pcmconsole.model.task.EarlierTasks;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.rows.JobRequests;
import dev.pcmconsole.services.slurm.transport.Policies;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Adds to a cluster's report its quotas, shares and reservations, and tells each waiting job which of them blocks it. */
public final class SiteLimits {
    private final String source;
    private final Accounting accounting;
    private final Reservations reservations;
    private Set<String> unexplained = Set.of();
    private List<Task> lastBlocked = List.of();

    /**
     * What the controller has listed.
     *
     * @param incomplete some jobs could not be read
     * @param qosOfQueue the QOS that each partition imposes
     */
    public record Jobs(List<Task> rows, JobRequests requests, boolean incomplete, Map<String, String> qosOfQueue) {}

    public SiteLimits(String source, Policies policies) {
        this.source = source;
        accounting = new Accounting(policies);
        reservations = new Reservations(source, policies);
    }

    /** Makes the next round read all its lists. No I/O. */
    public void expire() {
        accounting.rereading.expire();
        reservations.rereading.expire();
    }

    /** It blocks, and never fails: what could not be read becomes a note. */
    public Report addTo(Report report, Jobs jobs) {
        Instant now = report.time();
        List<Message> notes = new ArrayList<>(report.notes());
        List<Reservation> reserved = reservations.current(jobs.rows(), now);
        reservations.note().ifPresent(notes::add);
        ReportBuilder whole = ReportBuilder.builder(report).reservations(reserved);
        Function<Task, Optional<Blocker>> byReservation =
                new ReservationBlockers(reserved, report.nodes(), jobs.requests(), now)::of;

        Accounting.State state = accounting.current(now, unexplained);
        notes.addAll(state.notes());
        if (state.lists() == null) {
            return whole.tasks(blocked(report.tasks(), byReservation))
                    .notes(notes)
                    .build();
        }
        JobAmounts amounts = new JobAmounts(jobs.requests(), now);
        QuotaRound round = new QuotaRound(
                new Origin(source, source, state.failed()),
                state.lists(),
                jobs,
                report.queues().stream().map(Queue::name).toList(),
                amounts);
        LimitBlockers byLimit = new LimitBlockers(round.quotas, round.hidesAccounts, amounts);
        whole.tasks(blocked(report.tasks(), job -> byLimit.of(job).or(() -> byReservation.apply(job))));
        unexplained = byLimit.unexplained();
        notes.addAll(round.notes);
        return whole.quotas(round.quotas).tenants(round.tenants()).notes(notes).build();
    }

    /** Equal blockers are one object, and an unchanged job is the last round's, for the heap's sake. */
    private List<Task> blocked(List<Task> jobs, Function<Task, Optional<Blocker>> finder) {
        EarlierTasks earlier = new EarlierTasks(lastBlocked);
        Map<Blocker, Blocker> distinct = new HashMap<>();
        List<Task> all = jobs.stream()
                .map(job -> job.state() != TaskState.PENDING || job.held()
                        ? job
                        : finder.apply(job)
                                .map(blocker -> earlier.share(TaskBuilder.builder(job)
                                        .blockedBy(distinct.computeIfAbsent(blocker, same -> same))
                                        .build()))
                                .orElse(job))
                .toList();
        lastBlocked = all.stream().filter(job -> job.blockedBy() != null).toList();
        return all;
    }
}
