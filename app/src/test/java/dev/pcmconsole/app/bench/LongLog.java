package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.testing.JobOutput;
import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;

/** The log viewer on a job's output of 200,000 lines, which goes on growing. */
final class LongLog {
    private static final int LINES = 200_000;

    private LongLog() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoProcess demo = new DemoProcess(folder, DemoSize.SMALL, true)) {
                TestConsole console =
                        TestConsole.on(folder, demo.config, new TestClock(TestSources.START), Appetite.LIVE);
                Path output = JobOutput.open(console);
                console.click("logs.enlarge");
                ListView<?> list = (ListView<?>) console.find(".log-lines", any -> true);
                for (int written = 0; fx(() -> list.getItems().size()) <= LINES; written += 10_000) {
                    Files.write(
                            output,
                            IntStream.range(written, written + 10_000)
                                    .mapToObj(step -> "\u001B[32mINFO\u001B[0m step " + step
                                            + "  loss 0.4172  learning rate 3e-4")
                                    .toList(),
                            StandardOpenOption.APPEND);
                    console.awaitText("step " + (written + 9_999) + " ");
                }
                console.click("logs.follow");
                Readings scroll = Readings.warm("ms", 150, frame -> {
                    double before = Gauges.fxCpuMillis();
                    fx(() -> list.scrollTo(frame * 1300));
                    console.settle();
                    return Gauges.fxCpuMillis() - before;
                });
                TextInputControl field =
                        (TextInputControl) console.find("logs.find", TextInputControl.class::isInstance);
                Readings find =
                        Readings.warm("ms", 15, round -> Typing.millisToShow(console, field, "step 1" + round + "7"));
                Bench.row("FX-thread time for a new page of a log of 200,000 lines", scroll, "");
                Bench.row("Find in 200,000 log lines", find, "", "100 ms", find.median() <= 100);
            }
        });
    }
}
