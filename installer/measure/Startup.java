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

    /** The beginnings of the lines that the console logs as its data is painted. */
    private static final List<String> MILESTONES =
            List.of("The first source is on screen", "Every source is on screen", "The first round is on screen");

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
        List<List<Time>> empty = new ArrayList<>();
        List<List<Time>> console = new ArrayList<>();
        int runs = Integer.parseInt(arguments[0]);
        // They take turns, so that a busy moment costs both alike. The first turn warms the disk's cache,
        // and leaves the window's saved state for the others.
        for (int turn = 0; turn <= runs; turn++) {
            empty.add(startup.run(scratch, List.of(), arguments[3]));
            console.add(startup.run(scratch, MILESTONES, arguments[4], "--demo"));
        }
        empty.remove(0);
        console.remove(0);
        double base = print("Empty JavaFX window", empty, 0);
        double window = print("First window", console, 0);
        print("First source's data", console, 1);
        print("Every source's data", console, 2);
        print("With the past hour", console, 3);
        System.out.printf("%-24s %.2f%n", "First window / empty", window / base);
    }

    private List<Time> run(Path state, List<String> milestones, String... command) throws Exception {
        Path log = state.resolve("pcm-console/console-0.log");
        Files.deleteIfExists(log);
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
            List<Time> times = new ArrayList<>(List.of(since(began, process)));
            for (String line : milestones) {
                while (!Files.exists(log) || !new String(Files.readAllBytes(log)).contains(line)) {
                    pause(process, began);
                }
                times.add(since(began, process));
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

    private static Time since(Instant began, Process process) {
        return new Time(
                Duration.between(began, Instant.now()),
                process.info().totalCpuDuration().orElseThrow());
    }

    /** Returns the median by the clock. */
    private static double print(String name, List<List<Time>> runs, int moment) {
        double[] wall = seconds(runs, run -> run.get(moment).wall());
        double[] cpu = seconds(runs, run -> run.get(moment).cpu());
        int middle = runs.size() / 2;
        System.out.printf(
                "%-24s %.2f s (%.2f to %.2f), processor %.2f s%n",
                name, wall[middle], wall[0], wall[wall.length - 1], cpu[middle]);
        return wall[middle];
    }

    private static double[] seconds(List<List<Time>> runs, Function<List<Time>, Duration> time) {
        return runs.stream()
                .mapToDouble(run -> time.apply(run).toMillis() / 1000.0)
                .sorted()
                .toArray();
    }
}
