package dev.pcmconsole.services.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.HandScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RechecksTest {
    @Test
    void anUnansweredSubmitSettlesUnaskedAndOnlyThatIsAudited(@TempDir Path folder) throws Exception {
        TestClock clock = new TestClock(TestSources.START);
        HandScheduler scheduler = new HandScheduler(clock);
        Path file = folder.resolve("demo.yaml");
        try (DemoFederation demo = DemoFederation.start(
                DemoSize.SMALL,
                clock,
                DemoOptions.DEFAULT.with(DemoSwitch.REST_LATE_TASKS, DemoSwitch.REST_FAILED_TWINS))) {
            demo.writeConfig(file, DemoConnections.REST_ONLY);
            Files.writeString(
                    file, Files.readString(file).replace("    submitFormat:", "    maxTasks: 5\n    submitFormat:"));
            Config config =
                    new ConfigParser(SourceTypes.ALL, new UserFolders(folder, folder, folder, folder)).read(file);
            SourceOpener opener = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD);
            try (Engine engine =
                    new Engine(config, Appetite.once(RowKind.ADAPTERS), opener, SourceTypes.METRICS, scheduler)) {
                AuditLog audit =
                        new AuditLog(folder.resolve("audit.jsonl"), "ops", clock, opener.redactor(), Message::key);
                Actions actions =
                        new LiveActions(engine, new Operator(engine, audit, clock), null, "ops", clock, scheduler);
                engine.start();
                scheduler.pass(Duration.ofSeconds(5));
                Queue queue = engine.fleet().queues().get(0);
                Offer offer = actions.offer(
                        SubmitHpc.class,
                        engine.fleet().participant(queue.participant().key()).orElseThrow());
                demo.dropAfterNextWrite();

                Attempt sent = actions.send(
                        new SubmitHpc(
                                "relax", queue.name(), null, 1L, 1L, null, null, null, Map.of(), "#!/bin/sh\ntrue\n"),
                        (Offer.Ready) offer);
                CompletableFuture<Attempt> settling = new CompletableFuture<>();
                actions.whenSettled(sent, settling::complete);
                scheduler.pass(Duration.ofSeconds(50));
                assertThat(settling).isNotDone();
                scheduler.pass(Duration.ofSeconds(30));

                assertThat(settling.getNow(sent).result().outcome()).isEqualTo(Outcome.DONE);
                assertThat(actions.audit().entries())
                        .extracting(AuditEntry::step)
                        .containsExactlyInAnyOrder(
                                AuditEntry.Step.ATTEMPT, AuditEntry.Step.OUTCOME, AuditEntry.Step.CHECK);
                assertThat(demo.writes()).hasSize(1);
            }
        }
    }

    @Test
    void checksOfAServerThatStaysAwayEndAsUnknown() {
        HandScheduler scheduler = new HandScheduler(new TestClock(TestSources.START));
        Rechecks rechecks = new Rechecks(scheduler);
        Attempt attempt = new Attempt(
                "a",
                "ops",
                new TaskActions.Cancel(),
                null,
                TestSources.START,
                Result.of(Outcome.UNKNOWN, Message.verbatim("")),
                true);
        rechecks.start(attempt, Duration.ofMinutes(5), Optional::empty);
        CompletableFuture<Attempt> settling = new CompletableFuture<>();
        rechecks.listen(attempt, settling::complete);

        scheduler.pass(Duration.ofMinutes(6));
        assertThat(settling).isNotDone();
        scheduler.pass(Duration.ofMinutes(1));

        assertThat(settling.getNow(attempt).result().message().key()).isEqualTo("action.cannotTell");
    }
}
