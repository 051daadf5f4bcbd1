package dev.pcmconsole.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts JVMs as the launcher does, but on two cores and with software rendering. If {@code PCM_BENCH_PACKAGE} names the
 * folder of an installed package, they run on its runtime, jars and cache, and need a display. Otherwise they run on this
 * JDK with no display.
 */
final class Jvm {
    static final Optional<Path> PACKAGE = Optional.ofNullable(System.getenv("PCM_BENCH_PACKAGE"))
            .map(folder -> Path.of(folder, "lib").toAbsolutePath().normalize());
    private static final List<String> OPTIONS = List.of(
            "-XX:ActiveProcessorCount=2",
            "-Dfile.encoding=UTF-8",
            "-Dpcm.patience=300",
            "-Dprism.order=sw",
            "-Dprism.lcdtext=false",
            "-Dprism.disableRegionCaching=true",
            "-Dtestfx.robot=glass",
            "-Djava.awt.headless=true");
    private static final List<String> NO_DISPLAY = List.of(
            "-Dtestfx.headless=true",
            "-Dglass.platform=Monocle",
            "-Dmonocle.platform=Headless",
            "-Dheadless.geometry=1920x1200-32");

    private Jvm() {}

    static ProcessBuilder of(Class<?> main, String... arguments) {
        return of(List.of(), main, arguments);
    }

    static ProcessBuilder of(List<String> options, Class<?> main, String... arguments) {
        return launch("", options, main, arguments);
    }

    /** The product itself, with the options that the launcher gives a recorder. */
    static ProcessBuilder recorder(String... arguments) {
        return launch("record", List.of(), Main.class, arguments);
    }

    /** For what would have a machine of its own. A JVM that sets its threads' priorities as root would undo the nice. */
    static ProcessBuilder givingWay(ProcessBuilder launch) {
        launch.command().add(launch.command().indexOf("-cp"), "-XX:ThreadPriorityPolicy=0");
        launch.command().addAll(0, List.of("nice", "-n", "15"));
        return launch;
    }

    /** Keeps the product's files out of the folders of whoever runs the benchmark. */
    static ProcessBuilder livingIn(Path home, ProcessBuilder launch) {
        launch.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        launch.environment().put("HOME", home.toString());
        return launch;
    }

    private static ProcessBuilder launch(String role, List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(PACKAGE.map(lib -> lib.resolve("runtime"))
                .orElse(Path.of(System.getProperty("java.home")))
                .resolve("bin/java")
                .toString());
        command.addAll(launcherOptions(role));
        command.addAll(OPTIONS);
        command.addAll(PACKAGE.isEmpty() ? NO_DISPLAY : List.of());
        Stream.of(System.getenv().getOrDefault("PCM_CONSOLE_OPTS", "").split(" "))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(options);
        command.addAll(List.of("-cp", classPath(), main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** The cache is only for a class path that begins with the package's jar, and whose entries all begin with its folder. */
    private static String classPath() {
        String ours = System.getProperty("java.class.path");
        Path app = PACKAGE.map(lib -> lib.resolve("app")).orElse(null);
        if (app == null || ours.startsWith(app.toString())) {
            return ours;
        }
        return Stream.concat(
                        Stream.of(app.resolve("pcm-console.jar")),
                        Stream.of(ours.split(":"))
                                .map(entry -> app.resolve(
                                        app.relativize(Path.of(entry).toAbsolutePath()))))
                .map(Path::toString)
                .collect(Collectors.joining(":"));
    }

    /** Asked of the launcher's own script, from the folder of the app module. */
    private static List<String> launcherOptions(String role) {
        String script = PACKAGE.isEmpty()
                ? ". ../installer/jvm.sh && java_release=" + Runtime.version().feature()
                        + " && jvm_options ALL-UNNAMED $1"
                : ". \"$2/jvm.sh\" && java_release=$(release_of \"$2/runtime\") && jvm_options javafx.graphics,ALL-UNNAMED $1";
        try {
            Process shell = new ProcessBuilder(
                            "sh",
                            "-c",
                            script,
                            "sh",
                            role,
                            PACKAGE.map(Path::toString).orElse(""))
                    .start();
            List<String> options =
                    new ArrayList<>(shell.inputReader(UTF_8).lines().toList());
            assertThat(options).as("the options of jvm.sh").isNotEmpty();
            // With this mode, a cache that the JVM cannot use is an error, and not a slower run.
            PACKAGE.map(lib -> lib.resolve("app/pcm-console.aot"))
                    .filter(Files::exists)
                    .ifPresent(cache -> options.addAll(List.of("-XX:AOTCache=" + cache, "-XX:AOTMode=on")));
            return options;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
