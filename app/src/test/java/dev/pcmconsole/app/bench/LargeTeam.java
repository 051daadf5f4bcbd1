package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.testing.RealPostgres;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** A follower of the large demo against a window that polls it. */
final class LargeTeam {
    private static final Duration RECORDED = Duration.ofSeconds(Long.getLong("bench.seconds", 180));
    private static final Duration RESTING = Duration.ofSeconds(40);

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
                    Process recorder = record(folder, demo, database);
                    Window follower = window(following);
                    recorder.destroy();
                    recorder.waitFor();
                    compare(follower, window(demo.config));
                }
            }
        });
    }

    /** It returns after some minutes of recording, and the recorder goes on. */
    static Process record(Path folder, DemoProcess demo, RealPostgres database) throws IOException {
        ProcessBuilder launch =
                Jvm.livingIn(folder, Jvm.recorder("--config=" + TeamRun.recording(demo.config, database), "record"));
        Process recorder = Jvm.givingWay(launch)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        TeamRun.awaitLead(recorder, database);
        Gauges.pass(RECORDED);
        return recorder;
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
}
