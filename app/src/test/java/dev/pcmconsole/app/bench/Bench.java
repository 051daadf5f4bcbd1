package dev.pcmconsole.app.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/** Runs benchmarks, each in a JVM of its own, and prints their rows as one Markdown table. */
public final class Bench {
    private static final Map<String, Class<?>> TABLE = new LinkedHashMap<>();

    static {
        TABLE.put("chart", ChartFrames.class);
        TABLE.put("table", TableWork.class);
        TABLE.put("million", MillionTasks.class);
        TABLE.put("stalls", Stalls.class);
        TABLE.put("map", MapFrames.class);
        TABLE.put("serving", ServingRace.class);
        TABLE.put("pods", LargeCluster.class);
        TABLE.put("cpu", RestingCpu.class);
        TABLE.put("slurm", LargeSlurmReply.class);
        TABLE.put("week", WeekOfJobs.class);
        TABLE.put("scale", Scaling.class);
        TABLE.put("mask", MaskingRound.class);
        TABLE.put("log", LongLog.class);
        TABLE.put("start", Startup.class);
    }

    /** These need root and real servers, or take half an hour, so {@code all} leaves them out. */
    private static final Map<String, Class<?>> ONLY_BY_NAME = Map.of(
            "stalls-unjournalled",
            Stalls.class,
            "ssh",
            SlurmOverSsh.class,
            "hosts",
            ManyGpuHosts.class,
            "team",
            TeamRun.class,
            "team-large",
            LargeTeam.class,
            "team-month",
            MonthOfEvents.class,
            "endless",
            EndlessRecords.class,
            "record",
            Recording.class,
            "record-large",
            Recording.class);

    private static boolean missed;

    private Bench() {}

    /** Takes names with commas between: those above, {@code all}, or {@code soak-} and a {@link Soak.Plan}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("| Work | Median | Spread | Also | Target | Met |\n|---|---|---|---|---|---|");
        boolean failed = false;
        for (String name : arguments[0].equals("all") ? TABLE.keySet() : List.of(arguments[0].split(","))) {
            Class<?> main = name.startsWith("soak-") ? Soak.class : TABLE.getOrDefault(name, ONLY_BY_NAME.get(name));
            if (main == null) {
                throw new IllegalArgumentException("No benchmark is called " + name + ". There are " + TABLE.keySet()
                        + " and " + new TreeSet<>(ONLY_BY_NAME.keySet()));
            }
            failed |= Jvm.of(main, name).inheritIO().start().waitFor() != 0;
        }
        System.exit(failed ? 1 : 0);
    }

    /** What a benchmark does, in a folder that is removed afterwards. */
    interface Body {
        void run(Path folder) throws Exception;
    }

    /** Runs one benchmark, and ends its JVM and whatever that started. */
    static void run(Body body) {
        LogManager.getLogManager().reset();
        int status = 0;
        Path folder = org.assertj.core.util.Files.newTemporaryFolder().toPath();
        try {
            body.run(folder);
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            print("The benchmark failed", "", "", e.getClass().getSimpleName(), "", "No");
            status = 1;
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
        delete(folder);
        System.exit(missed ? 1 : status);
    }

    /** It follows no link, since a benchmark's folder may have links into the installed package. */
    private static void delete(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            System.err.println("Could not remove " + folder + ": " + e);
        }
    }

    /** For a benchmark whose measured part runs apart from its servers. */
    static void inOwnJvm(ProcessBuilder launch) throws IOException, InterruptedException {
        missed |= launch.inheritIO().start().waitFor() != 0;
    }

    /** A row with a target. A miss makes the benchmark fail, once it has printed all its rows. */
    static void row(String work, Readings readings, String also, String target, boolean met) {
        missed |= !met;
        print(work, readings.medianText(), readings.spreadText(), also, target, met ? "Yes" : "No");
    }

    /** A row with no target. */
    static void row(String work, Readings readings, String also) {
        print(work, readings.medianText(), readings.spreadText(), also, "", "");
    }

    private static void print(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
