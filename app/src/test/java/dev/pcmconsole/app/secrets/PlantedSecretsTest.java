package dev.pcmconsole.app.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.cli.Logging;
import dev.pcmconsole.app.kit.export.CsvExport;
import dev.pcmconsole.app.kit.export.JsonExport;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Attempt;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Secrets stand in every setting and reply. Nothing that a person or a file gets from the console may hold one. */
class PlantedSecretsTest {
    private static final Pattern SERVER = Pattern.compile("http://127\\.0\\.0\\.1:\\d+");
    private static final Pattern SIGNATURE = Pattern.compile("eyJ[\\w-]+\\.[\\w-]+\\.([\\w-]+)");

    private final Map<String, PlantingRelay> relays = new HashMap<>();
    private final List<String> secrets = new ArrayList<>(List.of(PlantingRelay.PLANTED, DemoFederation.PLANTED_SECRET));
    private final StringWriter seen = new StringWriter();
    private final TestClock clock = new TestClock(TestSources.START);

    @TempDir
    Path folder;

    @AfterEach
    void closeRelays() {
        relays.values().forEach(PlantingRelay::close);
    }

    @Test
    void noneReachesAnExportARecordALogAnErrorOrTheAuditLog(@TempDir Path output) throws Exception {
        Path config = folder.resolve("config.yaml");
        try (DemoFederation demo = DemoFederation.start(DemoSize.SMALL, clock)) {
            demo.writeConfig(config);
            putRelaysBetween();
            Files.writeString(config, Files.readString(config).replace("demo: true\n", ""));
            try (Backend backend = new LiveBackends(
                                    clock, Map.of(), new UserFolders(output, output, output, output), "ops")
                            .open(new Backends.Request(config, null, false, Appetite.once(RowKind.ALERTS)));
                    Logging ignored = Logging.toFolder(output, backend::withoutSecrets)) {
                backend.fleets().start();
                Fleet healthy = backend.fleets().firstRound().join();
                assertThat(healthy.sources()).allMatch(source -> source.state() == SourceState.OK);
                for (RowKind kind : RowKind.values()) {
                    export(Schema.of(kind), healthy, backend);
                }
                // The rows themselves feed the detail panes and the history.
                Stream.of(RowKind.values())
                        .forEach(kind -> seen.append(healthy.rows(kind).toString()));
                openOneRowOfEachSource(healthy, backend, output);

                record(healthy, output);
                aMaskedTaskIsStillReadAndCancelled(healthy, backend, output);
                for (int status : List.of(500, 401)) {
                    relays.values().forEach(relay -> relay.failWith(status));
                    openOneRowOfEachSource(healthy, backend, output);
                    cancelATaskOfEachSource(healthy, backend);
                    seen.append(backend.connections().testAll().toString());
                }
                backend.fleets().refresh();
                await().until(() -> backend.fleets()
                                .latest()
                                .source("harbor-slurm")
                                .orElseThrow()
                                .state()
                        != SourceState.OK);
                export(WorkSchemas.TASKS, backend.fleets().latest(), backend);
            }
        }

        assertThat(output.resolve("audit.jsonl")).content(UTF_8).contains("refused", Masking.MASK);
        assertThat(output.resolve("console-0.log")).content(UTF_8).contains("harbor-slurm");
        for (Path file : filesIn(output)) {
            seen.append(new String(Files.readAllBytes(file), UTF_8));
        }
        assertThat(secrets).hasSizeGreaterThan(4);
        assertThat(leaks()).isEmpty();
    }

    /** The handover is made of the history, whose file is searched with the others. */
    private void record(Fleet fleet, Path output) throws HistoryException {
        try (History history = new History(
                        output.resolve("history.sqlite"), false, clock, new Texts(Locale.ENGLISH, clock)::get);
                Recorder recorder = new Recorder(history, null)) {
            recorder.record(fleet, clock.instant(), Operations.DEFAULT.retention());
            assertThat(history.events(Instant.EPOCH, Scope.ALL, true, 1000))
                    .anyMatch(event -> event.name().contains(Masking.MASK));
        }
    }

