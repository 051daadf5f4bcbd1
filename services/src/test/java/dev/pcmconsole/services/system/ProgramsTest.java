package dev.pcmconsole.services.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ProgramsTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    @Test
    void passesArgumentsWithoutAShell() throws Exception {
        assertThat(Programs.run(List.of("echo", "$HOME; *"), folder, AMPLE, 100)
                        .output()
                        .utf8())
                .isEqualTo("$HOME; *\n");
    }

    @Test
    void givesAProgramNoInputToWaitFor() throws Exception {
        assertThat(Programs.run(List.of("sh", "-c", "cat; exit 4"), folder, AMPLE, 100)
                        .exitCode())
                .isEqualTo(4);
    }

    @Test
    void cutsEndlessOutput() throws Exception {
        assertThat(Programs.run(List.of("yes"), folder, AMPLE, 1000).output().size())
                .isEqualTo(1000);
    }

    @Test
    void endsAProgramThatOutlastsItsTime() {
        assertThatThrownBy(() -> Programs.run(List.of("sleep", "612"), folder, Duration.ofMillis(100), 100))
                .isInstanceOf(TimeoutException.class);

        await().until(() -> ProcessHandle.current()
                .children()
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 612")));
    }
}
