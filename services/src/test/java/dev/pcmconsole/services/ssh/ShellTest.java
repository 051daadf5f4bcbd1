package dev.pcmconsole.services.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ShellTest {
    private final Shells shells = new Shells(null, false, Map.of(), Clock.systemUTC(), Duration.ofSeconds(30));
    private final Shell shell = shells.local();

    @AfterEach
    void close() {
        shells.close();
    }

    private static Command script(String text, String... values) {
        return Command.script("test", text, List.of(values));
    }

    @Test
    void outputErrorsAndStatusAreKeptApart() throws IOException {
        Result result = shell.run(script("printf 'a\\0\\377\\n\\n'; echo oops >&2; exit 255"));

        assertThat(result.output().hex()).isEqualTo("6100ff0a0a");
        assertThat(result.errors()).isEqualTo("oops");
        assertThat(result.exitCode()).isEqualTo(255);
        assertThat(shell.run(Command.of("no-such-program-here")).exitCode()).isEqualTo(127);
    }

    @Test
    void aCommandThatReadsItsInputSwallowsNoRequest() throws IOException {
        assertThat(shell.run(Command.of("cat")).output().size()).isZero();
        assertThat(shell.run(Command.of("echo", "next")).output().utf8()).isEqualTo("next\n");
    }

    @Test
    void aLongOutputIsStreamedAndItsUnreadRestIsSkipped() throws IOException {
        try (Running running = shell.start(Command.of("head", "-c", "3000000", "/dev/zero"))) {
            assertThat(running.output().readAllBytes()).hasSize(3_000_000);
        }
        try (Running running = shell.start(Command.of("seq", "200000"))) {
            assertThat(running.output().readNBytes(4)).asString().isEqualTo("1\n2\n");
        }
        assertThat(shell.run(Command.of("echo", "next")).output().utf8()).isEqualTo("next\n");
    }

    @Test
    void anOutputThatATimeoutCutsShortDoesNotJustEnd() throws IOException {
        try (Running running = shell.start(script("echo half; sleep 60").withTimeout(Duration.ofMillis(100)))) {
            InputStream output = running.output();
            assertThatThrownBy(output::readAllBytes).isInstanceOfSatisfying(ShellException.class, failure -> {
                assertThat(failure.reason().key()).isEqualTo("ssh.timedOut");
                assertThat(failure.sent()).isTrue();
            });
        }
        assertThat(shell.run(Command.of("true")).exitCode()).isZero();
    }

    @Test
    void aWriteThatLosesItsShellMayHaveRunAndIsNotRepeated(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("runs");
        Command write = script("echo ran >> \"$1\"; sleep 60", file.toString());
        new Thread(() -> {
                    await().until(() -> file.toFile().length() > 0);
                    shells.close();
                })
                .start();

        assertThatThrownBy(() -> shell.write(write))
                .isInstanceOfSatisfying(
                        ShellException.class,
                        failure -> assertThat(failure.sent()).isTrue());
        assertThatThrownBy(() -> shell.write(write))
                .isInstanceOfSatisfying(
                        ShellException.class,
                        failure -> assertThat(failure.sent()).isFalse());
        assertThat(file).hasContent("ran");
    }

    @Test
    void aNulIsRefusedBeforeAnythingIsSent() throws IOException {
        assertThatThrownBy(() -> shell.run(Command.of("echo", "a\0b")))
                .isInstanceOfSatisfying(
                        ShellException.class,
                        failure -> assertThat(failure.sent()).isFalse());
        assertThat(shell.run(Command.of("true")).exitCode()).isZero();
    }
}
