package dev.pcmconsole.app.bench;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import java.nio.file.Path;

/** The large demo, read once. */
final class LargeFleet {
    private LargeFleet() {}

    /** The window keeps the fleet, and nothing is polled any more. */
    static TestConsole atRest(Path folder) throws Exception {
        try (DemoProcess demo = new DemoProcess(folder, DemoSize.LARGE, false)) {
            TestConsole console = demo.openConsole(folder);
            console.session.engine().close();
            console.session.watch().close();
            console.settle();
            return console;
        }
    }
}
