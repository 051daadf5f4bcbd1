package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import javafx.application.Platform;

/** How long the FX thread keeps work waiting, while the large demo is polled and every view is visited. */
final class Stalls {
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("bench.seconds", 300));
    private static final long PROBE_MILLIS = 10;

    private Stalls() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
                boolean journalled = arguments[0].equals("stalls");
                if (!journalled) {
                    Files.writeString(demo.config, "history: {replay: 0s}\n" + Files.readString(demo.config));
                }
                TestConsole console = demo.openConsole(folder);
                Tour tour = new Tour(console);
                DoubleStream.Builder waits = DoubleStream.builder();
                ScheduledExecutorService prober = Executors.newSingleThreadScheduledExecutor();
                // Probes keep their rate through a stall, so a long one counts for all of its length.
                Future<?> probing = prober.scheduleAtFixedRate(
                        () -> {
                            long posted = System.nanoTime();
                            Platform.runLater(() -> waits.add((System.nanoTime() - posted) / 1e6));
                        },
                        0,
                        PROBE_MILLIS,
                        TimeUnit.MILLISECONDS);
                for (Instant end = Instant.now().plus(LENGTH); Instant.now().isBefore(end); ) {
                    tour.visitNext(() -> Gauges.pass(Duration.ofSeconds(2)));
                }
                probing.cancel(false);
                Readings all = Readings.of("ms", fx(() -> waits.build().toArray()));
                Bench.row(
                        "FX-thread stalls, every view of the large demo for " + LENGTH.toSeconds() + " s"
                                + (journalled ? "" : ", with no journal"),
                        all,
                        text("%.1f%% under 33 ms; 99%% under %.0f ms", all.percentUnder(33), all.percentile(99)),
                        "99% under 33 ms, none over 200 ms",
                        all.percentUnder(33) >= 99 && all.most() <= 200);
                LargeHeap.row(console);
            }
        });
    }
}
