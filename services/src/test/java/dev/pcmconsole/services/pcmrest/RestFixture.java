package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.DemoSwitch;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The client on the demo's REST coordinator. Both run on one clock. */
abstract class RestFixture {
    static final String HPC = "Tidewater Arm";
    static final String AI = "Kestrel AI";
    static final String OTHER_AI = "星渚 AI Lab";

    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    DemoFederation demo;
    PcmRestSource source;
    private final List<DemoFederation> started = new ArrayList<>();

    Report start(DemoOptions options) throws Exception {
        return start(options, Map.of("submitFormat", options.submitFormat().setting()));
    }

    Report start(DemoOptions options, Map<String, String> settings) throws Exception {
        demo = DemoFederation.start(DemoSize.SMALL, sources.clock, options);
        started.add(demo);
        Path config = folder.resolve(started.size() + ".yaml");
        demo.writeConfig(config, DemoConnections.REST_ONLY);
        String text = Files.readString(config);
        SecretRef secret = new SecretRef.InFile(folder.resolve(quoted("file", text)));
        ConnectionBuilder connection = Connection.to("rest", new PcmRestType(), HttpUrl.get(quoted("url", text)))
                .counts(Map.of("maxTasks", 40));
        source = (PcmRestSource) sources.open(
                options.has(DemoSwitch.REST_SIGN_IN)
                        ? connection.texts(Map.of("user", quoted("user", text))).password(secret)
                        : connection.texts(settings).token(secret));
        return source.read();
    }

    @AfterEach
    void stop() {
        started.forEach(DemoFederation::close);
    }

    Report later(Duration span) throws SourceException {
        sources.clock.advance(span);
        return source.read();
    }

    static <R extends Row> R named(List<R> rows, String name) {
        return rows.stream().filter(row -> row.name().equals(name)).findFirst().orElseThrow();
    }

    static Task running(Report report, TaskKind kind) {
        return report.tasks().stream()
                .filter(task -> task.kind() == kind && task.state() == TaskState.RUNNING)
                .findFirst()
                .orElseThrow();
    }

    static Target at(Row row) {
        return new Target(row.label(), row.participant(), row.origins().get(0), row);
    }

    static Target atConnection() {
        return new Target("rest", null, new Origin("rest", ""), null);
    }

    @SuppressWarnings("unchecked")
    <A extends Action> Capability<A> capability(A action) {
        return (Capability<A>) source.capabilities().stream()
                .filter(one -> one.type() == action.getClass())
                .findFirst()
                .orElseThrow();
    }

    Result send(Action action, Target target) throws SourceException {
        return capability(action).send(action, target);
    }

    JsonNode lastBody() throws IOException {
        return Json.MAPPER.readTree(demo.writes().get(demo.writes().size() - 1).body());
    }

    private static String quoted(String key, String text) {
        return Pattern.compile(key + ": '([^']+)'")
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
