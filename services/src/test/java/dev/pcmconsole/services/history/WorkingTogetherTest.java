package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Notes;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Consoles of two users on one history. Their only connection lacks its kubeconfig, which gives an alert and needs no server. */
class WorkingTogetherTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String ODD = "it's \"fine\"; DROP TABLE notes; --\n\0 云 😀";
    private static final Note.Pin NODE = new Note.Pin(RowKind.NODES, "east/n1", "n1", ParticipantRef.direct("east"));

    private final TestClock clock = new TestClock(TestSources.START);
    private final List<Backend> opened = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        opened.forEach(Backend::close);
    }

    @Test
    void whatOneWritesReachesAConsoleWhoseOwnHistoryIsBusy() throws Exception {
        LiveBackend ann = running("ann");
        LiveBackend bo = running("bo");
        Alert unhandled = alertOf(bo);
        bo.notes().add("first", "hello", null);
        await().atMost(PATIENCE).until(() -> ann.notes().standing().size() == 1);
        ann.notes().remove(ann.notes().standing().get(0));
        await().atMost(PATIENCE).until(() -> bo.notes().standing().isEmpty());
        AtomicInteger told = new AtomicInteger();
        bo.fleets().subscribe(told::incrementAndGet);

        synchronized (bo.watch().history().database.store()) {
            ann.alerts().acknowledge(List.of(alertOf(ann)), ODD);
            assertThat(ann.notes().add("second", ODD, NODE)).isEmpty();
            await().atMost(PATIENCE).untilAsserted(() -> {
                assertThat(alertOf(bo).handling().acknowledgedBy()).isEqualTo("ann");
                assertThat(bo.notes().standing())
                        .containsExactly(new Note("second", clock.instant(), "ann", ODD, NODE, null));
                assertThat(told).hasPositiveValue();
            });
        }
        bo.alerts().silence(List.of(unhandled), Duration.ofHours(1), "until the fan comes");

        assertThat(alertOf(bo).handling())
                .as("a silence that was made on an outdated row")
                .extracting(Handling::acknowledgedNote, Handling::silencedBy, Handling::note)
                .containsExactly(ODD, "bo", "until the fan comes");
    }

    @Test
    void aPastMomentHasTheNotesThatStoodThenAndTakesNone() throws Exception {
        LiveBackend ann = open("ann", Appetite.LIVE);
        ann.notes().add("early", "early", NODE);
        Instant then = clock.instant().plusSeconds(30);
        clock.advance(Duration.ofMinutes(1));
        ann.notes().remove(ann.notes().standing().get(0));
        ann.notes().add("late", "late", NODE);

        Replay replay = open("bo", Appetite.SUMMARY).replay();
        assertThat(replay.notes().standing()).extracting(Note::text).containsExactly("late");
        replay.show(new Replay.Recalled(then, Fleet.empty(then), RecentPast.NONE, List.of()));

        assertThat(replay.notes().standing()).extracting(Note::text).containsExactly("early");
        assertThat(replay.notes().add("past", "past", null)).contains(Message.of("replay.noActions"));
    }

    @Test
    void aNoteHasALimitAndASecondTryGivesNoSecondNote() throws Exception {
        Notes notes = open("ann", Appetite.LIVE).notes();
        String longest = "😀".repeat(Note.LONGEST);

        assertThat(notes.add("a", longest + "!", null)).contains(Message.of("notes.tooLong", Note.LONGEST));
        assertThat(notes.add("a", " ", null)).isPresent();
        assertThat(notes.add("a", "first try", null)).isEmpty();
        assertThat(notes.add("a", longest, null)).isEmpty();
        assertThat(notes.standing()).extracting(Note::text).containsExactly(longest);
    }

    @Test
    void onlyANoteOnALastingRowOutlivesTheHistory() throws Exception {
        LiveBackend ann = open("ann", Appetite.LIVE);
        ann.notes().add("removed", "x", NODE);
        ann.notes().remove(ann.notes().standing().get(0));
        ann.notes().add("free", "x", null);
        ann.notes().add("node", "x", NODE);
        ann.notes().add("task", "x", new Note.Pin(RowKind.TASKS, "east/7", "train (7)", null));
        History history = ann.watch().history();

        history.database.use(sql -> {
            Upkeep later = new Upkeep(
                    history.database,
                    new FileTurn(null, () -> false),
                    sql,
                    clock.instant().plus(Duration.ofDays(31)));
            return later.run(Duration.ofDays(30), Long.MAX_VALUE, 0);
        });

        assertThat(history.notes(9)).extracting(Note::id).containsExactly("node");
    }

    @Test
    void theNamesInAnOlderFileAreReadByACommandAndSurviveItsUpgrade() throws Exception {
        Path file = folder.resolve("old.sqlite");
        Handling named = new Handling(Instant.ofEpochMilli(5), null, "", "ann", null, "", null);
        try (History history = new History(file, false, clock, Message::key)) {
            history.handle(Map.of("a", named));
            history.database.use(sql -> {
                sql.run("ALTER TABLE handlers DROP COLUMN acknowledged_note");
                sql.run("ALTER TABLE handlers DROP COLUMN acknowledged_as");
                for (String later : sql.list(
                        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN"
                                + " ('events', 'alerts', 'handlings', 'handlers', 'observed', 'load', 'usage', 'cuts')",
                        row -> row.text("name"))) {
                    sql.run("DROP TABLE " + later);
                }
                sql.run("PRAGMA user_version = 1");
                return true;
            });
        }

        for (boolean readOnly : List.of(true, false)) {
            try (History history = new History(file, readOnly, clock, Message::key)) {
                assertThat(history.handlings()).containsExactly(Map.entry("a", named));
                assertThat(history.notes(9)).isEmpty();
            }
        }
    }

    private LiveBackend running(String user) throws Exception {
        LiveBackend backend = open(user, Appetite.LIVE);
        backend.fleets().start();
        await().atMost(PATIENCE).until(() -> !backend.fleets().latest().alerts().isEmpty());
        return backend;
    }

    private LiveBackend open(String user, Appetite appetite) throws Exception {
        Path config = Files.writeString(
                folder.resolve("config.yaml"), "connections: [{name: east, type: kubernetes, kubeconfig: missing}]");
        LiveBackend backend = new LiveBackends(clock, Map.of(), new UserFolders(folder, folder, folder, folder), user)
                .open(new Backends.Request(config, null, false, appetite));
        opened.add(backend);
        return backend;
    }

    private static Alert alertOf(Backend backend) {
        return backend.fleets().latest().alerts().get(0);
    }
}
