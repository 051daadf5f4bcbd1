package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.event.ActionEvent;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * A real recorder on the demo, in real time: what it costs, how large its journal grows, and how fast a window then goes
 * through that journal.
 */
final class Recording {
    private static final Duration WARM_UP = Duration.ofMinutes(3);
    private static final int JUMPS = 12;
    private static final int STEPS = 30;

    private Recording() {}

    /** The small demo runs for one period between keyframes. The large one has several of them in its time. */
    public static void main(String[] arguments) {
        boolean large = arguments[0].endsWith("large");
        Duration measured = Duration.ofSeconds(Long.getLong("bench.seconds", large ? 600 : 1800));
        Bench.run(folder -> {
            Path config;
            try (DemoProcess demo = new DemoProcess(folder, large ? DemoSize.LARGE : DemoSize.SMALL, false)) {
                // The history of a demo would be temporary.
                config = Files.writeString(
                        demo.config,
                        Files.readString(demo.config).replace("demo: true\n", "history: {maxSize: 4Gi}\n"));
                record(folder, config, measured, large);
            }
            replay(folder, config, large);
        });
    }

    private static void record(Path home, Path config, Duration measured, boolean large) throws Exception {
        ProcessBuilder launch = Jvm.livingIn(home, Jvm.recorder("--config=" + config, "record"));
        Process recorder =
                launch.redirectError(home.resolve("recorder.log").toFile()).start();
        Gauges.pass(WARM_UP);
        double bytes = -journalBytes(home, config);
        double cpu = -recorder.info().totalCpuDuration().orElseThrow().toMillis();
        Gauges.pass(measured);
        cpu += recorder.info().totalCpuDuration().orElseThrow().toMillis();
        bytes += journalBytes(home, config);
        String size = large ? "large" : "small";
        Bench.row(
                "A day of the " + size + " demo in the journal, from " + measured.toMinutes() + " minutes",
                text("%,.1f MB", bytes / 1e6 * Duration.ofDays(1).toSeconds() / measured.toSeconds()),
                "",
                large ? "" : "50 MB");
        Bench.row(
                "The recorder on the " + size + " demo",
                text(
                        "%.1f%% of a core, %.0f MB resident",
                        100 * cpu / measured.toMillis(), Gauges.residentMegabytes(recorder.pid())),
                "",
                large ? "" : "3%, 200 MB");
        recorder.destroy();
        assertThat(recorder.waitFor()).as("the recorder's status after SIGTERM").isZero();
    }

    /** From the key until the Tasks view is laid out anew. */
    private static void replay(Path home, Path config, boolean large) throws Exception {
        Replay backend = new LiveBackends(Clock.systemUTC(), Map.of(), folders(home), "bench")
                .open(new Backends.Request(config, null, true, Appetite.LIVE))
                .replay();
        Span recorded = backend.recorded().recorded().get(0);
        Instant first = recorded.from().plus(WARM_UP);
        backend.show(backend.read(first));
        try (TestConsole console = TestConsole.on(home, backend)) {
            console.show(ViewId.TASKS);
            TextField field = (TextField) console.find("#replay-time", any -> true);
            long seconds = Duration.between(first, recorded.to()).toSeconds();
            // Each jump goes back, and so must begin again at a keyframe.
            double[] jumps = IntStream.range(0, JUMPS)
                    .mapToObj(jump -> recorded.to().minusSeconds(seconds * jump / JUMPS))
                    .mapToDouble(time -> timed(console, backend, () -> {
                        field.setText(time.toString());
                        field.fireEvent(new ActionEvent());
                    }))
                    .toArray();
            double[] steps = IntStream.range(0, large ? JUMPS : STEPS)
                    .mapToDouble(step -> timed(
                            console,
                            backend,
                            () -> field.fireEvent(new KeyEvent(
                                    KeyEvent.KEY_PRESSED, "", "", KeyCode.F7, false, false, false, false))))
                    .toArray();
            String size = large ? "large" : "small";
            Bench.row("A jump to any moment of the " + size + " demo", spread(jumps), "", large ? "5 s" : "0.5 s");
            Bench.row("A step to the next change of the " + size + " demo", spread(steps), "", large ? "" : "100 ms");
        }
    }

    private static double timed(TestConsole console, Replay backend, Runnable input) {
        Optional<Instant> before = backend.moment();
        double millis = Gauges.millisOf(() -> {
            fx(input);
            console.settle();
        });
        assertThat(backend.moment()).isNotEqualTo(before);
        Gauges.pass(Duration.ofMillis(300));
        return millis;
    }

    private static String spread(double[] millis) {
        return text("Median %,.0f ms, longest %,.0f ms", Gauges.percentile(millis, 50), Gauges.percentile(millis, 100));
    }

    /** The pages that the journal and its indexes take in the file. */
    private static long journalBytes(Path home, Path config) throws SQLException {
        try (java.sql.Connection database = DriverManager.getConnection(
                        "jdbc:sqlite:" + History.fileFor(folders(home).data(), config));
                ResultSet sum = database.createStatement()
                        .executeQuery("SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%journal%'")) {
            return sum.getLong(1);
        }
    }

    private static UserFolders folders(Path home) {
        return UserFolders.of("Linux", home, Map.of());
    }
}
