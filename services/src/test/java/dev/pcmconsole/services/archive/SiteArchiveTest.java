package dev.pcmconsole.services.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.MeasuredUse;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.Hours;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.model.usage.UsageTally;
import dev.pcmconsole.model.usage.Waste;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What an archive says when a site's accounting is absent, stopped, partial or private. */
class SiteArchiveTest {
    private static final Instant NOW = Instant.parse("2026-03-02T12:00:00Z");
    private static final Span DAY = new Span(NOW.minus(Duration.ofDays(1)), NOW);
    private static final Fleet FLEET = Archives.fleet(NOW);

    private final TestClock clock = new TestClock(NOW);

    @AutoClose
    private final History history = new History(null, false, clock, Message::key);

    private static TaskBuilder run(String id, int hoursAgo, int hours) {
        Instant end = NOW.minus(Duration.ofHours(hoursAgo));
        return Task.of("east/" + id + "@" + hoursAgo, id, "train", TaskKind.HPC)
                .jobId(id)
                .participant(Fleets.SITE)
                .tenant("old")
                .user("ann")
                .state(TaskState.SUCCEEDED)
                .submitted(end.minus(Duration.ofHours(hours)))
                .started(end.minus(Duration.ofHours(hours)))
                .ended(end)
                .elapsedSeconds(hours * 3600L)
                .cpus(10L)
                .origins(List.of(new Origin("east", id)));
    }

    /** It gives a page for each run, and then fails if it {@code breaks}. */
    private record Books(List<Task> all, boolean mayHideJobs, boolean breaks) implements Accounting.Ledger {
        @Override
        public boolean recordsGpus() {
            return false;
        }

        @Override
        public Accounting.Walk ended(Span period, Accounting.Purpose purpose, String node) {
            Iterator<Task> rest = all.iterator();
            return () -> {
                if (!rest.hasNext() && breaks) {
                    throw stopped();
                }
                return Optional.ofNullable(rest.hasNext() ? rest.next() : null)
                        .map(run -> new Accounting.Page(List.of(run), run.ended()));
            };
        }

        @Override
        public List<Task> runningAt(Instant time) {
            return List.of();
        }

        @Override
        public List<TaskRun> runs(String id) {
            return all.stream().map(run -> new TaskRun(run, List.of())).toList();
        }

        @Override
        public List<Message> notes() {
            return List.of();
        }

        @Override
        public Optional<Message> problem() {
            return Optional.empty();
        }
    }

    private Archive with(boolean hides, boolean breaks, TaskBuilder... runs) {
        Books books = new Books(Stream.of(runs).map(TaskBuilder::build).toList(), hides, breaks);
        return Archives.of(() -> Optional.of(books), history, clock);
    }

    private static String words(List<Message> messages) {
        return messages.stream()
                .map(new Texts(Locale.ENGLISH, Clock.fixed(NOW, ZoneOffset.UTC))::get)
                .toList()
                .toString();
    }

    @Test
    void hoursAreClippedAndAliasedWasteIsRankedAndGpusThatAreNotRecordedAreUnknown() {
        Archive.Retrieved<UsageReport> read = with(
                        false,
                        false,
                        run("1", 1, 2).measured(new MeasuredUse(7200.0, null)),
                        run("2", 4, 2).measured(new MeasuredUse(64_800.0, null)),
                        run("3", 23, 5))
                .usage(DAY, FLEET, Archive.Follower.none());

        UsageRow row = read.content().by(Breakdown.BOTH, new Scope(null, "lab")).get(0);
        assertThat(row.cpus()).isEqualTo(new Hours(50, false, 40, 20));
        assertThat(row.cpusByStep()).hasSize(24).startsWith(10.0, 0.0).endsWith(10.0, 10.0, 0.0);
        assertThat(row.gpus().known()).isNull();
        assertThat(read.content().waste()).extracting(Waste::unusedCpuHours).containsExactly(18.0);
        assertThat(words(read.notes())).isEqualTo("[east: Its accounting does not record GPUs.]");
        assertThat(read.problems()).isEmpty();
    }

    @Test
    void sumsAreLowerBoundsWhereJobsAreHiddenOrTheReadingBrokeOffOrWasStopped() {
        Archive.Follower<UsageReport> impatient = new Archive.Follower<>() {
            private volatile boolean wanted = true;

            @Override
            public void advanced(Supplier<Archive.Retrieved<UsageReport>> soFar) {
                wanted &= soFar.get().content().rows().isEmpty();
            }

            @Override
            public boolean wanted() {
                return wanted;
            }
        };
        Map<String, Archive.Retrieved<UsageReport>> cases = Map.of(
                "PrivateData", with(true, false, run("1", 1, 2)).usage(DAY, FLEET, Archive.Follower.none()),
                "does not answer. Jobs that ended before",
                        with(false, true, run("1", 1, 2)).usage(DAY, FLEET, Archive.Follower.none()),
                "Reading was stopped",
                        with(false, false, run("1", 1, 2), run("2", 4, 2)).usage(DAY, FLEET, impatient));

        cases.forEach((cause, read) -> {
            assertThat(read.content().rows()).extracting(UsageRow::cpus).containsExactly(new Hours(20, true, 0, 0));
            assertThat(words(read.problems()) + words(read.notes())).contains(cause);
        });
    }

