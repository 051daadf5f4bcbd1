package dev.pcmconsole.app.bench;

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
                Readings open = percentOfACore();
                Bench.row("CPU with the small demo's overview open", open, "", "3%", open.median() <= 3);
                Readings resident = Readings.of(
                        "MB", Gauges.residentMegabytes(ProcessHandle.current().pid()));
                Bench.row("Resident memory of that window", resident, "", "300 MB", resident.median() <= 300);
                fx(() -> console.stage().setIconified(true));
                Gauges.pass(MEASURED.dividedBy(2));
                Readings minimised = percentOfACore();
                Bench.row("CPU with that window minimised", minimised, "", "1%", minimised.median() <= 1);
            }
        });
    }

    private static Readings percentOfACore() {
        return Readings.repeat(
                "% of a core", 3, part -> Gauges.percentOfACore(ProcessHandle.current(), MEASURED.dividedBy(2)));
    }
}
