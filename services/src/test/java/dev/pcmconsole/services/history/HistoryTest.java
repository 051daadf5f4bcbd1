package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.event.Changes;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Party;
import dev.pcmconsole.model.usage.Use;
import dev.pcmconsole.services.codec.StoredJson;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds in any store. {@link PostgresHistoryConformance} runs the same tests on PostgreSQL. */
class HistoryTest extends StoreFixture {
    @Test
    void aFinishedTaskOutlastsARestartAndIsStoredOnce() throws Exception {
        Fleet fleet = Fleets.failing(clock.instant(), 1);
        open().recorder().record(fleet, clock.instant(), KEEP);
        closeAll();
        Console again = open();
        again.recorder().record(fleet, clock.instant(), KEEP);

        assertThat(events(again)).isEqualTo(new Changes().in(fleet)).hasSize(1);
        assertThat(again.history().eventsOf(RowKind.TASKS, fleet.tasks().get(0)))
                .hasSize(1);
        assertThat(again.history().eventsOf(RowKind.TENANTS, fleet.tenants().get(0)))
                .hasSize(1);
        assertThat(again.history().events(Instant.EPOCH, new Scope("west", null), true, 9))
                .isEmpty();
    }

    @Test
    void theFinishedTasksOfSomeParticipantsAreLeftOut() throws Exception {
        Fleet fleet = Fleets.failing(clock.instant(), 3);
        List<Task> tasks = List.of(
                fleet.tasks().get(0),
                TaskBuilder.builder(fleet.tasks().get(1))
                        .participant(ParticipantRef.direct("west"))
                        .build(),
                TaskBuilder.builder(fleet.tasks().get(2)).participant(null).build());
        Console console = open();
        console.recorder().record(FleetBuilder.builder(fleet).tasks(tasks).build(), clock.instant(), KEEP);
        Span period = new Span(Instant.EPOCH, clock.instant());

        assertThat(console.history().finished(period, Set.of("east"), 9))
                .extracting(Task::id)
                .containsExactlyInAnyOrder("1", "2");
        assertThat(console.history().finished(period, Set.of("east", "west"), 9))
                .extracting(Task::id)
                .containsExactly("2");
        assertThat(console.history().asOf(clock.instant().minusSeconds(1)).finished(period, Set.of("east"), 9))
                .isEmpty();
    }

    @Test
    void thePastHoursCountsAndFailuresOutlastARestartAndOlderCountsAreDropped() throws Exception {
        Console console = open();
        IntStream.range(0, 3).forEach(any -> minute(console, 0));
        clock.advance(Duration.ofMinutes(70));
        IntStream.range(0, 2).forEach(any -> minute(console, 1));
        RecentPast seen = console.recorder().recent();
        closeAll();
        Console again = open();
        again.recorder().restore(clock.instant());

        assertThat(again.recorder().recent()).isEqualTo(seen);
        assertThat(seen.failures()).hasSize(2);
        assertThat(seen.censuses())
                .extracting(census ->
                        census.counts().get(new Scope(Fleets.SITE.key(), null)).get(Measure.GPUS_ALLOCATED))
                .containsExactly(4.0, 4.0);
        long stored = again.history().database.use(sql -> sql.number("SELECT count(*) FROM census"));
        assertThat(stored).isEqualTo(2);
    }

    @Test
    void anOutageShorterThanAMinuteIsCountedAsUnknownAndASleepIsNotCounted() throws Exception {
        Console console = open();
        Fleet well = Fleets.at(clock.instant()).build();
        Fleet lost = FleetBuilder.builder(well)
                .sources(List.of(SourceStatusBuilder.builder(well.sources().get(0))
                        .state(SourceState.UNREACHABLE)
                        .build()))
                .build();
        for (Fleet fleet : List.of(well, well, lost, lost, well)) {
            console.recorder().record(fleet, clock.instant(), KEEP);
            clock.advance(Duration.ofSeconds(5));
        }
        clock.advance(Duration.ofMinutes(20));
        console.recorder().record(well, clock.instant(), KEEP);

        assertThat(console.history().recent(clock.instant()).censuses())
                .extracting(census -> census.counts().size())
                .containsExactly(1, 0, 1);
    }

    @Test
    void usageCountsOnlyTheTimeThatWasObserved() throws Exception {
        Console console = open();
        IntStream.rangeClosed(0, 15).forEach(any -> minute(console, 0));
        clock.advance(Duration.ofMinutes(34));
        IntStream.rangeClosed(0, 15).forEach(any -> minute(console, 0));
        Span twoHours = new Span(TestSources.START, TestSources.START.plusSeconds(7200));

        assertThat(console.history().usage(twoHours))
                .hasSize(2)
                .allSatisfy(row -> assertThat(
                                new double[] {row.allocated(), row.used(), row.idle(), row.observedPercent()})
                        .containsExactly(new double[] {2, 0.5, 0.5, 25}, org.assertj.core.api.Assertions.within(1e-9)));
        assertThat(twoHours.percentCovered(console.history().observed(twoHours.from())))
                .isEqualTo(25);
        assertThat(console.history()
                        .usage(new Span(TestSources.START.plusSeconds(3600), twoHours.to()))
                        .get(0)
                        .allocated())
                .isBetween(0.33, 0.34);
        assertThat(console.history()
                        .load(Instant.EPOCH)
                        .participants()
                        .get("east")
                        .statistics()
                        .getAverage())
                .isEqualTo(50);
    }