    @Test
    void theHistoryAnswersWhereAccountingIsAbsentOrStoppedAndOnlyTheLatterIsAProblem() {
        try (Recorder recorder = new Recorder(history, null)) {
            for (int ago = 120; ago >= 0; ago -= 60) {
                Fleet seen = FleetBuilder.builder(FLEET)
                        .tasks(List.of(
                                run("1", 1, 2).hosts(List.of("n1")).build(),
                                run("2", 0, 1)
                                        .state(TaskState.RUNNING)
                                        .ended(null)
                                        .cpus(30L)
                                        .build()))
                        .build();
                recorder.record(seen, NOW.minusSeconds(ago), Operations.DEFAULT.retention());
            }
        }
        Archive absent = Archives.of(Optional::empty, history, clock);
        Archive stopped = Archives.of(
                () -> {
                    throw stopped();
                },
                history,
                clock);

        for (Archive archive : List.of(absent, stopped)) {
            assertThat(archive.tasks(DAY, FLEET, Archive.Follower.none()).content())
                    .extracting(Task::id)
                    .containsExactly("1");
            assertThat(archive.find("1", FLEET).content()).hasSize(1);
            assertThat(archive.endedOn(Fleets.node(NodeState.IDLE), DAY, FLEET, Archive.Follower.none())
                            .content())
                    .hasSize(1);
            assertThat(archive.usage(DAY, FLEET, Archive.Follower.none())
                            .content()
                            .rows())
                    .extracting(UsageRow::basis, UsageRow::cpus)
                    .containsExactly(tuple(Basis.OBSERVED, new Hours(1, true, 0, 0)));
        }
        assertThat(absent.usage(DAY, FLEET, Archive.Follower.none()).problems()).isEmpty();
        assertThat(words(stopped.usage(DAY, FLEET, Archive.Follower.none()).problems()))
                .contains("slurmdbd");
    }

    @Test
    void anEarlierJobWithTheSameIdIsNoEarlierRun() throws SourceException {
        Task last = run("1", 1, 2).build();

        assertThat(with(false, false, run("1", 900, 1), run("1", 3, 1), run("1", 1, 2))
                        .runs(last)
                        .orElseThrow())
                .extracting(run -> run.task().key())
                .containsExactly("east/1@3", "east/1@1");
    }

    @Test
    void aSumAcrossSitesIsALowerBoundIfASiteWithNoRowIsIncomplete() {
        UsageTally tally = new UsageTally(DAY, ZoneOffset.UTC);
        tally.addRuns(List.of(run("1", 1, 2).build()), NOW);
        UsageReport report = tally.report(Map.of(), Set.of(Fleets.SITE.key(), "west"), "west"::equals);
        assertThat(report.by(Breakdown.TENANT, Scope.ALL).get(0).cpus().atLeast())
                .isTrue();
        assertThat(report.by(Breakdown.TENANT, new Scope(Fleets.SITE.key(), null))
                        .get(0)
                        .cpus()
                        .atLeast())
                .isFalse();
    }

    @Test
    void anUnfinishedJobIsNotChargedForItsSuspension() {
        UsageReport report = with(false, false, run("1", 0, 4).elapsedSeconds(3600L))
                .usage(DAY, FLEET, Archive.Follower.none())
                .content();
        UsageTally tally = new UsageTally(DAY, ZoneOffset.UTC);
        tally.addRuns(List.of(run("1", 0, 4).ended(null).elapsedSeconds(3600L).build()), NOW);
        assertThat(tally.report(Map.of(), Set.of(), place -> false)
                        .rows()
                        .get(0)
                        .cpus()
                        .allocated())
                .isEqualTo(report.rows().get(0).cpus().allocated())
                .isEqualTo(10);
    }

    @Test
    void ofSeveralConnectionsOnlyTheFirstWithAccountingIsAsked() {
        Accounting books = () -> Optional.of(new Books(List.of(), false, false));
        List<Site> ways = Stream.of("a", "b", "c")
                .map(name -> new Site(
                        name,
                        Fleets.SITE,
                        name.equals("a") ? Optional::empty : books,
                        new TenantAliases(Map.of()),
                        new Redactor()))
                .toList();
        List<String> asked = new CopyOnWriteArrayList<>();
        Enquiry enquiry = new Enquiry(ways, () -> true);
        enquiry.begin((site, ledger) -> asked.add(site.source()));
        enquiry.awaitEnd();
        assertThat(asked).containsExactly("b");
    }

    @Test
    void replaySaysThatAccountingIsNotAsked() {
        Archive past = new SiteArchive(
                history, name -> Optional.empty(), new TenantAliases(Map.of()), new Redactor(), clock, true);
        assertThat(words(past.usage(DAY, FLEET, Archive.Follower.none()).notes()))
                .contains("not asked in the past");
        assertThat(words(past.tasks(DAY, FLEET, Archive.Follower.none()).notes()))
                .contains("not asked in the past");
    }

    private static SourceException stopped() {
        return SourceException.unreachable(Message.of("accounting.stopped"));
    }
}
