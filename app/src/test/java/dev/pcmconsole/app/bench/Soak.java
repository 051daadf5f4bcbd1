package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.wall.WallWindows;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Drives a wall and a window through a long time, and fails if the process grows. */
final class Soak {
    private static final long HISTORY_BYTES = 2L << 20;
    private static final String HISTORY = "history: {keep: 2d, maxSize: 2Mi}\n";
    private static final int SAMPLES = 24;
    private static final int WARM_TOURS = 12;
    /** Pools keep a few threads and connections for a while, so their counts wander. */
    private static final int SLACK = 16;

    /** A step of zero is real time. */
    enum Plan {
        WEEK("7 simulated days", Duration.ofDays(7), Duration.ofMinutes(30)),
        SHORT("1 simulated day", Duration.ofDays(1), Duration.ofMinutes(30)),
        REAL("30 real minutes", Duration.ofMinutes(30), Duration.ZERO);

        final String words;
        final Duration length;
        final Duration step;

        Plan(String words, Duration length, Duration step) {
            this.words = words;
            this.length = length;
            this.step = step;
        }
    }

    private record Sample(double heap, double threads, double files, double history) {}

    private Soak() {}

    public static void main(String[] arguments) {
        Plan plan = Plan.valueOf(arguments[0].substring("soak-".length()).toUpperCase(Locale.ROOT));
        Bench.run(folder -> {
            if (plan == Plan.REAL) {
                try (DemoProcess demo = new DemoProcess(folder, DemoSize.SMALL, false)) {
                    Files.writeString(demo.config, HISTORY + Files.readString(demo.config));
                    drive(plan, demo.openConsole(folder), () -> Gauges.pass(Duration.ofMillis(1500)));
                }
            } else {
                try (SteppedRun run = new SteppedRun(folder, DemoSize.SMALL, HISTORY)) {
                    drive(plan, run.console, () -> {
                        run.step(plan.step);
                        run.console.live().watch().record();
                    });
                }
            }
        });
    }

    private static void drive(Plan plan, TestConsole console, Runnable pause) throws IOException {
        Backend backend = console.backend;
        Tour tour = new Tour(console);
        // Views and their tabs are made on first use, and JavaFX's style caches fill as they are.
        IntStream.range(0, WARM_TOURS * ViewId.values().length).forEach(stop -> tour.visitNext(console::settle));
        fx(() -> new WallWindows(
                backend,
                console.texts,
                new WallWindows.Request(null, List.of()),
                scene -> StyleSheets.apply(scene, Theme.DARK)));

        Instant began = backend.clock().instant();
        List<Sample> samples = new ArrayList<>();
        for (int i = 1; i <= SAMPLES; i++) {
            while (backend.clock()
                    .instant()
                    .isBefore(began.plus(plan.length.multipliedBy(i).dividedBy(SAMPLES)))) {
                tour.visitNext(console::settle);
                pause.run();
            }
            samples.add(new Sample(
                    Gauges.heapMegabytes(), Thread.activeCount(), (double) Gauges.openFiles(), historyBytes(console)));
        }
        System.err.println("Heap in MB: "
                + samples.stream().map(sample -> Math.round(sample.heap())).toList());
        // The first half is the warm-up. The last two quarters are compared.
        Sample warm = level(samples.subList(SAMPLES / 2, SAMPLES * 3 / 4));
        Sample last = level(samples.subList(SAMPLES * 3 / 4, SAMPLES));
        double growth = 100 * (last.heap() / warm.heap() - 1);
        Bench.row(
                "Soak, " + plan.words,
                Readings.of("MB", samples, Sample::heap),
                text(
                        "heap %.0f to %.0f MB (%+.1f%%), threads %.0f to %.0f, open files %.0f to %.0f, history %.1f MB",
                        warm.heap(),
                        last.heap(),
                        growth,
                        warm.threads(),
                        last.threads(),
                        warm.files(),
                        last.files(),
                        last.history() / 1e6),
                "heap under +5%, the rest level",
                growth < 5);
        assertThat(growth).as("heap growth in percent").isLessThan(5);
        assertThat(last.threads()).as("threads").isLessThanOrEqualTo(warm.threads() + SLACK);
        assertThat(last.files()).as("open files").isLessThanOrEqualTo(warm.files() + SLACK);
        // The file keeps the pages of the one write that took it over its bound.
        assertThat(last.history()).as("history bytes").isBetween(1.0, HISTORY_BYTES * 1.25);
    }

    private static double historyBytes(TestConsole console) throws IOException {
        return (double) Files.size(History.fileFor(
                console.auditFile().getParent(), console.backend.config().file()));
    }

    /** The medians, but the least heap: a round or a frame that is under way adds up to a quarter to it. */
    private static Sample level(List<Sample> samples) {
        ToDoubleFunction<ToDoubleFunction<Sample>> of =
                figure -> Readings.of("", samples, figure).median();
        return new Sample(
                samples.stream().mapToDouble(Sample::heap).min().orElseThrow(),
                of.applyAsDouble(Sample::threads),
                of.applyAsDouble(Sample::files),
                of.applyAsDouble(Sample::history));
    }
}
