package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** What can befall a history that is a file. */
class HistoryFileTest extends StoreFixture {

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
            sql.run("PRAGMA user_version = " + (Tables.STEPS.size() + 1));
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

    @Test
    void aNameIsNotTiedToWhatAnEarlierReleaseAcknowledgedLater() throws Exception {
        Console console = open();
        console.history()
                .handle(Map.of(
                        "a", Handling.NONE.withAcknowledgement("ops1", clock.instant(), "on it", Severity.WARNING)));
        run(console, "INSERT OR REPLACE INTO handlings VALUES ('a', 5, NULL, '')");

        assertThat(console.history().handlings()).containsEntry("a", new Handling(Instant.ofEpochMilli(5), null, ""));
    }
}
