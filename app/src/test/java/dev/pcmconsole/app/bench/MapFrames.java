package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.map.CellMap;
import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuMetric;
import java.util.List;
import java.util.stream.Stream;

/** The large demo's cards, all in sight at once, with other colours in every frame. */
final class MapFrames {
    private MapFrames() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            TestConsole console = LargeFleet.atRest(folder);
            Fleet fleet = console.fleet();
            List<MapContent> contents = Stream.of(GpuMetric.LOAD, GpuMetric.TEMPERATURE)
                    .map(metric -> CardMap.of(fleet, null, metric, console.texts))
                    .toList();
            CellMap map = fx(() -> new CellMap(true));
            Readings millis = Frames.millis(() -> map, 1600, 900, 150, frame -> map.show(contents.get(frame % 2)));
            Bench.row(text("Map frame, %,d GPUs", fleet.gpus().size()), millis, "", "16 ms", millis.median() <= 16);
        });
    }
}
