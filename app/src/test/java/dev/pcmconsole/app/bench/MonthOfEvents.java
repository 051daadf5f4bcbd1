package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Past;
import dev.pcmconsole.services.config.Operations;
import dev.pcmconsole.services.config.TeamStore;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.history.Recorder;
import dev.pcmconsole.services.history.Teams;
import dev.pcmconsole.services.store.Lease;
import dev.pcmconsole.services.testing.RealPostgres;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import javafx.scene.control.ToggleButton;

/** A follower's views, and the recorder's upkeep, on a month of the large demo's events. A day takes a minute and 1.6 GB of disk. */
final class MonthOfEvents {
    private static final int DAYS = Integer.getInteger("bench.days", 30);
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final Operations.Retention ALL_KEPT = new Operations.Retention(Duration.ofDays(366), 1L << 40);

    /** The last two minutes of the recording are what is repeated, and those of tasks each time under other keys. */
    private static final String TEMPLATE = """
            CREATE TABLE recorded AS SELECT max(finish) AS finish FROM observed;
            CREATE TABLE pattern AS SELECT events.* FROM events, recorded WHERE time > finish - 120000 AND time <= finish ORDER BY time;
            DELETE FROM events USING recorded WHERE time <= finish - 120000;
            ALTER TABLE events SET UNLOGGED""";

    private static final String ONE_DAY = """
            INSERT INTO events SELECT time - turn * 120000::bigint, kind,
              CASE WHEN kind = 'tasks' THEN turn || '/' || key ELSE key END, name, participant, participant_name, tenant,
              severity, state, message, about
            FROM generate_series(%1$d * 720, %1$d * 720 - 719, -1) AS turn, LATERAL (SELECT * FROM pattern WHERE turn > 0 OFFSET 0) AS p""";

    private static final String THE_REST = """
            INSERT INTO alerts SELECT id, fired - back, since - back, raised - back, confirmed - back, resolved - back, finding
              FROM generate_series(120000, %1$d, 120000) AS back, alerts, recorded WHERE resolved > finish - 120000 ON CONFLICT DO NOTHING;
            INSERT INTO usage SELECT time - back, kind, key, name, 1, allocated / hours, used / hours, idle / hours
              FROM generate_series(3600000, %1$d, 3600000) AS back, usage WHERE time = (SELECT min(time) FROM usage);
            UPDATE observed SET start = start - %1$d WHERE start = (SELECT min(start) FROM observed);
            DROP TABLE pattern, recorded""";

