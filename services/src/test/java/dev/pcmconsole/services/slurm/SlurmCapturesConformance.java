package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.hostlist.Hostlist;
import dev.pcmconsole.services.source.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays what real clusters of four releases answered. */
class SlurmCapturesConformance {
    private static final Path CAPTURES = Path.of(System.getProperty("pcm.shared"), "captures", "slurm");

    /** The time at which the jobs of v0.0.38 were recorded. */
    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm(Instant.ofEpochSecond(1_798_192_574));

    @Test
    void agreesWithSqueueAndSinfo() throws Exception {
        SlurmsOwnView view = new SlurmsOwnView(replay(38).read());

        view.assertJobs(capture(38, "expected/jobs.txt"), Duration.ZERO);
        view.assertNodes(capture(38, "expected/nodes.txt"));
        view.assertPartitions(capture(38, "expected/partitions.txt"));
        assertThat(capture(38, "expected/nodes.txt")).endsWith("\n" + view.clusterCpus() + "\n");
        assertThat(view.pendingTasks()).isEqualTo(11);
        assertThat(view.node("gpu01").gpus()).isEqualTo(Pool.of(4, 3, 1));
        assertThat(view.task("5").gpuSlots()).extracting(GpuSlot::index).containsExactly(0, 2, 3);
        assertThat(view.task("5").spec().stdout()).isEqualTo("/home/alice/slurm-5.out");
        assertThat(view.task("7").gpus()).isEqualTo(4);
        assertThat(view.task("9").held()).isTrue();
    }

    @Test
    void agreesWithScontrolOnExits() throws Exception {
        Report report = replay(38).read();

        assertThat(report.tasks())
                .filteredOn(task -> task.state().finished())
                .hasSize(6)
                .allSatisfy(task -> assertThat(capture(38, "expected/jobs.txt").lines())
                        .contains("JobId=%s ExitCode=%d:%d"
                                .formatted(
                                        task.id(),
                                        requireNonNullElse(task.exitCode(), 0L),
                                        requireNonNullElse(task.exitSignal(), 0L))));
    }

    @Test
    void leavesASuspensionOutOfTheRunningTime() throws Exception {
        slurm.clock.advance(Duration.between(slurm.clock.instant(), Instant.ofEpochSecond(1_798_192_640)));
        slurm.raw("jobs", 200, capture(38, "job-after-suspend.json"));

        assertThat(slurm.read().tasks().get(0).elapsedAt(slurm.clock.instant())).isEqualTo(2 * 60 + 27);
    }