    private void aMaskedTaskIsStillReadAndCancelled(Fleet fleet, Backend backend, Path output) throws SourceException {
        Task task = running(fleet).stream()
                .filter(row -> row.origins().get(0).source().equals("ridgeway-campus") && row.arrayId() == null)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        backend.records().save(backend.records().logs(task).logs().get(0), output.resolve("masked-task.log"));
        Offer.Ready offer = (Offer.Ready) backend.actions().offer(TaskActions.Cancel.class, task);

        assertThat(task.name()).endsWith("--token " + Masking.MASK);
        assertThat(output.resolve("masked-task.log")).isNotEmptyFile();
        assertThat(backend.actions()
                        .send(new TaskActions.Cancel(), offer)
                        .result()
                        .outcome())
                .isEqualTo(Outcome.DONE);
    }

    /** Each place where a secret stands, with the words before it. */
    private List<String> leaks() {
        Matcher leak = Pattern.compile(secrets.stream().map(Pattern::quote).collect(Collectors.joining("|")))
                .matcher(seen.getBuffer());
        return leak.results()
                .map(found -> seen.getBuffer().substring(Math.max(0, found.start() - 60), found.end()))
                .distinct()
                .limit(20)
                .toList();
    }

    private void putRelaysBetween() throws IOException {
        for (Path file : filesIn(folder)) {
            String text = Files.readString(file);
            SIGNATURE.matcher(text).results().forEach(token -> secrets.add(token.group(1)));
            for (String server :
                    SERVER.matcher(text).results().map(found -> found.group()).toList()) {
                if (!relays.containsKey(server)) {
                    relays.put(server, new PlantingRelay(server));
                }
            }
            Files.writeString(
                    file,
                    SERVER.matcher(text)
                            .replaceAll(server -> relays.get(server.group()).url()));
        }
    }

    private <R extends Row> void export(Schema<R> schema, Fleet fleet, Backend backend) throws IOException {
        new JsonExport(new Texts(Locale.ENGLISH, backend.clock()), false)
                .write(schema, schema.rows().apply(fleet), fleet, seen);
        CsvExport.write(schema.fields(), schema.rows().apply(fleet), seen);
    }

    private void openOneRowOfEachSource(Fleet fleet, Backend backend, Path output) {
        for (RowKind kind : RowKind.values()) {
            for (Row row : oneOfEachSource(kind == RowKind.TASKS ? running(fleet) : fleet.rows(kind))) {
                seen.append(backend.records().records(kind, row).toString());
                Records.LogList logs = backend.records().logs(row);
                logs.failures()
                        .forEach(failure -> seen.append(new Texts(Locale.ENGLISH, backend.clock()).get(failure)));
                for (Records.Log log : logs.logs().stream().limit(1).toList()) {
                    try {
                        backend.records().save(log, output.resolve(UUID.randomUUID() + ".log"));
                    } catch (SourceException e) {
                        seen.append(new Texts(Locale.ENGLISH, backend.clock()).get(e.reason()));
                    }
                }
            }
        }
    }

    private void cancelATaskOfEachSource(Fleet fleet, Backend backend) {
        Actions actions = backend.actions();
        for (Row task : oneOfEachSource(running(fleet))) {
            if (actions.offer(TaskActions.Cancel.class, task) instanceof Offer.Ready ready) {
                Attempt attempt = actions.send(new TaskActions.Cancel(), ready);
                seen.append(attempt.result().toString())
                        .append(actions.check(attempt).result().toString());
            }
        }
    }

    private static List<Task> running(Fleet fleet) {
        return fleet.tasks().stream()
                .filter(task -> task.state() == TaskState.RUNNING)
                .toList();
    }

    private static Collection<Row> oneOfEachSource(List<? extends Row> rows) {
        Map<String, Row> first = new TreeMap<>();
        rows.forEach(row -> row.origins().forEach(origin -> first.putIfAbsent(origin.source(), row)));
        return first.values();
    }

    private static List<Path> filesIn(Path place) throws IOException {
        try (Stream<Path> files = Files.walk(place)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
