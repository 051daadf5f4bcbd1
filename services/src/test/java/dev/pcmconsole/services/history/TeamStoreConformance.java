package dev.pcmconsole.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.alert.AlertBook;
import dev.pcmconsole.model.alert.Handling;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.event.Handover;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.config.TlsFiles;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.store.PostgresStore;
import dev.pcmconsole.services.store.Store;
import dev.pcmconsole.services.testing.RealPostgres;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The schema, the roles, TLS and the copy of a file, on a real PostgreSQL server. */
class TeamStoreConformance extends StoreFixture {
    private final RealPostgres server = RealPostgres.shared();

    @BeforeEach
    void empty() {
        server.empty();
    }

    @Override
    History openHistory() {
        return Teams.as(RealPostgres.RECORDER, clock);
    }

    @Test
    void recordersThatStartTogetherMakeOneSchemaAndOthersMakeNone() throws Exception {
        assertThat(failureOf(server.store(RealPostgres.OPERATOR))).isEqualTo(Message.of("team.noSchema"));

        List<CompletableFuture<Message>> starts = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> failureOf(server.store(RealPostgres.RECORDER)), work -> new Thread(work).start()))
                .limit(4)
                .toList();

        assertThat(starts).map(CompletableFuture::join).containsOnlyNulls();
        assertThat(server.ask(RealPostgres.VIEWER, "SELECT version FROM format"))
                .containsExactly(String.valueOf(Tables.STEPS.size()));
    }

    @Test
    void anOlderSchemaIsBroughtUpByItsOwnerAloneAndKeepsItsRows() throws Exception {
        TeamStore team = server.store(RealPostgres.RECORDER);
        try (Store earlier = new PostgresStore(
                team,
                Teams.credentialsOf(team, clock),
                PostgresStore.LIMITS,
                Tables.STEPS.subList(0, 1),
                false,
                clock)) {
            earlier.use(sql -> sql.number("INSERT INTO observed VALUES (1, 2) RETURNING 1"));
        }

        assertThat(failureOf(server.store(RealPostgres.OPERATOR)).key()).isEqualTo("team.older");
        assertThat(open().history().observed(Instant.EPOCH)).hasSize(1);
        assertThat(failureOf(server.store(RealPostgres.OPERATOR))).isNull();
    }

    @Test
    void aNewerSchemaIsLeftAloneAlsoByAConsoleThatIsRunning() throws Exception {
        Console running = open();
        server.ask(RealPostgres.RECORDER, "UPDATE format SET version = 99");

        minute(running, 1);

        assertThat(running.recorder().failure()).map(Message::key).hasValue("team.newer");
        assertThat(failureOf(server.store(RealPostgres.RECORDER)).key()).isEqualTo("team.newer");
        assertThat(server.ask(RealPostgres.RECORDER, "SELECT version + (SELECT count(*) FROM events) FROM format"))
                .containsExactly("99");
    }

    @Test
    void aViewerCannotWriteAndAnOperatorCannotAlterTheAuditLog() throws Exception {
        open().recorder().close();
        try (History operator = Teams.as(RealPostgres.OPERATOR, clock);
                History viewer = Teams.as(RealPostgres.VIEWER, clock)) {
            new TeamAudit(operator).add(List.of("{}", "{}"));
            viewer.lease().orElseThrow().claim(Lease.Rank.WINDOW, KEEP);
            operator.lease().orElseThrow().claim(Lease.Rank.WINDOW, KEEP);
            Recorder standIn = new Recorder(operator, null);
            standIn.takeOver(clock.instant());
            standIn.record(Fleets.failing(clock.instant(), 2), clock.instant(), KEEP);
            JournalWriter journal = new JournalWriter(operator);
            new RandomSite(1).next(clock.instant()).writeTo(journal, KEEP);

            assertThat(List.of(standIn.failure(), journal.failure())).allMatch(Optional::isEmpty);
            assertThat(viewer.lease().orElseThrow().allowed()).isFalse();
            assertThat(viewer.events(Instant.EPOCH, Scope.ALL, true, 9)).hasSize(2);
            assertThat(new TeamAudit(viewer).newest(9))
                    .containsExactly(new TeamAudit.Line("{}", RealPostgres.OPERATOR));
            assertThatThrownBy(() -> viewer.handle(Map.of("a", Handling.NONE))).hasMessage("team.denied");
        }
        for (String table :
                server.ask(RealPostgres.VIEWER, "SELECT tablename FROM pg_tables WHERE schemaname = 'pcm_console'")) {
            assertDenied(RealPostgres.VIEWER, "DELETE FROM " + table);
            assertDenied(RealPostgres.VIEWER, "INSERT INTO " + table + " DEFAULT VALUES");
        }
        for (String statement : List.of(
                "UPDATE audit SET line = ''",
                "DELETE FROM audit",
                "TRUNCATE audit",
                "DROP TABLE audit",
                "ALTER TABLE audit RENAME TO old",
                "INSERT INTO audit (hash, line, added_by) VALUES ('', '', 'someone')",
                "UPDATE format SET version = 0")) {
            assertDenied(RealPostgres.OPERATOR, statement);
        }
    }

    @Test
    void aWrongPasswordAnUnknownAuthorityAndAnotherNameAreEachRefusedWithTheirCause() {
        TeamStore good = server.store(RealPostgres.RECORDER);
        TlsFiles trusted = new TlsFiles(server.certificateFile(), null, null);

        assertThat(failureOf(with("127.0.0.1", good.password(), trusted))).isNull();
        assertThat(failureOf(with("127.0.0.1", new SecretRef.Typed("guess"), trusted))
                        .toString())
                .contains("password authentication failed");
        assertThat(failureOf(with("127.0.0.1", good.password(), new TlsFiles(null, null, null)))
                        .toString())
                .contains("certification path");
        assertThat(failureOf(with("localhost", good.password(), trusted)).toString())
                .contains("could not be verified");
    }

    @Test
    void aClientCertificateLogsInWithoutAPasswordAndAWrongOneIsRefusedWithItsCause() throws Exception {
        open();
        HeldCertificate stranger =
                new HeldCertificate.Builder().commonName(RealPostgres.CERTIFIED).build();

        assertThat(failureWith(server.clientCertificate(RealPostgres.CERTIFIED)))
                .isNull();
        assertThat(failureWith(server.clientCertificate("another")).toString())
                .contains("certificate authentication failed");
        assertThat(failureWith(stranger).toString()).contains("requires a valid client certificate");
    }

    @Test
    void theQuickestCipherIsUsedAndAServerWithoutItStillWorks() throws Exception {
        assertThat(cipher()).contains("CHACHA20");
        try {
            server.restartWith("ssl_max_protocol_version = 'TLSv1.2'\nssl_ciphers = 'AESGCM'\n");
            assertThat(cipher()).contains("AES");
        } finally {
            server.restartWith("");
        }
    }

    @Test
    void aRowThatTheServerRefusesSpoilsNoOther() throws Exception {
        String endless =
                new Random(1).ints(4000, 'a', 'z').mapToObj(Integer::toString).collect(Collectors.joining());
        List<Task> tasks = new ArrayList<>(Fleets.failing(clock.instant(), 5).tasks());
        tasks.set(2, TaskBuilder.builder(tasks.get(2)).key(endless).build());
        Console console = open();

        console.recorder().record(Fleets.at(clock.instant()).tasks(tasks).build(), clock.instant(), KEEP);

        assertThat(console.recorder().failure()).isEmpty();
        assertThat(events(console)).hasSize(4);
        assertThat(console.history().skipped()).isPresent();
    }

    @Test
    void aCopiedFileGivesTheSameAnswersAndASecondCopyAddsNothing() throws Exception {
        try (History file = new History(file(), false, clock, Message::key)) {
            Console own = new Console(file, new Recorder(file, null));
            RandomSite site = new RandomSite(1);
            JournalWriter journal = new JournalWriter(file);
            AlertBook book = new AlertBook();
            for (int i = 0; i < 70; i++) {
                site.next(clock.instant()).writeTo(journal, KEEP);
                judge(own, book, i / 10 % 2 == 1 ? NodeState.IDLE : NodeState.DOWN);
                clock.advance(Duration.ofSeconds(1));
                minute(own, 2);
            }
            file.handle(
                    Map.of("a", Handling.NONE.withAcknowledgement("ann", clock.instant(), "mine", Severity.WARNING)));
            file.addNote(new Note("1", clock.instant(), "ann", "a note", null, null));
            History team = open().history();

            HistoryCopy.Result first = HistoryCopy.copy(file, team);
            assertThat(everything(team))
                    .usingRecursiveComparison()
                    .ignoringCollectionOrder()
                    .withEqualsForType((one, other) -> Math.abs(one - other) < 1e-9, Double.class)
                    .isEqualTo(everything(file));
            Instant moment = TestSources.START.plusSeconds(61 * 50);
            assertThat(team.journal().reader().read(moment))
                    .isEqualTo(file.journal().reader().read(moment));
            List<Object> once = everything(team);
            HistoryCopy.Result second = HistoryCopy.copy(file, team);

            assertThat(first.events()).isEqualTo(events(own).size());
            assertThat(second).isEqualTo(new HistoryCopy.Result(0, Duration.ZERO, first.copied(), 0));
            assertThat(everything(team)).isEqualTo(once);
        }
    }

    @Test
    void forATimeThatBothRecordedTheStoresRecordsStand() throws Exception {
        try (History file = new History(file(), false, clock, Message::key)) {
            Console own = new Console(file, new Recorder(file, null));
            Console team = open();
            for (int i = 0; i < 9; i++) {
                NodeState state = i / 2 % 2 == 0 ? NodeState.IDLE : NodeState.DRAINED;
                judge(own, new AlertBook(), state);
                clock.advance(Duration.ofSeconds(5));
                if (i >= 5) {
                    judge(team, new AlertBook(), state);
                }
                clock.advance(Duration.ofMinutes(1));
            }

            HistoryCopy.copy(file, team.history());

            assertThat(events(team)).extracting(Event::state).containsExactly("idle", "drained", "idle", "drained");
        }
    }

    @Test
    void theReleasedHistoryIsCopiedWhole() throws Exception {
        try (History file = new History(releasedHistory(), true, clock, Message::key)) {
            Console team = open();

            assertThat(HistoryCopy.copy(file, team.history()).skipped()).isZero();

            assertThat(events(team))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(file.events(Instant.EPOCH, Scope.ALL, true, 99_999));
            assertThat(team.history().alerts()).containsExactlyInAnyOrderElementsOf(file.alerts());
            assertThat(team.history().handlings()).isEqualTo(file.handlings());
        }
    }

    @Test
    void theReleasedHistoryGivesTheSameHandoverOnceItIsBroughtUpAndSummedUp() throws Exception {
        Path released = releasedHistory();
        try (History old = new History(released, true, clock, Message::key);
                History current = new History(released, false, clock, Message::key)) {
            Instant end = old.events(Instant.EPOCH, Scope.ALL, true, 1).get(0).time();
            Handover before = old.handover(new Span(Instant.EPOCH, end));
            Instant later = end.plus(Duration.ofHours(2));
            new Recorder(current, null).record(Fleet.empty(later), later, KEEP);
            Handover after = current.handover(before.period());
            long hours = current.database.use(sql -> sql.number("SELECT count(*) FROM summaries"));

            assertThat(hours).isPositive();
            assertThat(after.tasks()).isNotEmpty().isEqualTo(before.tasks());
            assertThat(after.changeCount()).isEqualTo(before.changeCount());
        }
    }

    private Path releasedHistory() throws IOException {
        return Files.copy(
                Path.of(System.getProperty("pcm.shared"), "released/v1/history.sqlite"), folder.resolve("v1.sqlite"));
    }

    private List<Object> everything(History history) throws HistoryException {
        Span period = new Span(TestSources.START, clock.instant());
        return List.of(
                history.events(Instant.EPOCH, Scope.ALL, true, 9999),
                history.alerts(),
                history.handlings(),
                history.notes(9),
                history.observed(Instant.EPOCH),
                history.usage(period),
                history.allocations(period),
                history.finished(period, Set.of(), 9999),
                history.recent(clock.instant()).censuses(),
                history.journal().extent());
    }

    private TeamStore with(String host, SecretRef password, TlsFiles tls) {
        return new TeamStore(host, server.port, "pcm", RealPostgres.RECORDER, password, tls, false);
    }

    private Message failureWith(HeldCertificate client) throws IOException {
        TlsFiles files = new TlsFiles(
                server.certificateFile(),
                Files.writeString(folder.resolve("client.pem"), client.certificatePem()),
                Files.writeString(folder.resolve("client.key"), client.privateKeyPkcs8Pem()));
        return failureOf(new TeamStore("127.0.0.1", server.port, "pcm", RealPostgres.CERTIFIED, null, files, false));
    }

    private String cipher() throws HistoryException {
        try (History history = openHistory()) {
            return history.database
                    .use(sql -> sql.list(
                            "SELECT cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()", row -> row.text("cipher")))
                    .get(0);
        }
    }

    /** Null if it can be used. */
    private Message failureOf(TeamStore team) {
        try (History history = Teams.on(team, clock)) {
            HistoryException failure = catchThrowableOfType(HistoryException.class, history::alerts);
            return failure == null ? null : failure.reason();
        }
    }

    private void assertDenied(String role, String statement) {
        assertThatThrownBy(() -> server.ask(role, statement), statement)
                .hasFieldOrPropertyWithValue("SQLState", "42501");
    }
}
