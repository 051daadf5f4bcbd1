package dev.pcmconsole.app.bench;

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
    private static final int PARTS = 5;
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
        double[] cpu = new double[PARTS];
        double[] resident = new double[PARTS];
        for (int part = 0; part < PARTS; part++) {
            cpu[part] = Gauges.percentOfACore(recorder.toHandle(), measured.dividedBy(PARTS));
            resident[part] = Gauges.residentMegabytes(recorder.pid());
        }
        bytes += journalBytes(home, config);
        String size = large ? "large" : "small";
        Readings day = Readings.of("MB", bytes / 1e6 * Duration.ofDays(1).toSeconds() / measured.toSeconds());
        row(
                "A day of the " + size + " demo in the journal, from " + measured.toMinutes() + " minutes",
                day,
                large ? 0 : 50);
        row("CPU of the recorder on the " + size + " demo", Readings.of("% of a core", cpu), large ? 0 : 3);
        row("Resident memory of that recorder", Readings.of("MB", resident), large ? 0 : 200);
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
            row("A jump to any moment of the " + size + " demo", Readings.of("ms", jumps), large ? 5000 : 500);
            row("A step to the next change of the " + size + " demo", Readings.of("ms", steps), large ? 0 : 100);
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

    /** A limit of zero is no target. */
    private static void row(String work, Readings readings, double limit) {
        if (limit == 0) {
            Bench.row(work, readings, "");
        } else {
            Bench.row(work, readings, "", readings.withUnit(limit), readings.median() <= limit);
        }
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