    @Test
    void sizeAndAgeAreBoundedAndTasksGoFirst() throws Exception {
        Console console = open();
        Operations.Retention small = new Operations.Retention(Duration.ofDays(1), 1 << 20);
        for (int i = 0; i < 12; i++) {
            Fleet fleet = FleetBuilder.builder(Fleets.failing(clock.instant(), 1000))
                    .nodes(List.of(Fleets.node(i == 0 ? NodeState.IDLE : NodeState.DOWN)))
                    .build();
            console.recorder().record(fleet, clock.instant(), small);
            clock.advance(Duration.ofMinutes(1));
        }

        assertThat(size(console)).isLessThan(3 << 19);
        assertThat(events(console)).hasSizeBetween(1000, 6000).anyMatch(event -> event.kind() == RowKind.NODES);
        assertThat(console.history()
                        .handover(new Span(TestSources.START, clock.instant()))
                        .tasksSince())
                .isNotNull();

        clock.advance(Duration.ofDays(2));
        console.recorder()
                .record(
                        Fleets.at(clock.instant())
                                .nodes(List.of(Fleets.node(NodeState.DOWN)))
                                .build(),
                        clock.instant(),
                        small);
        assertThat(events(console)).isEmpty();
        assertThat(console.history().observed(Instant.EPOCH)).hasSize(1);
    }

    @Test
    void aMessageThatThisReleaseDoesNotKnowIsShownAsStored() throws Exception {
        StoredJson storedJson = new StoredJson(message -> {
            throw new IllegalArgumentException();
        });

        assertThat(storedJson.message("[\"old.key\",3]")).isEqualTo(Message.verbatim("[\"old.key\",3]"));
    }

    @Test
    void anyNameIsStoredAsText() throws Exception {
        String name = "o'brien \"x\" \\ \0 \uFFFF0 ?; DROP TABLE events; -- $1 名";
        ParticipantRef site = new ParticipantRef(name, name);
        Task task = Task.of(name, name, name, TaskKind.HPC)
                .participant(site)
                .tenant(name)
                .user(name)
                .cpus(60L)
                .origins(List.of(new Origin("east", name)))
                .state(TaskState.RUNNING)
                .build();
        Task failed = TaskBuilder.builder(task)
                .state(TaskState.FAILED)
                .ended(clock.instant().plusSeconds(120))
                .build();
        Console console = open();

        for (Task now : List.of(task, task, failed)) {
            console.recorder()
                    .record(Fleets.at(clock.instant()).tasks(List.of(now)).build(), clock.instant(), KEEP);
            clock.advance(Duration.ofMinutes(1));
        }
        console.history().handle(Map.of(name, Handling.NONE.withSilence(name, clock.instant(), name)));

        History history = console.history();
        Span period = new Span(TestSources.START, clock.instant());
        assertThat(history.events(Instant.EPOCH, new Scope(name, name), true, 9))
                .extracting(Event::rowKey, Event::name, Event::participant)
                .containsExactly(tuple(failed.key(), failed.label(), site));
        assertThat(history.eventsOf(RowKind.TASKS, failed)).hasSize(1);
        assertThat(history.finished(name, 9)).extracting(Task::user).containsExactly(name);
        assertThat(history.allocations(period, name)).extracting(Use::party).contains(new Party(site, name, name));
        assertThat(history.handover(period).tasks()).containsExactly(new Handover.Tally(name, 0, 1, 0, 0));
        assertThat(history.handlings().get(name).note()).isEqualTo(name);
        assertThat(history.skipped()).isEmpty();
    }

    @Test
    void anAlertIsStoredOnceAndIsFoundFromItsRowAndOnTheTimeBar() throws Exception {
        Console console = open();
        AlertBook book = new AlertBook();
        for (NodeState state : List.of(NodeState.DOWN, NodeState.DOWN, NodeState.IDLE, NodeState.IDLE)) {
            judge(console, book, state);
            clock.advance(Duration.ofMinutes(2));
        }

        assertThat(console.history().alerts()).extracting(Alert::state).containsExactly(AlertState.RESOLVED);
        assertThat(console.history().eventsOf(RowKind.NODES, Fleets.node(NodeState.IDLE)))
                .extracting(Event::state)
                .containsExactly("resolved", "idle", "firing");
        assertThat(console.history().troubles(Instant.EPOCH))
                .extracting(Event::state)
                .containsExactly("firing");
    }

    @Test
    void aNoteIsStoredOnceAndItsRemovalIsDated() throws Exception {
        History history = open().history();
        Note.Pin pin = new Note.Pin(RowKind.NODES, "east/n1", "n1", Fleets.SITE);
        long before = history.revision();

        history.addNote(new Note("1", clock.instant(), "ann", "fan\0", pin, null));
        history.addNote(new Note("1", clock.instant(), "ann", "fan\0", pin, null));
        history.removeNote("1", "bo", clock.instant());

        assertThat(history.notes(9))
                .containsExactly(new Note("1", clock.instant(), "ann", "fan\0", pin, clock.instant()));
        assertThat(history.revision()).isEqualTo(before + 3);
    }
}
