package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import java.time.Duration;

/** What the whole process takes of one core, with nobody at the window. */
final class RestingCpu {
    private static final Duration WARM_UP = Duration.ofSeconds(Long.getLong("bench.seconds", 120));
    private static final Duration MEASURED = WARM_UP.dividedBy(2);

    private RestingCpu() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (DemoProcess demo = new DemoProcess(folder, DemoSize.SMALL, false)) {
                TestConsole console = demo.openConsole(folder);
                Gauges.pass(WARM_UP);
                double open = percentOfACore();
                fx(() -> console.stage().setIconified(true));
                Gauges.pass(MEASURED.dividedBy(2));
                Bench.row(
                        "CPU with the small demo's overview open; minimised",
                        text("%.1f%% of a core; %.1f%%", open, percentOfACore()),
                        "",
                        "5%; 1%");
            }
        });
    }

    private static double percentOfACore() {
        double before = Gauges.cpuMillis();
        Gauges.pass(MEASURED);
        return 100 * (Gauges.cpuMillis() - before) / MEASURED.toMillis();
    }
}
