package dev.pcmconsole.app.bench;

import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A window and a demo whose clocks move together, a step at a time, with one round of polling after each. */
final class SteppedRun implements AutoCloseable {
    final TestConsole console;

    private final TestClock clock = new TestClock(TestSources.START);
    private final DemoProcess demo;

    /** {@code settings} are further lines of the configuration. */
    SteppedRun(Path folder, DemoSize size, String settings) throws Exception {
        demo = new DemoProcess(folder, size, true);
        Files.writeString(
                demo.config,
                settings + Files.readString(demo.config).replaceAll("(?m)^    type: .*$", "$0\n    refresh: 24h"));

        console = TestConsole.on(folder, demo.config, clock, Appetite.LIVE);
    }

    void step(Duration length) {
        try {
            demo.advance(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        clock.advance(length);
        console.live().engine().refresh();
        await().atMost(TestConsole.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> console.fleet().sources().stream()
                        .allMatch(source -> clock.instant().equals(source.lastGood())));
        console.settle();
    }

    @Override
    public void close() throws IOException {
        console.close();
        demo.close();
    }
}
