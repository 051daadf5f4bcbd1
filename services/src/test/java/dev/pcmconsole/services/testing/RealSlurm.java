package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The cluster that {@code .ci/slurm start DIR} runs. {@code PCM_TEST_SLURM} names that folder. */
public final class RealSlurm {
    /** An account with no rights in Slurm. 26.05 runs no job as nobody. The commands run as the caller, who is root. */
    public static final String READER = "games";

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Path folder;

    private RealSlurm(Path folder) {
        this.folder = folder;
    }

    /** Fails if there is none. */
    public static RealSlurm running() {
        return in("PCM_TEST_SLURM", "start");
    }

    /** The cluster with slurmdbd, whose accounts {@code .ci/slurm-accounting} lists. Fails if there is none. */
    public static RealSlurm accounted() {
        return in("PCM_TEST_SLURM_ACCOUNTED", "start-accounted");
    }

    private static RealSlurm in(String variable, String verb) {
        String folder = System.getenv(variable);
        assertThat(folder)
                .as("%s, the folder given to .ci/slurm %s", variable, verb)
                .isNotBlank();
        RealSlurm slurm = new RealSlurm(Path.of(folder));
        assertThat(slurm.run("scontrol", "ping")).contains("is UP");
        return slurm;
    }

    public String url() {
        return read("url");
    }

    /** Whether it is 22.05, whose REST API differs from all later ones. */
    public boolean isOldest() {
        return run("sinfo", "--version").contains(" 22.05.");
    }

    /** Whether its REST API can requeue a job and change a partition, as from 26.05. */
    public boolean requeuesOverRest() {
        return run("sinfo", "--version").replaceFirst(".* ", "").compareTo("26.05") >= 0;
    }

    /** Sends the controller a signal, such as STOP or CONT. */
    public void signalController(String signal) {
        run("sh", "-c", "kill -" + signal + " " + read("run/slurmctld.pid"));
    }

    /** Submits a held job whose name is “训练 gbk” in GBK. Java cannot pass such bytes as an argument. */
    public String submitNamedInGbk() {
        return run(
                "sh", "-c", "sbatch --parsable --hold --wrap true --job-name=\"$(printf '\\321\\265\\301\\267 gbk')\"");
    }

    /** The script that runs a program as on one of the cluster's machines. */
    public Path runIn() {
        return folder.resolve("run-in");
    }

    /** A folder that every user may write to. */
    public Path work() {
        return folder.resolve("work");
    }

    /** A fresh token for {@link #READER}, good for an hour. */
    public String token() {
        return token(READER, Duration.ofHours(1));
    }

    public String token(String user, Duration life) {
        return run("scontrol", "token", "username=" + user, "lifespan=" + life.toSeconds())
                .replace("SLURM_JWT=", "");
    }

    /** Submits a shell line with sbatch's options, and gives the job's id. */
    public String submit(String line, String... options) {
        return run(Stream.concat(Stream.of("sbatch", "--parsable", "--wrap", line), Stream.of(options))
                .toArray(String[]::new));
    }

    /** As {@link #submit}, by another user. */
    public String submitAs(String user, String line, String... options) {
        return run(Stream.concat(
                        Stream.of(
                                "chroot",
                                "--userspec=" + user,
                                "--skip-chdir",
                                "/",
                                "sbatch",
                                "--parsable",
                                "--wrap",
                                line),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    /** Waits until squeue gives that state for the job, or for a task of the array. */
    public void awaitState(String jobId, String state) {
        await("job " + jobId + " to be " + state)
                .atMost(PATIENCE)
                .until(() -> run("squeue", "-h", "-t", "all", "-j", jobId, "-o", "%T")
                        .lines()
                        .anyMatch(state::equals));
    }

    /** Runs a Slurm command, which must succeed, and gives its output. Times in it are Unix seconds. */
    public String run(String... command) {
        return execute(
                Stream.concat(Stream.of(runIn().toString()), Stream.of(command)).toArray(String[]::new));
    }

    private String execute(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.resolve("work").toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("SLURM_TIME_FORMAT", "%s");
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(process.waitFor())
                    .as("the status of %s", String.join(" ", command))
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Sends slurmdbd a signal, such as STOP or CONT. */
    public void signalAccounting(String signal) {
        run("sh", "-c", "kill -" + signal + " " + read("run/slurmdbd.pid"));
    }

    /** Gives slurmdbd further settings, and takes away those of the last call. */
    public void configureAccounting(String... settings) throws IOException {
        Path file = folder.resolve("slurmdbd.conf");
        String mark = "# Set by a test.\n";
        Files.writeString(file, Files.readString(file).split(mark, 2)[0] + mark + String.join("\n", settings) + "\n");
        run("sacctmgr", "-i", "reconfigure");
    }

    /** Runs statements in the accounting database of a cluster that has one. */
    public void sql(String statements) {
        execute(
                "mariadb",
                "--no-defaults",
                "--socket=" + folder.resolve("run/mariadb.socket"),
                "accounting",
                "-e",
                statements);
    }

    /** Cancels every job, resumes every node, and waits until all is idle. Finished jobs stay listed. */
    public void cancelEverything() {
        // An array, or a heterogeneous job, goes by its first id.
        List<String> jobs = run("squeue", "-h", "-o", "%i")
                .lines()
                .map(id -> id.replaceFirst("\\D.*", ""))
                .distinct()
                .toList();
        if (!jobs.isEmpty()) {
            run(Stream.concat(Stream.of("scancel", "--quiet"), jobs.stream()).toArray(String[]::new));
        }
        await("an empty queue").atMost(PATIENCE).until(() -> run("squeue", "-h").isEmpty());
        run("sinfo", "-h", "-p", "cpu", "-t", "drain,down", "-o", "%N")
                .lines()
                .forEach(nodes -> run("scontrol", "update", "nodename=" + nodes, "state=resume"));
        await("idle nodes")
                .atMost(PATIENCE)
                .until(() -> run("sinfo", "-h", "-N", "-o", "%T").lines().allMatch("idle"::equals));
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
