package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import dev.pcmconsole.app.shell.ViewId;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.stream.IntStream;

/** The heap of a window that has opened every view and has been polling the large demo for an hour. */
final class LargeHeap {
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private LargeHeap() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
                TestConsole console = demo.openConsole(folder);
                Tour tour = new Tour(console);
                // Each view is left with a fleet of its own, as it would be in use.
                for (int i = 0; i < ViewId.values().length; i++) {
                    tour.visitNext(() -> Gauges.pass(Duration.ofSeconds(1)));
                }
                // The hour that the servers give is coarser than a polled one, so the frames that it lacks are held
                // too.
                int held = console.fleet().history().rings().values().stream()
                        .mapToInt(ring -> ring.frames().size())
                        .filter(size -> size > 0)
                        .min()
                        .orElseThrow();
                FrameRing hour = FrameRing.EMPTY;
                for (long i = held; i < FrameRing.SPAN.dividedBy(REFRESH); i++) {
                    hour = hour.add(
                            TestSources.START.plus(REFRESH.multipliedBy(i)),
                            REFRESH,
                            console.fleet().gpus());
                }
                // The least of several, since the replies that are being read add to it.
                double megabytes = IntStream.range(0, 7)
                        .mapToDouble(round -> {
                            Gauges.pass(Duration.ofSeconds(2));
                            return Gauges.heapMegabytes();
                        })
                        .min()
                        .orElseThrow();
                Bench.row(
                        text(
                                "Heap after collection, large demo, an hour of %d samples",
                                held + hour.frames().size()),
                        text("%.0f MB", megabytes),
                        "",
                        "300 MB");
            }
        });
    }
}
