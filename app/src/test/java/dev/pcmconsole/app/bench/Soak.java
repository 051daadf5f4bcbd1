package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.bench.SoakVerdict.Growth;
import dev.pcmconsole.app.bench.SoakVerdict.Sample;
import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.wall.WallWindows;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.testing.FakeSmi;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.scene.control.ToggleButton;

/** Drives a window through a long time, and fails if the process grows. */
final class Soak {
    private static final String HISTORY = "history: {keep: 2d, maxSize: " + (SoakVerdict.HISTORY_BYTES >> 20) + "Mi}\n";
    private static final int SAMPLES = 20;
    private static final int FEW_ROUNDS = 500;
    private static final int WARM_TOURS = 2;
    private static final int LEAKED_BYTES = 100_000;

    enum Part {
        WALL,
        /** A recorder, and over SSH a GPU machine and any Prometheus of the configuration. It needs root. */
        RECORDER_AND_SSH,
        REAL_TIME,
        /** The tiny demo in the smallest window, which makes a round several times cheaper. */
        TINY,
        /** One round in a hundred comes after 100 minutes of sleep. */
        SLEEPS,
        /** A thread, a file and 100 KB are lost in each round, and the soak must find each of the three. */
        LEAKS
    }

    @SuppressWarnings("ImmutableEnumChecker")
    enum Plan {
        SHORT("50 simulated hours", 300, Duration.ofMinutes(10), 3, Part.WALL, Part.TINY),
        LEAKS(
                "50 simulated hours with planted leaks",
                300,
                Duration.ofMinutes(10),
                3,
                Part.WALL,
                Part.TINY,
                Part.LEAKS),
        WEEK("7 simulated days", 10_000, Duration.ofSeconds(2), 28, Part.RECORDER_AND_SSH, Part.TINY, Part.SLEEPS),
        REAL("2 real hours", 720, Duration.ofSeconds(10), 9, Part.WALL, Part.RECORDER_AND_SSH, Part.REAL_TIME);

        final String words;
        final int rounds;
        final Duration step;
        final int roundsPerView;
        final Set<Part> parts;

        Plan(String words, int rounds, Duration step, int roundsPerView, Part... parts) {
            this.words = words;
            this.rounds = rounds;
            this.step = step;
            this.roundsPerView = roundsPerView;
            this.parts = Set.of(parts);
        }
    }

    private final Plan plan;
    private final SteppedRun run;
    private final TestConsole console;
    private final List<Object> leaked = new ArrayList<>();
    private Map<String, Long> threads = Map.of();

    private Soak(Plan plan, SteppedRun run) {
        this.plan = plan;
        this.run = run;
        console = run.console;
    }

    public static void main(String[] arguments) {
        Plan plan = Plan.valueOf(arguments[0].substring("soak-".length()).toUpperCase(Locale.ROOT));
        Bench.run(folder -> {
            if (!plan.parts.contains(Part.RECORDER_AND_SSH)) {
                soak(plan, folder, text -> text);
                return;
            }
            try (RealSshd box = new RealSshd(folder, "box").start()) {
                Path smi = FakeSmi.write(folder, ProcessHandle.current().pid(), 0);
                String ssh = "\n    ssh: {host: box, config: '" + box.config() + "'}\n";
                // A demo's history would be temporary, and so not shared with the recorder.
                soak(
                        plan,
                        folder,
                        text -> text.replace("demo: true\n", "").replaceFirst("(type: prometheus)\n", "$1" + ssh)
                                + "  - name: box\n    type: nvidia-smi" + ssh + "    command: ['" + smi + "']\n");
                System.err.println("Log-ins over SSH: " + box.logIns());
            }
        });
    }

    private static void soak(Plan plan, Path folder, UnaryOperator<String> edit) throws Exception {
        Clock clock = plan.parts.contains(Part.REAL_TIME) ? Clock.systemUTC() : new TestClock(TestSources.START);
        boolean withRecorder = plan.parts.contains(Part.RECORDER_AND_SSH);
        boolean tiny = plan.parts.contains(Part.TINY);
        if (tiny) {
            System.setProperty("headless.geometry", "1024x600-32");
        }
        if (clock instanceof TestClock) {
            // Each round is still laid out. To paint each one in software would take most of the time.
            System.setProperty("javafx.animation.pulse", "1");
        }
        if (plan.rounds < FEW_ROUNDS) {
            // JavaFX fills this cache to some megabytes and then empties it, which over few rounds could fake a leak or
            // hide one.
            System.setProperty("prism.cacheLayoutSize", "0");
        }
        DemoSize size = tiny ? DemoSize.TINY : DemoSize.SMALL;
        try (SteppedRun run = new SteppedRun(folder, size, clock, withRecorder, text -> HISTORY + edit.apply(text))) {
            List<Sample> samples = new Soak(plan, run).drive();
            SoakVerdict verdict = SoakVerdict.of(samples);
            Set<Growth> expected =
                    plan.parts.contains(Part.LEAKS) ? Set.of(Growth.HEAP, Growth.THREADS, Growth.FILES) : Set.of();
            assertThat(verdict.after().history()).as("history bytes").isPositive();
            Bench.row(
                    text("Soak, %s in %,d rounds", plan.words, plan.rounds),
                    Readings.of("MB", samples.subList(SAMPLES / 2, SAMPLES), sample -> sample.heap() / 1e6),
                    verdict.figures() + (verdict.failures().isEmpty() ? "" : "; grown: " + verdict.failures()),
                    expected.isEmpty() ? SoakVerdict.TARGET : "each of the three leaks is found",
                    verdict.failures().equals(expected));
        }
    }

