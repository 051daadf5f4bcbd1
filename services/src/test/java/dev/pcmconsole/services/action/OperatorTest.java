package dev.pcmconsole.services.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.ThreadScheduler;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorTest {
    private static final Action CANCEL = new TaskActions.Cancel();

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(TestSources.START);
    private final ThreadScheduler scheduler = new ThreadScheduler();
    private DemoFederation demo;
    private ConfigParser parser;
    private Engine engine;
    private Operator operator;
    private Path auditFile;
    private String configuration;

    @BeforeEach
    void start() throws Exception {
        demo = DemoFederation.start(DemoSize.SMALL, clock);
        Path file = folder.resolve("demo.yaml");
        demo.writeConfig(file);
        String url = Files.readString(file)
                .replaceFirst(
                        "(?s).*?name: '?ridgeway-campus.*?url: '(.*?)'.*?token: (\\{.*?}).*", "url: '$1', token: $2");
        configuration = "connections: [{name: lab, type: slurm, user: ops, " + url + "}]";
        parser = new ConfigParser(List.of(new SlurmType()), new UserFolders(folder, folder, folder, folder));
        SourceOpener opener = new SourceOpener(clock, Map.of(), ReplyLimits.STANDARD);
        engine = new Engine(
                parser.parse(configuration, file),
                Appetite.once(RowKind.TASKS),
                opener,
                new PrometheusType(),
                scheduler);
        auditFile = folder.resolve("data/audit.jsonl");
        operator = new Operator(engine, new AuditLog(auditFile, "ops", clock, opener.redactor(), Message::key), clock);
        engine.start();
    }

    @AfterEach
    void stop() {
        engine.close();
        scheduler.close();
        demo.close();
    }

    @Test
    void readOnlyBarsAnOfferAndEvenOneThatWasMadeBefore() {
        Offer.Ready offer = offer();
        engine.reconfigure(engine.config().asReadOnly());

        assertThat(operator.offer(CANCEL.getClass(), offer.target().row())).isInstanceOf(Offer.Refused.class);
        assertThat(operator.send(CANCEL, offer).result())
                .isEqualTo(Result.of(Outcome.NOT_SENT, Message.of("action.readOnly")));
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void aConnectionThatWasEditedDoesNotInheritTheWrite() throws Exception {
        Offer.Ready offer = offer();
        engine.reconfigure(
                parser.parse(configuration.replace("user: ops", "user: other"), folder.resolve("demo.yaml")));

        assertThat(operator.send(CANCEL, offer).result().message().key()).isEqualTo("action.connectionChanged");
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void nothingIsSentThatCannotBeRecorded() throws IOException {
        Files.createDirectories(auditFile);

        assertThat(operator.send(CANCEL, offer()).result().message().key()).isEqualTo("action.noAudit");
        assertThat(demo.writes()).isEmpty();
    }

    @Test
    void aLineThatACrashCutSpoilsNoOther() throws IOException {
        Files.createDirectories(auditFile.getParent());
        Files.writeString(auditFile, "{\"version\":1,\"ti");

        operator.send(CANCEL, offer());

        AuditLog.Content content = operator.audit().read();
        assertThat(content.unreadable()).isEqualTo(1);
        assertThat(content.entries()).extracting(AuditEntry::outcome).containsExactly(null, Outcome.DONE);
        assertThat(Files.readAllLines(auditFile).get(2))
                .startsWith("{\"version\":1,")
                .contains("\"step\":\"outcome\"", "\"action\":\"task.cancel\"", "\"outcome\":\"done\"");
    }

    private Offer.Ready offer() {
        Task task = engine.firstRound().join().tasks().stream()
                .filter(row -> row.state() == TaskState.RUNNING)
                .findFirst()
                .orElseThrow();
        return (Offer.Ready) operator.offer(CANCEL.getClass(), task);
    }
}