    @Test
    void expandsHostlistsAsScontrolDoes() throws IOException {
        List<MatchResult> answers = Pattern.compile("hostnames '(.*?)'.*\n([\\w ]+)\n")
                .matcher(capture(38, "expected/hostlist.txt"))
                .results()
                .toList();

        assertThat(answers)
                .hasSize(6)
                .allSatisfy(answer -> assertThat(String.join(" ", Hostlist.expand(answer.group(1), 100)))
                        .isEqualTo(answer.group(2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            39 | 23.02.8 | SUCCEEDED RUNNING PENDING PENDING                  | ALLOCATED DRAINED IDLE DOWN
            41 | 24.05.3 | FAILED FAILED SUCCEEDED RUNNING PENDING            | IDLE IDLE
            44 | 25.11.0 | CANCELLED FAILED FAILED SUCCEEDED RUNNING PENDING  | DRAINED DOWN ALLOCATED MIXED IDLE IDLE
            """)
    void readsLaterReleases(int version, String release, String jobs, String nodes) throws Exception {
        Report report = replay(version).read();

        assertThat(report.problems()).isEmpty();
        assertThat(report.version()).isEqualTo(release);
        assertThat(report.tasks()).map(task -> task.state().name()).containsExactly(jobs.split(" "));
        assertThat(report.nodes()).map(node -> node.state().name()).containsExactly(nodes.split(" "));
        assertThat(report.tasks()).allSatisfy(task -> {
            boolean pending = task.state() == TaskState.PENDING;
            assertThat(task)
                    .extracting(Task::submitted, Task::wallSeconds, Task::cpus, Task::tenant, Task::memoryBytes)
                    .doesNotContainNull();
            assertThat(task.started() == null).isEqualTo(pending);
            assertThat(task.exitCode() != null || task.exitSignal() != null)
                    .isEqualTo(task.state().finished());
            assertThat(task.hosts()).hasSize(pending ? 0 : task.nodes().intValue());
            assertThat(task.spec().stdout()).endsWith("/slurm-" + task.id() + ".out");
        });
        assertThat(report.queues()).isNotEmpty().allSatisfy(queue -> {
            assertThat(queue.hosts()).hasSize(queue.nodes().total().intValue());
            assertThat(queue.limits().wallSeconds()).isNotNull();
            assertThat(queue.state()).isEqualTo(version == 39 ? null : "UP");
        });
        for (Probe probe : slurm.source().probes()) {
            assertThat(probe.check().run().key()).startsWith("slurm.probe.");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "41, job-gpus-multi-nodes.json, 8, 8",
        "44, job-gpus-multi-nodes.json, 8, 8",
        "44, job-gpus-per-task.json, 4, 4",
        "44, job-gpus-pending.json, 4, 0"
    })
    void countsAJobsGpus(int version, String file, long gpus, int slots) throws Exception {
        Task task = replay(version)
                .raw("jobs", 200, capture(version, file))
                .read()
                .tasks()
                .get(0);

        assertThat(task.gpus()).isEqualTo(gpus);
        assertThat(task.gpuSlots()).hasSize(slots).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "38, node-resumed.json, UNAVAILABLE, 0, 0",
        "41, node-down.json, DOWN, 0, 0",
        "41, node-draining.json, DRAINING, 0, 0",
        "44, node-planned.json, IDLE, 32, 4",
        "44, node-with-gpus-model-mixed.json, MIXED, 31, 3"
    })
    void countsWhatANodeHasFree(int version, String file, NodeState state, long cpus, long gpus) throws Exception {
        assertThat(replay(version)
                        .raw("nodes", 200, capture(version, file))
                        .read()
                        .nodes())
                .extracting(
                        Node::state,
                        node -> node.cpus().free(),
                        node -> node.gpus().free())
                .containsExactly(tuple(state, cpus, gpus));
    }

    @ParameterizedTest
    @CsvSource({
        "38, ping, 401, auth-missing.txt, 0, UNAUTHORIZED",
        "38, ping, 500, auth-bad-token-ping.json, 0, UNAUTHORIZED",
        "38, nodes, 500, auth-bad-token-nodes.json, 0, UNAUTHORIZED",
        "38, partitions, 500, auth-bad-token-partitions.json, 0, UNAUTHORIZED",
        "38, jobs, 500, auth-expired-jobs.json, 0, UNAUTHORIZED",
        "38, ping, 500, controller-down-ping.json, 9, UNREACHABLE",
        "38, jobs, 500, controller-down-jobs.json, 9, UNREACHABLE",
        "41, jobs, 500, jwt-invalid-token.json, 0, UNAUTHORIZED",
        "41, ping, 401, jwt-missing-headers.txt, 0, UNAUTHORIZED",
        "44, jobs, 511, jwt-expired-token.json, 0, UNAUTHORIZED",
        "44, ping, 500, jwt-missing-headers.txt, 0, UNAUTHORIZED"
    })
    void tellsARefusalFromAnOutage(int version, String route, int status, String file, int seconds, SourceState state)
            throws IOException {
        replay(version).raw(route, status, capture(version, file)).thinkFor(Duration.ofSeconds(seconds));

        assertThat(slurm.failure().state()).isEqualTo(state);
    }

    @ParameterizedTest
    @CsvSource({
        "38, TASKS, job, 500, job-purged.json",
        "39, TASKS, job, 404, job-unfound.json",
        "41, TASKS, job, 404, job-unfound.json",
        "44, TASKS, job, 404, job-unfound.json",
        "38, NODES, node, 500, node-unknown.json",
        "39, NODES, node, 200, node-unfound.json",
        "41, NODES, node, 200, node-unfound.json",
        "44, NODES, node, 200, node-unfound.json",
        "38, QUEUES, partition, 500, partition-unknown.json"
    })
    void knowsWhatIsGone(int version, RowKind kind, String route, int status, String file) throws IOException {
        replay(version).raw(route + "/1", status, capture(version, file));

        assertThatThrownBy(() -> slurm.record(kind, "1")).hasMessage("slurm." + route + "Gone");
    }

    private FakeSlurm replay(int version) throws IOException {
        for (String route : List.of("ping", "nodes", "partitions", "jobs")) {
            slurm.raw(route, 200, capture(version, route + ".json"));
        }
        return slurm.version(version);
    }

    private static String capture(int version, String file) throws IOException {
        return Files.readString(CAPTURES.resolve("v0.0." + version).resolve(file));
    }
}
