package dev.pcmconsole.app.bench;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Set;

/** The large demo, read once. */
final class LargeFleet {
    private LargeFleet() {}

    /** The window keeps the fleet, and nothing is polled any more. */
    static TestConsole atRest(Path folder) throws Exception {
        try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
            TestConsole console = TestConsole.on(
                    folder, demo.config, Clock.systemUTC(), new Appetite(Appetite.LIVE.kinds(), Set.of(), false));
            console.live().engine().close();
            console.live().watch().close();
            console.settle();
            return console;
        }
    }
}
