package dev.pcmconsole.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.logging.LogManager;

/** The demo, served from another process, so that its time and memory are not the console's. */
final class DemoProcess implements AutoCloseable {
    final Path config;

    private final Process process;
    private final BufferedReader answers;

    /** With {@code stepped}, its clock begins at {@link TestSources#START} and moves only by {@link #advance}. */
    DemoProcess(Path folder, DemoSize size, boolean stepped) throws IOException {
        config = folder.resolve(size + ".yaml");
        // Real servers have cores of their own, so these give way to the window.
        List<String> light = List.of("-XX:-UseG1GC", "-XX:+UseSerialGC", "-XX:-UseStringDeduplication", "-Xms512m");
        ProcessBuilder servers =
                Jvm.of(light, DemoProcess.class, config.toString(), size.name(), Boolean.toString(stepped));
        process = Jvm.givingWay(servers).start();
        answers = process.inputReader(UTF_8);
        awaitAnswer();
    }

    public static void main(String[] arguments) throws IOException {
        LogManager.getLogManager().reset();
        TestClock stepped = new TestClock(TestSources.START);
        Clock clock = Boolean.parseBoolean(arguments[2]) ? stepped : Clock.systemUTC();
        try (DemoFederation demo = DemoFederation.start(DemoSize.valueOf(arguments[1]), clock)) {
            demo.writeConfig(Path.of(arguments[0]));
            System.out.println("ready");
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(step -> {
                stepped.advance(Duration.parse(step));
                System.out.println("moved");
            });
        }
        System.exit(0);
    }

    TestConsole openConsole(Path folder) throws Exception {
        return TestConsole.on(folder, config, Clock.systemUTC(), Appetite.LIVE);
    }

    void advance(Duration step) throws IOException {
        process.outputWriter(UTF_8).append(step.toString()).append('\n').flush();
        awaitAnswer();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    private void awaitAnswer() throws IOException {
        if (answers.readLine() == null) {
            throw new IOException("The demo has ended");
        }
    }
}
