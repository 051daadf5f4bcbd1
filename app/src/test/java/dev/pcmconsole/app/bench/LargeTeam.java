package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.testing.RealPostgres;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A follower of the large demo against a window that polls it, and that follower's views on a month of events. */
final class LargeTeam {
    private static final Duration RECORDED = Duration.ofSeconds(Long.getLong("bench.seconds", 180));
    private static final Duration RESTING = Duration.ofSeconds(40);

    /** A month is some 80 million events, which take hours to store. */
    private static final Duration MONTH = Duration.ofDays(Long.getLong("bench.days", 30));

    private record Window(double seconds, double percentOfACore) {}

    private LargeTeam() {}

    public static void main(String[] arguments) {
        if (arguments[0].endsWith(".yaml")) {
            Bench.run(folder -> open(folder, Path.of(arguments[0])));
        }
        Bench.run(folder -> {
            try (RealPostgres database = new RealPostgres()) {
                Path following = TeamRun.following(folder, database);
                try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
                    ProcessBuilder launch = Jvm.livingIn(
                            folder, Jvm.recorder("--config=" + TeamRun.recording(demo.config, database), "record"));
                    Process recorder = Jvm.givingWay(launch)
                            .redirectError(ProcessBuilder.Redirect.DISCARD)
                            .start();
                    TeamRun.awaitLead(recorder, database);
                    Gauges.pass(RECORDED);
                    Window follower = window(following);
                    recorder.destroy();
                    recorder.waitFor();
                    compare(follower, window(demo.config));
                }
                month(folder, following, database);
            }
        });
    }

    private static void compare(Window follower, Window polling) {
        Bench.row(
                "From launch until a follower shows the large demo",
                Readings.of("s", follower.seconds),
                text("Polling: %.1f s", polling.seconds),
                "Half the time",
                follower.seconds <= polling.seconds / 2);
        Bench.row(
                "CPU of that follower at rest",
                Readings.of("% of a core", follower.percentOfACore),
                text("Polling: %.0f%%", polling.percentOfACore),
                "Less",
                follower.percentOfACore < polling.percentOfACore);
    }

    private static Window window(Path config) throws IOException {
        Process process = Jvm.of(LargeTeam.class, config.toString()).start();
        String[] figures = process.inputReader(UTF_8).readLine().split(" ", -1);
        process.onExit().join();
        return new Window(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
    }

    private static void open(Path folder, Path config) throws Exception {
        TestConsole console = TestConsole.on(folder, config, Clock.systemUTC(), Appetite.LIVE);
        double seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
        assertThat(console.fleet().tasks()).hasSizeGreaterThan(50_000);
        Gauges.pass(RESTING.dividedBy(2));
        double before = Gauges.cpuMillis();
        Gauges.pass(RESTING);
        System.out.println(seconds + " " + 100 * (Gauges.cpuMillis() - before) / RESTING.toMillis());
    }

    /** The events of the recorder's last two minutes are repeated back through a month, each time under other keys. */
    private static void month(Path folder, Path config, RealPostgres database) throws Exception {
        database.ask(RealPostgres.RECORDER, """
                INSERT INTO events SELECT time - turn * 120000, kind, CASE WHEN kind = 'tasks' THEN turn || '/' || key ELSE key END,
                  name, participant, participant_name, tenant, severity, state, message, about
                FROM generate_series(%d, 1, -1) AS turn, (SELECT * FROM events
                  WHERE time > (SELECT max(finish) FROM observed) - 120000 ORDER BY time) AS latest ON CONFLICT DO NOTHING""".formatted(MONTH.toMinutes() / 2));
        database.ask(RealPostgres.RECORDER, "VACUUM ANALYZE events");
        long events = Long.parseLong(
                database.ask(RealPostgres.VIEWER, "SELECT count(*) FROM events").get(0));
        views(folder, config, events);
    }

    private static void views(Path folder, Path config, long events) throws Exception {
        try (TestConsole console = TestConsole.on(folder, config, Clock.systemUTC(), Appetite.LIVE)) {
            Map<String, Double> millis = new LinkedHashMap<>();
            millis.put("handover", Gauges.millisOf(() -> console.show(ViewId.HISTORY)));
            millis.put("events", Gauges.millisOf(() -> console.click("Events")));
            millis.put("events of 30 days", Gauges.millisOf(() -> console.fill("#history-since", "30d")));
            millis.put("handover of 30 days", Gauges.millisOf(() -> console.click("Handover")));
            for (RowKind kind : List.of(RowKind.PARTICIPANTS, RowKind.TENANTS, RowKind.NODES, RowKind.TASKS)) {
                Row row = console.fleet().rows(kind).get(0);
                long began = System.nanoTime();
                console.backend.past().eventsOf(kind, row);
                millis.merge("a row's events", (System.nanoTime() - began) / 1e6, Math::max);
            }
            Readings all = Readings.of("ms", millis.values(), Double::doubleValue);
            Bench.row(
                    text("Views on %d days of the large demo's events, %,d", MONTH.toDays(), events),
                    all,
                    millis.entrySet().stream()
                            .map(view -> text("%s %.1f s", view.getKey(), view.getValue() / 1e3))
                            .collect(Collectors.joining("; ")),
                    "1 s",
                    all.most() <= 1000);
        }
    }
}
