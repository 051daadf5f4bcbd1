package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.services.testing.RealSlurm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares what {@code get} prints of a live cluster with squeue and sinfo. */
class RealSlurmGetConformance {

    @TempDir
    static Path folder;

    private static RealSlurm slurm;
    private static String config;
    private static String failed;
    private static String array;
    private static String training;

    @BeforeAll
    static void fillTheCluster() throws IOException {
        slurm = RealSlurm.running();
        slurm.cancelEverything();
        failed = slurm.submit("exit 3");
        training = slurm.submit("sleep 900", "--partition=gpu", "--gpus=3", "--job-name=训练 1");
        array = slurm.submit("sleep 900", "--array=0-9%2", "--nodelist=cn01");
        slurm.awaitState(failed, "FAILED");
        List.of(training, array + "_0", array + "_1").forEach(job -> slurm.awaitState(job, "RUNNING"));
        slurm.submit("sleep 900", "--partition=gpu", "--gpus=4");
        slurm.run("scontrol", "update", "nodename=cn02", "state=drain", "reason=loose cable");
        Files.writeString(folder.resolve("token"), slurm.token());
        config = Run.config(
                folder,
                "{name: lab, type: slurm, url: '%s', user: %s, token: {file: token}}"
                        .formatted(slurm.url(), RealSlurm.READER));
    }

    @AfterAll
    static void emptyTheCluster() {
        if (slurm != null) {
            slurm.cancelEverything();
        }
    }

    @Test
    void tasksAgreeWithSqueue() throws IOException {
        // The scheduler may still change a pending job's reason between the two looks. Each look leaves a connection
        // open in this process, and slurmrestd takes only 124.
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(
                                get("tasks", "id", "name", "user", "queue", "rawState", "reason", "nodes", "cpus"))
                        .containsExactlyInAnyOrderElementsOf(
                                lines("squeue", "-h", "-t", "all", "-o", "%A|%j|%u|%P|%T|%r|%D|%C")
                                        .map(line -> line.replace("|None|", "|null|")
                                                .replace("RaisedSignal:9(Killed)", "RaisedSignal"))
                                        .toList()));
        assertThat(get("tasks", "id", "state", "exitCode", "gpus", "count"))
                .contains(failed + "|failed|3|0|1", training + "|running|null|3|1", array + "|pending|null|0|8");
        assertThat(get("queues", "pendingTasks").stream()
                        .mapToLong(Long::parseLong)
                        .sum())
                .isEqualTo(lines("squeue", "-h", "-r", "-t", "PENDING").count())
                .isEqualTo(9);
    }

    @Test
    void nodesAgreeWithSinfo() throws IOException {
        assertThat(get("nodes", "name", "state", "cpuFree", "cpuTotal"))
                .containsExactlyInAnyOrderElementsOf(lines("sinfo", "-h", "-N", "-p", "cpu", "-o", "%N|%T|%C")
                        .map(line -> line.replace("mixed-", "mixed").replace("planned", "idle"))
                        .map(RealSlurmGetConformance::idleAndTotal)
                        .toList());
        assertThat(get("nodes", "name", "state", "gpuFree", "gpuTotal"))
                .contains("gpu01|mixed|1|4", "cn02|drained|0|0");
    }

    @Test
    void queuesAgreeWithSinfo() throws IOException {
        assertThat(get("queues", "name", "freeNodes", "nodes", "freeCpus", "cpus"))
                .containsExactlyInAnyOrderElementsOf(lines("sinfo", "-h", "-o", "%R|%F|%C")
                        .map(RealSlurmGetConformance::idleAndTotal)
                        .toList());
        assertThat(get("queues", "name", "maxWallSeconds", "gpus"))
                .containsExactlyInAnyOrder("cpu|null|4", "gpu|43200|4");
    }

    /** Of sinfo's allocated/idle/other/total. */
    private static String idleAndTotal(String line) {
        return line.replaceAll("\\d+/(\\d+)/\\d+/(\\d+)", "$1|$2");
    }

    private static Stream<String> lines(String... command) {
        return slurm.run(command).lines();
    }

    private static List<String> get(String kind, String... fields) throws IOException {
        Run run = Run.at(folder, config, "get", kind, "-o", "json");
        assertThat(run.status()).as(run.err()).isZero();
        return run.json()
                .path("items")
                .valueStream()
                .map(item -> Stream.of(fields)
                        .map(field -> item.required(field).asText())
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
