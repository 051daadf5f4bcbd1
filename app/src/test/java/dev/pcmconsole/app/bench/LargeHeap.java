package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The heap of a window that has opened every view and has been polling the large demo for an hour. */
final class LargeHeap {
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private LargeHeap() {}

    /** For a window that has been through every view. */
    static void row(TestConsole console) {
        List<FrameRing> rest = restOfTheHour(console.fleet());
        Readings heap = Readings.repeat("MB", 9, round -> {
            Gauges.pass(Duration.ofSeconds(2));
            return Gauges.heapMegabytes();
        });
        Bench.row(
                text(
                        "Heap after collection, large demo, every view visited, an hour of samples from %d sources",
                        rest.size()),
                heap,
                "",
                "300 MB",
                heap.median() <= 300);
    }

    /** The hour that the servers give is coarser than a polled one. These are the frames that each source then lacks. */
    private static List<FrameRing> restOfTheHour(Fleet fleet) {
        List<FrameRing> rest = new ArrayList<>();
        fleet.history().rings().forEach((source, held) -> {
            List<Gpu> cards = fleet.gpus().stream()
                    .filter(card -> card.origins().stream()
                            .anyMatch(origin -> origin.source().equals(source)))
                    .toList();
            if (!cards.isEmpty()) {
                FrameRing ring = FrameRing.EMPTY;
                for (long i = held.frames().size(); i < FrameRing.SPAN.dividedBy(REFRESH); i++) {
                    ring = ring.add(TestSources.START.plus(REFRESH.multipliedBy(i)), REFRESH, cards);
                }
                rest.add(ring);
            }
        });
        return rest;
    }
}
