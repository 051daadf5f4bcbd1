package dev.pcmconsole.app.bench;

import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A window and a demo whose clocks move together, a step at a time, with one round of polling after each. */
final class SteppedRun implements AutoCloseable {
    /** The long timeout is for a run at the lowest priority, which may get no processor for a while. */
    private static final String ONLY_WHEN_ASKED = "$0\n    refresh: 24h\n    timeout: 4m";

    final TestConsole console;

    private final Clock clock;
    private final DemoProcess demo;
    private final List<LiveBackend> backends = new ArrayList<>();

    /** {@code settings} are further lines of the configuration. */
    SteppedRun(Path folder, DemoSize size, String settings) throws Exception {
        this(folder, size, new TestClock(TestSources.START), false, text -> settings + text);
    }

    /**
     * @param clock a {@link TestClock} at {@link TestSources#START}, or the system's, with which the sources keep their own pace
     * @param withRecorder whether a recorder writes the history in the window's place. It shares this process
     * @param edit changes the text of the configuration
     */
    SteppedRun(Path folder, DemoSize size, Clock clock, boolean withRecorder, UnaryOperator<String> edit)
            throws Exception {
        this.clock = clock;
        boolean stepped = clock instanceof TestClock;
        demo = new DemoProcess(folder, size, stepped);
        String text = edit.apply(Files.readString(demo.config));
        Files.writeString(demo.config, stepped ? text.replaceAll("(?m)^    type: .*$", ONLY_WHEN_ASKED) : text);
        if (withRecorder) {
            LiveBackend recorder = new LiveBackends(
                            clock,
                            Map.of("HOME", folder.toString()),
                            new UserFolders(folder, folder, folder, folder),
                            "recorder")
                    .openRecorder(new Backends.Request(demo.config, null, true, Appetite.LIVE));
            backends.add(recorder);
            recorder.fleets().start();
            recorder.fleets().firstRound().join();
            recorder.watch().record();
        }
        console = TestConsole.on(folder, demo.config, clock, Appetite.LIVE);
        backends.add(console.live());
    }

    /** The recorder's, if there is one, and the window's. */
    List<LiveBackend> backends() {
        return List.copyOf(backends);
    }

    void step(Duration length) {
        try {
            demo.advance(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ((TestClock) clock).advance(length);
        backends.forEach(backend -> backend.engine().refresh());
        await().atMost(TestConsole.PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> backends.stream().allMatch(this::hasRead));
        console.settle();
    }

    /** A source that has failed is asked again, since its next round would be a day away. */
    private boolean hasRead(LiveBackend backend) {
        List<SourceStatus> behind = backend.engine().fleet().sources().stream()
                .filter(source -> !clock.instant().equals(source.lastGood()))
                .toList();
        behind.stream()
                .filter(source -> source.state() == SourceState.UNREACHABLE || source.state() == SourceState.ERROR)
                .forEach(source -> backend.engine().refresh(source.name()));
        return behind.isEmpty();
    }

    @Override
    public void close() throws IOException {
        console.close();
        backends.stream().filter(backend -> !backend.equals(console.live())).forEach(LiveBackend::close);
        demo.close();
    }
}
