package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Times starts of the package from outside, by watching the frame buffer of an Xvfb of its own. The empty window runs on
 * the same runtime and options, with a cache of its own.
 */
final class Startup {
    /** The dark theme's page, which the empty window is filled with too. */
    private static final int PAGE = 0x0d1117;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int RUNS = 7;

    /** The beginnings of the lines that the console logs as its data is painted. */
    private static final List<String> MILESTONES =
            List.of("The first source is on screen", "Every source is on screen", "The first round is on screen");

    private final ByteBuffer screen;
    private final int probe;
    private final Path folder;
    private final String display;

    private Startup(Path folder) throws IOException {
        this.folder = folder;
        Process xvfb = new ProcessBuilder(
                        "Xvfb",
                        "-displayfd",
                        "1",
                        "-screen",
                        "0",
                        "1920x1080x24",
                        "-fbdir",
                        folder.toString(),
                        "-noreset",
                        "-nolisten",
                        "tcp")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + xvfb.inputReader(UTF_8).readLine();
        try (FileChannel channel = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
            screen = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
        // An XWD file: the header's length, the number of 12-byte colours, and the bytes in a row.
        int pixels = screen.getInt(0) + 12 * screen.getInt(76);
        int row = screen.getInt(48);
        // Near the window's lower right corner, in a margin that the overview leaves bare.
        probe = pixels + 900 * row + 4 * 1754;
        screen.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            Path lib = Jvm.PACKAGE.orElseThrow(() -> new IllegalStateException("Start-up needs PCM_BENCH_PACKAGE"));
            Startup startup = new Startup(folder);
            String emptyWindow = startup.emptyPackage(lib);
            List<List<Double>> empty = new ArrayList<>();
            List<List<Double>> console = new ArrayList<>();
            // They take turns, so that a busy moment costs both alike.
            for (int turn = 0; turn <= RUNS; turn++) {
                empty.add(startup.run(List.of(), emptyWindow));
                console.add(startup.run(
                        MILESTONES, lib.resolveSibling("bin/pcm-console").toString(), "--demo"));
            }
            Readings window = moment(console, 0);
            double ratio = window.median() / moment(empty, 0).median();
            Bench.row(
                    "Launch to the first window",
                    window,
                    text("%.1f times an empty window: %s", ratio, moment(empty, 0)),
                    "1.5 times",
                    ratio <= 1.5);
            Readings data = moment(console, 1);
            Bench.row(
                    "Launch to the demo's first data",
                    data,
                    "Every source: " + moment(console, 2).medianText() + "; with the past hour: "
                            + moment(console, 3).medianText(),
                    "2 s",
                    data.median() <= 2);
        });
    }

    /** The first turn is left out. It warms the disk's cache, and leaves the window's saved state for the others. */
    private static Readings moment(List<List<Double>> runs, int index) {
        return Readings.of("s", runs.subList(1, runs.size()), run -> run.get(index));
    }

    /** Makes a copy of the package in which the empty window stands in for the console, and returns its launcher. */
    private String emptyPackage(Path lib) throws IOException, InterruptedException {
        Path app = Files.createDirectories(folder.resolve("empty/lib/app"));
        Path launcher = Files.createDirectory(folder.resolve("empty/bin")).resolve("pcm-console");
        Files.copy(lib.resolveSibling("bin/pcm-console"), launcher, StandardCopyOption.COPY_ATTRIBUTES);
        for (String part : List.of("runtime", "jvm.sh")) {
            Files.createSymbolicLink(app.resolveSibling(part), lib.resolve(part));
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, EmptyWindow.class.getName());
        try (JarOutputStream jar =
                        new JarOutputStream(Files.newOutputStream(app.resolve("pcm-console.jar")), manifest);
                InputStream code = EmptyWindow.class.getResourceAsStream("EmptyWindow.class")) {
            jar.putNextEntry(new JarEntry(EmptyWindow.class.getName().replace('.', '/') + ".class"));
            code.transferTo(jar);
        }
        if (Files.exists(lib.resolve("app/pcm-console.aot"))) {
            ProcessBuilder training = launch(launcher.toString());
            training.environment()
                    .put(
                            "PCM_CONSOLE_OPTS",
                            "-Dpcm.rehearse=true -XX:AOTCacheOutput=" + app.resolve("pcm-console.aot"));
            training.start().waitFor();
            assertThat(app.resolve("pcm-console.aot")).isNotEmptyFile();
        }
        return launcher.toString();
    }

    private ProcessBuilder launch(String... command) {
        ProcessBuilder launch = Jvm.livingIn(folder, new ProcessBuilder(command))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        launch.environment().put("DISPLAY", display);
        launch.environment().put("XDG_STATE_HOME", folder.toString());
        launch.environment().remove("WAYLAND_DISPLAY");
        return launch;
    }

    /** The seconds until the first frame, and until each of these lines is in the log. */
    private List<Double> run(List<String> milestones, String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("pcm-console/console-0.log");
        Files.deleteIfExists(log);
        while (painted()) {
            Thread.sleep(5);
        }
        Instant began = Instant.now();
        Process process = launch(command).start();
        try {
            while (!painted()) {
                pause(process, began);
            }
            List<Double> times = new ArrayList<>(List.of(secondsSince(began)));
            for (String line : milestones) {
                while (!Files.exists(log) || !new String(Files.readAllBytes(log), UTF_8).contains(line)) {
                    pause(process, began);
                }
                times.add(secondsSince(began));
            }
            return times;
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    private boolean painted() {
        return (screen.getInt(probe) & 0xffffff) == PAGE;
    }

    private static void pause(Process process, Instant began) throws InterruptedException {
        if (!process.isAlive() || Instant.now().isAfter(began.plus(PATIENCE))) {
            throw new IllegalStateException("The program ended, or showed nothing.");
        }
        Thread.sleep(5);
    }

    private static double secondsSince(Instant began) {
        return Duration.between(began, Instant.now()).toMillis() / 1e3;
    }
}
