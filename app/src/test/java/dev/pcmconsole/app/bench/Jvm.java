package dev.pcmconsole.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts JVMs as the launcher does, but on two cores, with no display and with software rendering. */
final class Jvm {
    private static final List<String> OPTIONS = List.of(
            "-XX:ActiveProcessorCount=2",
            "-Dfile.encoding=UTF-8",
            "-Dpcm.patience=300",
            "-Dtestfx.robot=glass",
            "-Dtestfx.headless=true",
            "-Dglass.platform=Monocle",
            "-Dmonocle.platform=Headless",
            "-Dheadless.geometry=1920x1200-32",
            "-Dprism.order=sw",
            "-Dprism.lcdtext=false",
            "-Djava.awt.headless=true");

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
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(launcherOptions(role));
        command.addAll(OPTIONS);
        Stream.of(System.getenv().getOrDefault("PCM_CONSOLE_OPTS", "").split(" "))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** Asked of the launcher's own script, from the folder of the app module. */
    private static List<String> launcherOptions(String role) {
        try {
            Process shell = new ProcessBuilder(
                            "sh",
                            "-c",
                            ". ../installer/jvm.sh && java_release="
                                    + Runtime.version().feature() + " && jvm_options ALL-UNNAMED " + role)
                    .start();
            List<String> options = shell.inputReader(UTF_8).lines().toList();
            assertThat(options).as("the options of installer/jvm.sh").isNotEmpty();
            return options;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
