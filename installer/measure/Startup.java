import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Times starts from outside, by watching Xvfb's frame buffer. Arguments: RUNS SCREEN_FILE SCRATCH EMPTY CONSOLE. */
public final class Startup {
    /** The dark theme's page, which the empty window is filled with too. */
    private static final int PAGE = 0x0d1117;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Since the launch: by the clock, and in processor time of all the program's threads. */
    private record Time(Duration wall, Duration cpu) {}

    private record Run(Time window, Time data) {}

    private final ByteBuffer screen;
    private final int probe;

    private Startup(Path screenFile) throws IOException {
        try (FileChannel channel = FileChannel.open(screenFile)) {
            screen = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
        // An XWD file: the header's length, the number of 12-byte colours, and the bytes in a row.
        int pixels = screen.getInt(0) + 12 * screen.getInt(76);
        int row = screen.getInt(48);
        // Near the window's lower right corner, in a margin that the overview leaves bare.
        probe = pixels + 900 * row + 4 * 1754;
        screen.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static void main(String[] arguments) throws Exception {
        Startup startup = new Startup(Path.of(arguments[1]));
        Path scratch = Path.of(arguments[2]);
        List<Run> empty = new ArrayList<>();
        List<Run> console = new ArrayList<>();
        int runs = Integer.parseInt(arguments[0]);
        // They take turns, so that a busy moment costs both alike. The first turn only warms the disk's cache.
        for (int turn = 0; turn <= runs; turn++) {
            empty.add(startup.run(scratch, false, arguments[3]));
            console.add(startup.run(scratch, true, arguments[4], "--demo"));
        }
        empty.remove(0);
        console.remove(0);
        double base = print("Empty JavaFX window", empty, Run::window);
        double window = print("First window", console, Run::window);
        print("Demo's data on screen", console, Run::data);
        System.out.printf("%-24s %.2f%n", "First window / empty", window / base);
    }

    private Run run(Path scratch, boolean hasData, String... command) throws Exception {
        Path state = Files.createTempDirectory(scratch, "state");
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().put("XDG_STATE_HOME", state.toString());
        while (painted()) {
            Thread.sleep(5);
        }
        Instant began = Instant.now();
        Process process = builder.start();
        try {
            while (!painted()) {
                pause(process, began);
            }
            Time window = since(began, process);
            while (hasData && !logsData(state.resolve("pcm-console/console-0.log"))) {
                pause(process, began);
            }
            return new Run(window, since(began, process));
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    private boolean painted() {
        return (screen.getInt(probe) & 0xffffff) == PAGE;
    }

    private static boolean logsData(Path log) throws IOException {
        return Files.exists(log) && new String(Files.readAllBytes(log)).contains("The first round is on screen");
    }

    private static void pause(Process process, Instant began) throws InterruptedException {
        if (!process.isAlive() || Instant.now().isAfter(began.plus(PATIENCE))) {
            throw new IllegalStateException("The program ended, or showed nothing.");
        }
        Thread.sleep(5);
    }

    private static Time since(Instant began, Process process) {
        return new Time(
                Duration.between(began, Instant.now()),
                process.info().totalCpuDuration().orElseThrow());
    }

    /** Returns the median by the clock. */
    private static double print(String name, List<Run> runs, Function<Run, Time> moment) {
        double[] wall = seconds(runs, moment.andThen(Time::wall));
        double[] cpu = seconds(runs, moment.andThen(Time::cpu));
        int middle = runs.size() / 2;
        System.out.printf(
                "%-24s %.2f s (%.2f to %.2f), processor %.2f s%n",
                name, wall[middle], wall[0], wall[wall.length - 1], cpu[middle]);
        return wall[middle];
    }

    private static double[] seconds(List<Run> runs, Function<Run, Duration> time) {
        return runs.stream()
                .mapToDouble(run -> time.apply(run).toMillis() / 1000.0)
                .sorted()
                .toArray();
    }
}
