package dev.pcmconsole.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import dev.pcmconsole.app.Main;
import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window's command, on a configuration with a mistake. */
class StartFailureTest {
    @TempDir
    Path home;

    private final List<String> seen = new ArrayList<>();

    @Test
    void theMistakeIsShownAndTheMendedFileOpens() throws IOException {
        Run run = start(() -> {
            try {
                Files.writeString(home.resolve("config.yaml"), "connections: []");
                return true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(seen).hasSize(2).endsWith("opened");
        assertThat(seen.get(0)).contains("config.yaml:3", "typ");
        assertThat(run.status()).isZero();
    }

    @Test
    void givingUpEndsAsOnATerminal() throws IOException {
        Run run = start(() -> false);

        assertThat(run.err()).contains("config.yaml:3");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aLinkageErrorNamesWhatIsMissing() throws IOException {
        Run run = Run.on(
                home,
                Map.of("DISPLAY", ":0"),
                () -> {
                    throw new UnsatisfiedLinkError("libGL.so.1: cannot open shared object file");
                },
                Run.config(home, "{name: a, type: nvidia-smi}"));

        assertThat(run.err()).contains("could not be loaded", "libGL.so.1");
        assertThat(run.status()).isOne();
    }

    @Test
    void aProcessThatLacksItsLibrariesSaysWhichClassIsMissing() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        Path.of(Main.class
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toURI())
                                .toString(),
                        Main.class.getName(),
                        "--version")
                .start();

        assertThat(process.getErrorStream()).asString(UTF_8).contains("could not start", "NoClassDefFoundError: ");
        assertThat(process.waitFor()).isOne();
    }

    private Run start(BooleanSupplier retry) throws IOException {
        Display display = new Display() {
            @Override
            public void open(Backend backend, Locale locale, @Nullable String view) {
                seen.add("opened");
            }

            @Override
            public boolean offerRetry(String problem, Texts texts) {
                seen.add(problem);
                return retry.getAsBoolean();
            }

            @Override
            public void wall(Backend backend, Texts texts, @Nullable Integer screen, List<Board> boards, Theme theme) {
                fail("No wall was asked for");
            }

            @Override
            public Fleet snapshot(
                    Backend backend,
                    Texts texts,
                    String view,
                    List<Board> boards,
                    int width,
                    int height,
                    Theme theme,
                    Path file) {
                return fail("No picture was asked for");
            }
        };
        return Run.on(home, Map.of("DISPLAY", ":0"), () -> display, Run.config(home, "{name: a, typ: slurm}"));
    }
}