    private MonthOfEvents() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (RealPostgres database = new RealPostgres()) {
                fill(folder, database);
                views(
                        folder,
                        TeamRun.following(folder, database),
                        database.ask(RealPostgres.VIEWER, "SELECT count(*) FROM events")
                                .get(0));
                pruning(database.store(RealPostgres.RECORDER));
            }
        });
    }

    static void fill(Path folder, RealPostgres database) throws Exception {
        try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
            Process recorder = LargeTeam.record(folder, demo, database);
            recorder.destroy();
            recorder.waitFor();
        }
        database.ask(RealPostgres.RECORDER, TEMPLATE);
        for (int day = DAYS; day > 0; day--) {
            database.ask(RealPostgres.RECORDER, ONE_DAY.formatted(day));
        }
        database.ask(RealPostgres.RECORDER, THE_REST.formatted(DAYS * DAY));
        database.ask(RealPostgres.RECORDER, "VACUUM ANALYZE");
        TeamStore store = database.store(RealPostgres.RECORDER);
        String summed = "SELECT 1 FROM summaries WHERE time <= (SELECT min(time) FROM events WHERE kind = 'tasks')";
        upkeep(
                "summing up the hours",
                store,
                ALL_KEPT,
                round -> database.ask(RealPostgres.VIEWER, summed).isEmpty());
        database.ask(RealPostgres.RECORDER, "VACUUM ANALYZE summaries, tallies, mentions");
    }

    static void views(Path folder, Path config, String events) throws Exception {
        try (TestConsole console = TestConsole.on(folder, config, Clock.systemUTC(), Appetite.LIVE)) {
            Map<String, Double> millis = new LinkedHashMap<>();
            millis.put(
                    "handover",
                    Gauges.millisUntilShown(
                            console, () -> console.shell().navigator().show(ViewId.HISTORY)));
            millis.put("events", millisOfTab(console, "Events"));
            assertThat(console.rows(Event.class).size()).as("events shown").isGreaterThanOrEqualTo(20_000);
            millis.put("events of 30 days", Gauges.millisOf(() -> console.fill("#history-since", "30d")));
            millis.put("handover of 30 days", millisOfTab(console, "Handover"));
            millis.put("GPU use of 30 days", millisOfTab(console, "GPU use"));
            Past past = console.backend.past();
            for (RowKind kind : List.of(RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.NODES, RowKind.TASKS)) {
                Row row = console.fleet().rows(kind).get(0);
                millis.merge("a row's events", millisOf(() -> past.eventsOf(kind, row)), Math::max);
            }
            Task task = console.fleet().tasks().stream()
                    .filter(any -> any.participant() != null && any.tenant() != null)
                    .findFirst()
                    .orElseThrow();
            String site = task.participant().key();
            for (Scope scope : List.of(
                    new Scope(site, null),
                    new Scope(null, task.tenant()),
                    new Scope(site, task.tenant()),
                    new Scope(site, "nobody"),
                    new Scope("nowhere", null))) {
                millis.merge(
                        "a scope's events", millisOf(() -> past.events(Instant.EPOCH, scope, true, 20_000)), Math::max);
            }
            Readings all = Readings.of("ms", millis.values(), Double::doubleValue);
            Bench.row(
                    text("Views on %d days of the large demo's events, %,d", DAYS, Long.parseLong(events)),
                    all,
                    millis.entrySet().stream()
                            .map(view -> text("%s %.2f s", view.getKey(), view.getValue() / 1e3))
                            .collect(Collectors.joining("; ")),
                    "1 s",
                    all.most() <= 1000);
        }
    }

    static void pruning(TeamStore store) throws Exception {
        Operations.Retention shorter =
                new Operations.Retention(Duration.ofDays(DAYS).dividedBy(2), ALL_KEPT.bytes());
        upkeep("after keep is halved", store, shorter, round -> round < 9);
        upkeep("far over maxSize", store, new Operations.Retention(ALL_KEPT.keep(), 1 << 20), round -> round < 9);
    }

    interface Rounds {
        boolean goOn(int round) throws Exception;
    }

    /** The recorder writes nothing else during a round, and is to write every 5 seconds. */
    static void upkeep(String work, TeamStore store, Operations.Retention retention, Rounds rounds) throws Exception {
        List<Double> millis = new ArrayList<>();
        try (History history = Teams.on(store, Clock.systemUTC());
                Recorder recorder = new Recorder(history, null)) {
            history.lease().orElseThrow().claim(Lease.Rank.RECORDER, retention);
            recorder.takeOver(Instant.now());
            while (rounds.goOn(millis.size())) {
                millis.add(
                        Gauges.millisOf(() -> recorder.record(Fleet.empty(Instant.now()), Instant.now(), retention)));
                assertThat(recorder.failure()).isEmpty();
            }
        }
        Readings all = Readings.of("ms", millis, Double::doubleValue);
        Bench.row("A round of the recorder on that history, " + work, all, "", "5 s", all.most() <= 5000);
    }

    private static double millisOfTab(TestConsole console, String title) {
        ToggleButton tab = (ToggleButton) console.find(title, ToggleButton.class::isInstance);
        return Gauges.millisUntilShown(console, tab::fire);
    }

    private static double millisOf(Callable<?> query) throws Exception {
        long began = System.nanoTime();
        query.call();
        return (System.nanoTime() - began) / 1e6;
    }
}
