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
import java.util.stream.Stream;

/** One round of the large demo, from the servers to the Tasks view, against one of a tenth of it. */
final class Scaling {
    private Scaling() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            if (!arguments[0].equals("scale")) {
                measure(DemoSize.valueOf(arguments[0]), folder);
                return;
            }
            double[] tenth = inOwnJvm(DemoSize.TENTH);
            double[] large = inOwnJvm(DemoSize.LARGE);
            Bench.row(
                    text("One round of %.1f times the rows (%,.0f)", large[0] / tenth[0], large[0]),
                    text(
                            "%.1f times the CPU time (%,.0f ms), %.1f times the heap (%.0f MB)",
                            large[1] / tenth[1], large[1], large[2] / tenth[2], large[2]),
                    text("%,.0f rows: %,.0f ms, %.0f MB", tenth[0], tenth[1], tenth[2]),
                    "12 times the time, 10 times the memory");
        });
    }

    private static double[] inOwnJvm(DemoSize size) throws IOException {
        return Jvm.of(Scaling.class, size.name())
                .start()
                .inputReader(UTF_8)
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static void measure(DemoSize size, Path folder) throws Exception {
        try (SteppedRun run = new SteppedRun(folder, size, "")) {
            run.console.show(ViewId.TASKS);
            double millis = Gauges.warmMedian(size == DemoSize.LARGE ? 6 : 45, round -> {
                double before = Gauges.cpuMillis();
                run.step(Duration.ofSeconds(10));
                return Gauges.cpuMillis() - before;
            });
            Fleet fleet = run.console.fleet();
            System.out.println(Stream.of(RowKind.values())
                    .mapToInt(kind -> fleet.rows(kind).size())
                    .sum());
            System.out.println(millis);
            System.out.println(Gauges.heapMegabytes());
        }
    }
}