    private List<Sample> drive() throws IOException {
        Tour tour = new Tour(console);
        // Views and their tabs are made on first use, and JavaFX's style caches fill as they are.
        for (int warm = 0; warm < WARM_TOURS; warm++) {
            tour.visitAll(console::settle);
        }
        if (plan.parts.contains(Part.WALL)) {
            fx(() -> new WallWindows(
                    console.backend,
                    console.texts,
                    new WallWindows.Request(null, List.of()),
                    scene -> StyleSheets.apply(scene, Theme.DARK)));
        }
        List<Sample> samples = new ArrayList<>();
        sample(0);
        long began = System.nanoTime();
        for (int round = 1; round <= plan.rounds; round++) {
            if (round % plan.roundsPerView == 0) {
                tour.visitNext(console::settle);
            }
            if (plan.parts.contains(Part.REAL_TIME)) {
                Duration left = plan.step.multipliedBy(round).minusNanos(System.nanoTime() - began);
                Gauges.pass(left.isNegative() ? Duration.ZERO : left);
            } else {
                run.step(plan.parts.contains(Part.SLEEPS) && round % 100 == 50 ? Duration.ofMinutes(100) : plan.step);
                run.backends().forEach(backend -> backend.watch().record());
            }
            if (plan.parts.contains(Part.LEAKS)) {
                leak();
            }
            if (round % (plan.rounds / SAMPLES) == 0) {
                samples.add(sample(round));
            }
        }
        return samples;
    }

    private void leak() throws IOException {
        Thread thread = new Thread(
                () -> {
                    while (!Thread.interrupted()) {
                        LockSupport.park();
                    }
                },
                "leaked");
        thread.start();
        leaked.add(Files.newInputStream(console.backend.config().file()));
        leaked.add(new byte[LEAKED_BYTES]);
    }

    /** A detail pane's tab may hold megabytes, and a log has a thread and a connection, so each sample has the same ones. */
    private void showTheUsual() {
        for (RowKind kind : RowKind.values()) {
            console.fleet().rows(kind).stream()
                    .min(Comparator.comparing(Row::key))
                    .ifPresent(row -> {
                        console.open(kind, row);
                        fx(() -> console.stage()
                                .getScene()
                                .getRoot()
                                .lookupAll(".detail-tabs")
                                .forEach(tabs -> {
                                    if (tabs.lookup(".toggle-button") instanceof ToggleButton first) {
                                        first.setSelected(true);
                                    }
                                }));
                        console.settle();
                    });
        }
        fx(() -> console.shell().navigator().show(ViewId.OVERVIEW));
    }

    /** It is printed at once, so that a run which is cut short still tells something. */
    private Sample sample(int round) throws IOException {
        showTheUsual();
        QuietMoment moment = QuietMoment.of(console);
        Path history = History.fileFor(
                console.auditFile().getParent(), console.backend.config().file());
        Sample sample = new Sample(round, moment.heap(), moment.threadCount(), moment.files(), Files.size(history));
        System.err.println(text(
                "%tT round %d: heap %.1f MB, %d threads, %d open files, history %.2f MB, %d of %d sources well, %.0f s of CPU%s",
                LocalTime.now(ZoneId.systemDefault()),
                round,
                sample.heap() / 1e6,
                sample.threads(),
                sample.files(),
                sample.history() / 1e6,
                console.fleet().sources().stream()
                        .filter(source -> source.state() == SourceState.OK)
                        .count(),
                console.fleet().sources().size(),
                Gauges.cpuMillis() / 1e3,
                moment.threads().entrySet().stream()
                        .filter(kind -> !threads.isEmpty() && !kind.getValue().equals(threads.get(kind.getKey())))
                        .map(kind -> ", now " + kind.getValue() + " " + kind.getKey())
                        .collect(Collectors.joining())));
        threads = moment.threads();
        return sample;
    }
}
