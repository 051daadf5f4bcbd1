package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Changes;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class HistoryTest {
    private static final Operations.Retention KEEP = Operations.DEFAULT.retention();

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(TestSources.START);
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    private record Console(History history, Recorder recorder) {}

    private Path file() {
        return folder.resolve("odd ?#% 名/history.sqlite");
    }

    private Console open() {
        History history = new History(file(), false, clock, Message::key);
        Recorder recorder = new Recorder(history, file());
        opened.push(history);
        opened.push(recorder);
        return new Console(history, recorder);
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    private void minute(Console console, int failures) {
        console.recorder().record(Fleets.failing(clock.instant(), failures), clock.instant(), KEEP);
        clock.advance(Duration.ofMinutes(1));
    }

    private static List<Event> events(Console console) throws HistoryException {
        return console.history().events(Instant.EPOCH, Scope.ALL, true, 1_000_000);
    }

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
        assertThat(file()).exists();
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
    void ofTwoConsolesOneRecordsAndTheOtherTakesOver() throws Exception {
        Console window = open();
        Console wall = open();
        for (int i = 0; i < 4; i++) {
            Fleet fleet = Fleets.at(clock.instant())
                    .nodes(List.of(Fleets.node(i % 2 == 0 ? NodeState.IDLE : NodeState.DOWN)))
                    .build();
            if (i == 3) {
                window.recorder().close();
            }
            window.recorder().record(fleet, clock.instant(), KEEP);
            wall.recorder().record(fleet, clock.instant().plusSeconds(1), KEEP);
            clock.advance(Duration.ofMinutes(1));
        }
        wall.history().handle(Map.of("a", new Handling(clock.instant(), null, "seen")));

        assertThat(events(window)).extracting(Event::state).containsExactly("down", "idle", "down");
        assertThat(window.history()
                        .usage(new Span(TestSources.START, clock.instant()))
                        .get(0)
                        .allocated())
                .isBetween(0.13, 0.14);
        assertThat(window.history().handlings()).containsOnlyKeys("a");
    }

    @Test
    void aFullDiskLosesNothingAndIsReported() throws Exception {
        Console console = open();
        minute(console, 10);
        console.history().database.use(sql -> sql.number("PRAGMA max_page_count = 1"));
        minute(console, 2000);

        assertThat(console.recorder().failure()).hasValue(Message.of("history.diskFull"));
        assertThat(events(console)).hasSize(10);

        console.history().database.use(sql -> sql.number("PRAGMA max_page_count = 100000"));
        minute(console, 0);
        assertThat(console.recorder().failure()).isEmpty();
        assertThat(events(console)).hasSize(2010);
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

        assertThat(Files.size(file())).isLessThan(3 << 19);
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

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(ints = {0, 4096})
    void aDamagedFileIsKeptAndANewOneBegun(int from) throws Exception {
        minute(open(), 500);
        closeAll();
        byte[] bytes = Files.readAllBytes(file());
        Arrays.fill(bytes, from, bytes.length, (byte) 'x');
        Files.write(file(), bytes);

        Console console = open();
        minute(console, 1);
        minute(console, 1);

        Message problem = console.history().problem().orElseThrow();
        assertThat(problem.key()).isEqualTo("history.damaged");
        assertThat(Path.of((String) problem.arguments().get(0))).hasBinaryContent(bytes);
        assertThat(events(console)).hasSize(2);
    }

    @Test
    void aNewerFileIsLeftAsItIs() throws Exception {
        open().history().database.use(sql -> {
            sql.run("PRAGMA user_version = " + (Tables.VERSION + 1));
            return true;
        });
        closeAll();
        byte[] bytes = Files.readAllBytes(file());

        Console console = open();
        minute(console, 1);

        assertThat(console.history().problem()).map(Message::key).hasValue("history.newer");
        assertThat(events(console)).hasSize(1);
        closeAll();
        assertThat(file()).hasBinaryContent(bytes);
    }

    @Test
    void aFolderThatCannotBeMadeIsReportedAndTheConsoleGoesOn() throws Exception {
        Files.writeString(file().getParent(), "");
        Console console = open();
        minute(console, 1);

        assertThat(console.history().problem()).map(Message::key).hasValue("history.unusable");
        assertThat(events(console)).hasSize(1);
    }

    @Test
    void aFileThatCannotBeOpenedAtFirstIsTriedAgainAndLosesNothing() throws Exception {
        Path inTheWay = Files.createDirectories(Path.of(file() + "-wal"));
        Console console = open();
        minute(console, 3);

        assertThat(console.recorder().failure()).isPresent();

        Files.delete(inTheWay);
        minute(console, 0);

        assertThat(console.recorder().failure()).isEmpty();
        closeAll();
        assertThat(events(open())).hasSize(3);
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "events VALUES (NOW, 'planets', 'k', 'n', NULL, NULL, NULL, 'info', 's', '[\"a.b\"]', NULL)",
                "events VALUES (NOW, 'nodes', 'k', 'n', NULL, NULL, NULL, 'info', 's', '[\"a.b', NULL)",
                "events VALUES (NOW, 'nodes', 'k', 'n', NULL, NULL, NULL, 'info', 's', 'null', NULL)",
                "events VALUES (NOW, 'nodes', 'k', 'n', 'east', NULL, NULL, 'info', 's', '[\"a.b\"]', NULL)",
                "events VALUES ('noon', 'tasks', 'k', 'n', NULL, NULL, NULL, 'info', 'failed', '[\"a.b\"]', NULL)",
                "alerts VALUES ('a', NOW, NOW, NOW, NOW, NULL, '{\"rule\": \"from_the_future\"}')",
                "alerts VALUES ('a', NOW, NOW, NOW, NOW, NOW, '')",
                "handlings VALUES (NULL, NOW, NULL, '')",
                "handlings VALUES ('a', 'yesterday', NULL, '')",
                "observed VALUES (5, 'later')",
                "load VALUES (NOW, 'planets', 'east', 5)",
                "load VALUES (NOW + 1, 'participants', 'east', 'high')",
                "usage VALUES (NOW, 'planets', 'east', 'east', 1, 1, 1, 1)",
                "usage VALUES (NOW + 1, 'participants', 'east', 'east', 1, 'many', 1, 1)",
                "cuts VALUES ('tasks', 'once')"
            })
    void aBadRowIsSkippedAndCountedOnce(String row) throws Exception {
        Console console = open();
        minute(console, 2);
        minute(console, 0);
        List<Object> sound = everything(console);
        assertThat(console.history().skipped()).isEmpty();

        run(console, "INSERT INTO " + row.replace("NOW", String.valueOf(TestSources.START.toEpochMilli())));
        everything(console);

        assertThat(everything(console)).isEqualTo(sound);
        assertThat(console.history().skipped()).hasValue(Message.of("history.skipped", 1));
    }

    private List<Object> everything(Console console) throws HistoryException {
        History history = console.history();
        Span period = new Span(TestSources.START, clock.instant());
        return List.of(
                events(console),
                history.alerts(),
                history.handlings(),
                history.handover(period),
                history.usage(period),
                history.load(Instant.EPOCH)
                        .participants()
                        .get("east")
                        .statistics()
                        .toString());
    }

    private static void run(Console console, String statement) throws HistoryException {
        console.history().database.use(sql -> {
            sql.run(statement);
            return true;
        });
    }

    @Test
    void aNameIsNotTiedToWhatAnEarlierReleaseAcknowledgedLater() throws Exception {
        Console console = open();
        console.history()
                .handle(Map.of(
                        "a", Handling.NONE.withAcknowledgement("ops1", clock.instant(), "on it", Severity.WARNING)));
        run(console, "INSERT OR REPLACE INTO handlings VALUES ('a', 5, NULL, '')");

        assertThat(console.history().handlings()).containsEntry("a", new Handling(Instant.ofEpochMilli(5), null, ""));
    }

    @Test
    void aMessageThatThisReleaseDoesNotKnowIsShownAsStored() throws Exception {
        StoredJson storedJson = new StoredJson(message -> {
            throw new IllegalArgumentException();
        });

        assertThat(storedJson.message("[\"old.key\",3]")).isEqualTo(Message.verbatim("[\"old.key\",3]"));
    }
}
