package dev.pcmconsole.services.archive;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.merge.PastTasks;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.usage.ClusterWork;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageTally;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads finished work from the sites' accounting and from the history.
 *
 * @param accounting of the source with that name. Where it gives none, the history answers alone and no server is asked
 * @param past it answers for a moment in replay
 */
public record SiteArchive(
        History history,
        Function<String, Optional<Accounting>> accounting,
        TenantAliases aliases,
        Redactor redactor,
        Clock clock,
        boolean past)
        implements Archive {
    /** A stored row shares none of its texts with another, and takes about three times the heap of one from accounting. */
    private static final int MOST_STORED = 50_000;

    @Override
    public Retrieved<List<Task>> tasks(Span period, Fleet fleet, Follower<List<Task>> follower) {
        Enquiry enquiry = new Enquiry(sites(fleet), follower::wanted);
        List<Task> found = Collections.synchronizedList(new ArrayList<>());
        Supplier<Retrieved<List<Task>>> soFar = () -> enquiry.with(List.copyOf(found));
        Set<String> accounted = enquiry.begin((site, ledger) -> {
            noteGpus(enquiry, site, ledger);
            enquiry.walk(site, period, ledger.ended(period, Accounting.Purpose.LIST, null), page -> {
                found.addAll(page);
                follower.advanced(soFar);
                return found.size() < MOST_TASKS;
            });
        });
        if (hasOthers(fleet, accounted)) {
            found.addAll(stored(enquiry, period, accounted));
            follower.advanced(soFar);
        }
        enquiry.awaitEnd();
        return soFar.get();
    }

    @Override
    public Retrieved<List<Task>> find(String id, Fleet fleet) {
        Enquiry enquiry = new Enquiry(sites(fleet), () -> true);
        List<Task> found = Collections.synchronizedList(new ArrayList<>());
        enquiry.begin((site, ledger) -> found.addAll(site.settled(ledger.runs(id).stream()
                .map(TaskRun::task)
                .filter(run -> run.state().finished())
                .toList())));
        enquiry.awaitEnd();
        found.addAll(fromHistory(enquiry, () -> history.finished(id, MOST_STORED)));
        return enquiry.with(PastTasks.distinct(found));
    }

    @Override
    public Retrieved<List<Task>> endedOn(Node node, Span period, Fleet fleet, Follower<List<Task>> follower) {
        String place = node.participant().key();
        Enquiry enquiry = new Enquiry(
                sites(fleet).stream()
                        .filter(site -> site.place().key().equals(place))
                        .toList(),
                follower::wanted);
        List<Task> found = Collections.synchronizedList(new ArrayList<>());
        Set<String> accounted = enquiry.begin((site, ledger) ->
                enquiry.walk(site, period, ledger.ended(period, Accounting.Purpose.OUTCOMES, node.name()), page -> {
                    found.addAll(page);
                    return found.size() < MOST_TASKS;
                }));
        enquiry.awaitEnd();
        if (accounted.isEmpty()) {
            Set<String> others = fleet.participants().stream()
                    .map(Participant::key)
                    .filter(key -> !key.equals(place))
                    .collect(Collectors.toSet());
            found.addAll(stored(enquiry, period, others));
        }
        // The newest may not have reached accounting or the history yet.
        fleet.tasks().stream()
                .filter(task -> task.state().finished()
                        && task.ended() != null
                        && task.ended().isAfter(period.from()))
                .forEach(found::add);
        return enquiry.with(PastTasks.distinct(found.stream()
                .filter(task -> task.isOn(place) && task.hosts().contains(node.name()))
                .toList()));
    }

    @Override
    public Retrieved<UsageReport> usage(Span period, Fleet fleet, Follower<UsageReport> follower) {
        Enquiry enquiry = new Enquiry(sites(fleet), follower::wanted);
        Instant now = clock.instant();
        Set<String> places = Stream.concat(
                        fleet.participants().stream().map(Participant::key),
                        sites(fleet).stream().map(site -> site.place().key()))
                .collect(Collectors.toSet());
        UsageTally tally = new UsageTally(period, clock.getZone());
        ObservedHours observed = new ObservedHours(period, tally);
        Supplier<Retrieved<UsageReport>> soFar = () -> enquiry.with(
                tally.report(observed.loads(), places, place -> !enquiry.isWhole(place) && !observed.isWhole(place)));
        Set<String> accounted = enquiry.begin((site, ledger) -> {
            noteGpus(enquiry, site, ledger);
            List<Task> running = site.settled(ledger.runningAt(period.to()));
            tally.addRuns(running, now);
            // One of them may turn out to have ended just before, since its record reaches the database late.
            Set<String> counted = running.stream().map(Task::key).collect(Collectors.toSet());
            enquiry.walk(site, period, ledger.ended(period, Accounting.Purpose.USAGE, null), page -> {
                tally.addRuns(
                        page.stream()
                                .filter(run -> !counted.contains(run.key()))
                                .toList(),
                        now);
                follower.advanced(soFar);
                return true;
            });
        });
        try {
            observed.read(history, accounted);
            if (hasOthers(fleet, accounted)) {
                enquiry.note(
                        past
                                ? Message.of("accounting.pastHours", percentObserved(period))
                                : Message.of("accounting.observedHours", percentObserved(period)));
            }
        } catch (HistoryException e) {
            enquiry.problem(e.reason());
        }
        follower.advanced(soFar);
        enquiry.awaitEnd();
        return soFar.get();
    }

    @Override
    public Map<String, ClusterWork> clusterWork(Span period, Fleet fleet) throws HistoryException {
        Set<String> clusters =
                AiSchema.clustersOf(fleet).stream().map(Participant::key).collect(Collectors.toSet());
        Set<String> others = fleet.participants().stream()
                .map(Participant::key)
                .filter(key -> !clusters.contains(key))
                .collect(Collectors.toSet());
        List<Task> stored = history.finished(period, others, MOST_STORED);
        boolean whole = stored.size() < MOST_STORED
                && history.finishedCut().filter(period.from()::isBefore).isEmpty();
        List<Task> finished = PastTasks.distinct(stored);
        Map<String, ClusterWork> work = new HashMap<>();
        for (String key : clusters) {
            work.put(key, ClusterWork.of(key, history.allocations(period, key), finished, whole));
        }
        return work;
    }

    @Override
    public boolean mayHaveRuns(Task task) {
        return siteOf(task).isPresent();
    }

    @Override
    public Optional<List<TaskRun>> runs(Task task) throws SourceException {
        Site site = siteOf(task).orElse(null);
        Optional<Accounting.Ledger> ledger =
                site == null ? Optional.empty() : SourceCalls.guarded(redactor, site.accounting()::ledger);
        if (site == null || ledger.isEmpty()) {
            return Optional.empty();
        }
        // One task of an array has the array's own id, which would bring them all.
        String id = task.arrayId() == null || JobArrays.isWaitingRow(task) ? task.id() : task.arrayId();
        List<TaskRun> runs = SourceCalls.guarded(redactor, () -> ledger.get().runs(id));
        return Optional.of(chainOf(task, runs).stream().map(site::settled).toList());
    }

    /** Ids are reused, so only the runs that lead to this one, or from it, are the same job's. */
    private static List<TaskRun> chainOf(Task task, List<TaskRun> oldestFirst) {
        List<TaskRun> chain = new ArrayList<>();
        for (TaskRun run : oldestFirst) {
            if (!run.task().id().equals(task.id())) {
                continue;
            }
            if (!chain.isEmpty()
                    && !PastTasks.follows(
                            run.task(), chain.get(chain.size() - 1).task())) {
                if (leadsTo(chain, task)) {
                    break;
                }
                chain.clear();
            }
            chain.add(run);
        }
        return leadsTo(chain, task) ? chain : List.of();
    }

    private static boolean leadsTo(List<TaskRun> chain, Task task) {
        return chain.stream()
                .anyMatch(run -> run.task().key().equals(task.key()) || PastTasks.follows(task, run.task()));
    }

    private Optional<Site> siteOf(Task task) {
        ParticipantRef place = task.participant();
        return place == null || task.origins().isEmpty()
                ? Optional.empty()
                : site(task.origins().get(0).source(), place);
    }

    private Optional<Site> site(String source, ParticipantRef place) {
        return accounting.apply(source).map(found -> new Site(source, place, found, aliases, redactor));
    }

    private List<Site> sites(Fleet fleet) {
        return fleet.sourcesOf(RowKind.TASKS).stream()
                .filter(source -> accounting.apply(source.name()).isPresent())
                .flatMap(source -> site(source.name(), placeOf(source.name(), fleet)).stream())
                .toList();
    }

    private static ParticipantRef placeOf(String source, Fleet fleet) {
        return fleet.participants().stream()
                .filter(row -> row.origins().stream()
                        .anyMatch(origin -> origin.source().equals(source)))
                .map(Participant::participant)
                .findFirst()
                .orElse(ParticipantRef.direct(source));
    }

    /** Whether there is any site for which only the history can answer. */
    private static boolean hasOthers(Fleet fleet, Set<String> accounted) {
        return accounted.isEmpty()
                || fleet.participants().stream().anyMatch(row -> !accounted.contains(row.key()))
                || fleet.sourcesOf(RowKind.TASKS).stream()
                        .anyMatch(source -> !accounted.contains(
                                placeOf(source.name(), fleet).key()));
    }

    private static void noteGpus(Enquiry enquiry, Site site, Accounting.Ledger ledger) {
        if (!ledger.recordsGpus()) {
            enquiry.note(site, Message.of("accounting.noGpus"));
        }
    }

    private List<Task> stored(Enquiry enquiry, Span period, Set<String> except) {
        return PastTasks.distinct(fromHistory(enquiry, () -> {
            List<Task> tasks = history.finished(period, except, MOST_STORED);
            enquiry.note(
                    past
                            ? Message.of("accounting.pastTasks", percentObserved(period))
                            : Message.of("accounting.observedTasks", percentObserved(period)));
            history.finishedCut()
                    .filter(period.from()::isBefore)
                    .ifPresent(cut -> enquiry.note(Message.of("accounting.storedCut", cut)));
            if (tasks.size() == MOST_STORED) {
                enquiry.problem(Message.of("accounting.storedNewest", MOST_STORED));
            }
            return tasks;
        }));
    }

    private Message percentObserved(Span period) throws HistoryException {
        double percent = period.percentCovered(history.observed(period.from()));
        return percent > 0 && percent < 1
                ? Message.of("accounting.underOnePercent")
                : Message.of("accounting.percent", Math.floor(percent));
    }

    private interface Query {
        List<Task> run() throws HistoryException;
    }

    /** A row that two sources reported knows more than the one that is left when the scheduler forgets it, and comes first. */
    private List<Task> fromHistory(Enquiry enquiry, Query query) {
        try {
            List<Task> tasks = query.run();
            history.problem().ifPresent(enquiry::problem);
            history.skipped().ifPresent(enquiry::note);
            return tasks.stream()
                    .sorted(Comparator.comparingInt(task -> -task.origins().size()))
                    .toList();
        } catch (HistoryException e) {
            enquiry.problem(e.reason());
            return List.of();
        }
    }
}
