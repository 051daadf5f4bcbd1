package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.demo.DemoSize;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;

/** One round of the large demo, from the servers to the Tasks view, against one of a tenth of it. */
final class Scaling {
    private record Round(double rows, double megabytes, Readings cpu) {}

    private Scaling() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            if (!arguments[0].equals("scale")) {
                measure(DemoSize.valueOf(arguments[0]), folder);
                return;
            }
            Round tenth = inOwnJvm(DemoSize.TENTH);
            Round large = inOwnJvm(DemoSize.LARGE);
            double time = large.cpu.median() / tenth.cpu.median();
            double heap = large.megabytes / tenth.megabytes;
            Bench.row(
                    text("CPU time for a round of %,.0f rows, against one of %,.0f", large.rows, tenth.rows),
                    large.cpu,
                    text(
                            "%.1f times the rows take %.1f times the time and %.1f times the heap",
                            large.rows / tenth.rows, time, heap),
                    "12 times the time, 10 times the heap",
                    time <= 12 && heap <= 10);
        });
    }

    private static Round inOwnJvm(DemoSize size) throws IOException {
        double[] figures = Jvm.of(Scaling.class, size.name())
                .start()
                .inputReader(UTF_8)
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Round(figures[0], figures[1], Readings.of("ms", Arrays.copyOfRange(figures, 2, figures.length)));
    }

    private static void measure(DemoSize size, Path folder) throws Exception {
        try (SteppedRun run = new SteppedRun(folder, size, "")) {
            run.console.show(ViewId.TASKS);
            Readings millis = Readings.warm("ms", size == DemoSize.LARGE ? 6 : 45, round -> {
                double before = Gauges.cpuMillis();
                run.step(Duration.ofSeconds(10));
                return Gauges.cpuMillis() - before;
            });
            Fleet fleet = run.console.fleet();
            System.out.println(Stream.of(RowKind.values())
                    .mapToInt(kind -> fleet.rows(kind).size())
                    .sum());
            System.out.println(Gauges.heapMegabytes());
            millis.values().forEach(System.out::println);
        }
    }
}
