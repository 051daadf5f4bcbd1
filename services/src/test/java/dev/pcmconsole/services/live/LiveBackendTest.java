package dev.pcmconsole.services.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertChange;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole back end through its front. This module has no JavaFX on its class path. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveBackendTest {
    private static final String USER = "night-shift";

    private final List<AlertChange> heard = new CopyOnWriteArrayList<>();
    private DemoFederation demo;
    private Backend backend;
    private Actions actions;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        demo = DemoFederation.start(DemoSize.SMALL, clock);
        Path config = folder.resolve("config.yaml");
        demo.writeConfig(config);
        // A demo's configuration cannot be edited.
        Files.writeString(config, Files.readString(config).replace("demo: true\n", ""));
        backend = new LiveBackends(clock, Map.of(), new UserFolders(folder, folder, folder, folder), USER)
                .open(new Backends.Request(config, null, false, new Appetite(Appetite.LIVE.kinds(), Set.of(), true)));
        actions = backend.actions();
        backend.alerts().subscribe(heard::addAll);
        backend.fleets().start();
        backend.fleets().firstRound().join();
    }

    @AfterAll
    void stop() {
        backend.close();
        demo.close();
    }

    @Test
    void theDemosJobsShareNamesWhereTheirServerAllowsIt() {
        List<Task> tasks = backend.fleets().latest().tasks();

        assertThat(tasks).noneMatch(task -> task.name().contains(task.id()));
        assertThat(tasks).filteredOn(task -> task.name().equals("train")).hasSizeGreaterThan(50);
        assertThat(tasks)
                .filteredOn(task -> task.origins().get(0).source().equals("coordinator"))
                .isNotEmpty()
                .extracting(Task::name)
                .doesNotHaveDuplicates();
    }

    @Test
    void anAlertIsRaisedWordedAndAcknowledgedInTheUsersName() throws Exception {
        Alert alert = await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> heard.stream()
                                .map(AlertChange::alert)
                                .filter(any -> any.finding().rule() == AlertRule.PARTICIPANT_SILENT)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();

        backend.alerts().acknowledge(List.of(alert), "");

        assertThat(new Texts(Locale.ENGLISH, backend.clock()).get(alert.message()))
                .contains(alert.name());
        assertThat(backend.fleets().latest().alerts())
                .filteredOn(any -> any.id().equals(alert.id()))
                .extracting(any -> any.handling().acknowledgedBy())
                .containsExactly(USER);
    }

    @Test
    void aWriteIsSentOnceAndAuditedInTheUsersName() {
        int before = demo.writes().size();

        Attempt sent = actions.send(new TaskActions.Cancel(), cancelOffer("ridgeway-campus", 0));

        assertThat(sent.result().outcome()).isEqualTo(Outcome.DONE);
        assertThat(sent.user()).isEqualTo(USER);
        assertThat(actions.resend(sent, Progress.UNWATCHED)).isEqualTo(sent);
        assertThat(demo.writes()).hasSize(before + 1);
        assertThat(audited(sent))
                .extracting(entry -> entry.step() + " " + entry.user() + " " + entry.title())
                .containsExactly("ATTEMPT night-shift Cancel task", "OUTCOME night-shift Cancel task");
    }

    /** The first check came too early and found nothing, and the server has carried the write out since. */
    @Test
    void anUnansweredWriteIsCheckedAgainBeforeItIsResent() {
        Offer.Ready offer = cancelOffer("ridgeway-campus", 2);
        int before = demo.writes().size();
        demo.dropAfterNextWrite();
        Attempt sent = actions.send(new TaskActions.Cancel(), offer);

        Attempt resent = actions.resend(
                sent.with(Result.of(Outcome.FAILED, Message.verbatim("Still running"))), Progress.UNWATCHED);

        assertThat(sent.result().outcome()).isEqualTo(Outcome.UNKNOWN);
        assertThat(resent.result().outcome()).isEqualTo(Outcome.DONE);
        assertThat(demo.writes()).hasSize(before + 1);
    }

    @Test
    void anOfferDoesNotOutliveAnEditOfItsConnection() throws SourceException {
        Offer.Ready early = cancelOffer("harbor-slurm", 0);
        ConfigStore.Loaded file = backend.connections().load();
        backend.connections()
                .save(file, "harbor-slurm", file.drafts().get("harbor-slurm").withText("timeout", "77s"), null);
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        actions.offer(TaskActions.Cancel.class, early.target().row()) instanceof Offer.Ready now
                                && !now.source().equals(early.source())
                                && backend.fleets()
                                                .latest()
                                                .source("harbor-slurm")
                                                .orElseThrow()
                                                .state()
                                        == SourceState.OK);
        int before = demo.writes().size();

        Attempt refused = actions.send(new TaskActions.Cancel(), early);

        assertThat(refused.result())
                .isEqualTo(Result.of(Outcome.NOT_SENT, Message.of("action.connectionChanged", "harbor-slurm")));
        assertThat(demo.writes()).hasSize(before);
        assertThat(audited(refused)).extracting(AuditEntry::outcome).containsExactly(Outcome.NOT_SENT);
    }

    /** Fails for a new kind of row that the merge or the scope has not been taught. */
    @ParameterizedTest
    @EnumSource(RowKind.class)
    void everyKindOfRowIsMergedAndCutDownToAScope(RowKind kind) {
        Fleet fleet = await().atMost(Duration.ofMinutes(1))
                .until(backend.fleets()::latest, any -> !any.rows(kind).isEmpty());

        assertThat(Schema.of(kind).kind()).isEqualTo(kind);
        assertThat(Narrowing.apply(fleet, new Scope("nowhere", null)).rows(kind))
                .isEmpty();
    }

    private Offer.Ready cancelOffer(String source, int nth) {
        Task task = backend.fleets().latest().tasks().stream()
                .filter(row -> row.origins().get(0).source().equals(source)
                        && row.state() == TaskState.RUNNING
                        && row.arrayId() == null)
                .toList()
                .get(nth);
        return (Offer.Ready) actions.offer(TaskActions.Cancel.class, task);
    }

    private List<AuditEntry> audited(Attempt attempt) {
        return actions.audit().entries().stream()
                .filter(entry -> entry.attempt().equals(attempt.id()))
                .toList();
    }
}
