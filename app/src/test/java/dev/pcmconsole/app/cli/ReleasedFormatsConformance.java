package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.RecentPast;
import dev.pcmconsole.model.merge.TenantAliases;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.codec.Moment;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.JournalWriter;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.state.WindowStateFile;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What release 0.1.0 stored still opens whole, and what it printed is still printed. */
class ReleasedFormatsConformance {
    private static final Path RELEASED = Path.of(System.getProperty("pcm.shared"), "released", "v1");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path home;

    @Test
    void itsHistoryGivesTheSameEventsAfterThisReleaseHasWrittenToIt() throws Exception {
        String config = Run.config(home);
        Path data =
                Files.createDirectories(UserFolders.of("Linux", home, Map.of()).data());
        Path file = History.fileFor(data, home.resolve("config.yaml"));
        Files.write(file, Files.readAllBytes(RELEASED.resolve("history.sqlite")));
        JsonNode events =
                JSON.readTree(RELEASED.resolve("events.json").toFile()).path("items");
        Instant later = Instant.parse(events.path(0).path("time").asText()).plusSeconds(600);
        try (History history = new History(file, false, Clock.fixed(later, ZoneOffset.UTC), Message::key);
                Recorder recorder = new Recorder(history, file)) {
            recorder.record(Fleet.empty(later), later, Operations.DEFAULT.retention());
            assertThat(recorder.failure()).isEmpty();
            Moment moment = Moment.of(Fleet.empty(later), List.of(), TenantAliases.NONE, RecentPast.NONE);
            new JournalWriter(history).write(moment, moment.fleet(), later, Operations.DEFAULT.retention());
            assertThat(history.journal().reader().read(later).moment()).isEqualTo(moment);
            assertThat(history.problem()).isEmpty();
        }

        Run run = Run.at(home, config, "get", "events", "--since", "36500d", "-o", "json");

        assertThat(run.json().path("items")).isNotEmpty().containsExactlyInAnyOrderElementsOf(events);
    }

    @Test
    void itsAuditLogIsReadToTheLastLine() throws IOException {
        Path file = RELEASED.resolve("audit.jsonl");

        AuditLog.Content content = new AuditLog(file, "ops", Clock.systemUTC(), new Redactor(), Message::key).read();

        assertThat(content.entries()).isNotEmpty().hasSameSizeAs(Files.readAllLines(file));
    }

    @Test
    void itsWindowStateIsKept() throws IOException {
        Path file = Files.write(home.resolve("window.json"), Files.readAllBytes(RELEASED.resolve("window.json")));
        JsonNode stored = JSON.readTree(file.toFile());

        WindowStateFile.Loaded loaded = new WindowStateFile(file).load();

        assertThat(loaded.problem()).isNull();
        assertThat(loaded.state().view()).isEqualTo(stored.path("view").asText());
        assertThat(loaded.state().place().width())
                .isEqualTo(stored.at("/place/width").asDouble());
        assertThat(loaded.state().table("tasks").filter())
                .isNotEmpty()
                .isEqualTo(stored.at("/tables/tasks/filter").asText());
    }

    @ParameterizedTest
    @EnumSource(names = {"PARTICIPANTS", "TENANTS", "QUEUES", "NODES", "TASKS", "SERVING", "GPUS", "WORKERS", "ALERTS"})
    void itsFieldsKeepTheirNamesTheirTypesAndTheirOrder(RowKind kind) throws IOException {
        JsonNode released =
                JSON.readTree(RELEASED.resolve("fields.json").toFile()).path(Names.of(kind));
        Schema<?> schema = Schema.of(kind);
        List<String> names = released.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("stale"))
                .toList();

        assertThat(names).isNotEmpty();
        assertThat(schema.names()).containsSubsequence(names);
        assertThat(names)
                .filteredOn(name -> !released.path(name).isNull())
                .allSatisfy(name -> assertThat(typeOf(schema.field(name)))
                        .as(name)
                        .isEqualTo(released.path(name).asText()));
    }

    private static String typeOf(Field<?> field) {
        if (field instanceof Field.Quantity) {
            return "number";
        }
        if (field instanceof Field.Flag) {
            return "boolean";
        }
        return field instanceof Field.Many || field instanceof Field.Parts ? "array" : "text";
    }
}
