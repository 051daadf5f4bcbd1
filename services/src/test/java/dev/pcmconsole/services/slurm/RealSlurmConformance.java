package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.secret.Jwt;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealSlurm;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads a live cluster as a user with no rights, and compares with Slurm's own commands. */
class RealSlurmConformance {
    private static final String SLEEP = "sleep 900";

    private static RealSlurm slurm;
    private static SourceOpener.Opened reader;
    private static String failed;
    private static String signalled;
    private static String wide;
    private static String training;
    private static String waiting;
    private static String held;
    private static String gbk;
    private static String array;

    @BeforeAll
    static void fillTheCluster() {
        slurm = RealSlurm.running();
        slurm.cancelEverything();
        failed = slurm.submit("exit 3", "--output=fail-%j.log");
        signalled = slurm.submit("kill -KILL $$");
        wide = slurm.submit(SLEEP, "--job-name=two nodes", "--nodes=2", "--nodelist=cn01,cn02");
        training = slurm.submit(SLEEP, "--partition=gpu", "--gres=gpu:a100:1,gpu:v100:2", "--mem=2G", "--time=90");
        array = slurm.submit(SLEEP, "--array=0-9%2", "--time=20");
        List.of(failed, signalled).forEach(job -> slurm.awaitState(job, "FAILED"));
        List.of(wide, training, array + "_0", array + "_1").forEach(job -> slurm.awaitState(job, "RUNNING"));
        waiting = slurm.submit(SLEEP, "--partition=gpu", "--gpus=4", "--time=30");
        held = slurm.submit(SLEEP, "--hold", "--partition=cpu,gpu", "--time=10");
        gbk = slurm.submitNamedInGbk();
        slurm.run("scontrol", "update", "nodename=cn02", "state=drain", "reason=loose cable");
        reader = open(slurm.token());
    }

    @AfterAll
    static void emptyTheCluster() {
        if (reader != null) {
            reader.close();
        }
        if (slurm != null) {
            slurm.cancelEverything();
        }
    }

    @Test
    void agreesWithSqueueAndSinfo() {
        // The scheduler may still change a pending job's reason between the two looks.
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            Instant before = Instant.now();
            SlurmsOwnView view = new SlurmsOwnView(reader.source().read());
            String squeue = slurm.run("squeue", "-a", "-t", "all", "-o", SlurmsOwnView.SQUEUE_FORMAT);

            view.assertJobs(squeue, Duration.between(before, Instant.now()).plusSeconds(1));
            view.assertNodes(slurm.run("sinfo", "-N", "-O", SlurmsOwnView.NODE_FORMAT));
            view.assertPartitions(slurm.run("sinfo", "-o", SlurmsOwnView.PARTITION_FORMAT));
            assertThat(view.clusterCpus()).isEqualTo(slurm.run("sinfo", "-h", "-o", "%C"));
            assertThat(slurm.run("squeue", "-h", "-r", "-t", "PENDING").lines()).hasSize(11);
            assertThat(view.pendingTasks()).isEqualTo(11);
        });
    }

    @Test
    void readsWhatEachJobWasMadeToShow() throws SourceException {
        Report report = reader.source().read();
        SlurmsOwnView view = new SlurmsOwnView(report);

        assertThat(report.problems()).isEmpty();
        assertThat(slurm.run("sinfo", "--version")).endsWith(report.version());
        assertThat(view.task(failed).exitCode()).isEqualTo(3);
        assertThat(Path.of(view.task(failed).spec().stdout())).exists();
        assertThat(view.task(signalled).exitSignal()).isEqualTo(9);
        assertThat(view.task(wide).hosts()).containsExactly("cn01", "cn02");
        assertThat(Path.of(view.task(wide).spec().stdout())).exists();
        assertThat(slurm.run("squeue", "-h", "-j", wide, "-o", "%V %S"))
                .isEqualTo(view.task(wide).submitted().getEpochSecond() + " "
                        + view.task(wide).started().getEpochSecond());
        assertThat(view.task(training).gpuSlots()).extracting(GpuSlot::index).containsExactly(0, 2, 3);
        assertThat(view.task(training).memoryBytes()).isEqualTo(2L << 30);
        assertThat(view.task(waiting))
                .extracting(Task::state, Task::gpus, Task::started, Task::held)
                .containsExactly(TaskState.PENDING, 4L, null, false);
        assertThat(view.task(held).held()).isTrue();
        assertThat(view.task(gbk).name()).contains("\uFFFD").endsWith(" gbk");
        assertThat(view.task(array).count()).isEqualTo(8);
        assertThat(view.node("gpu01").gpus()).isEqualTo(Pool.of(4, 3, 1));
        assertThat(view.node("cn02").state()).isEqualTo(NodeState.DRAINING);
    }

    @Test
    void everyRowHasItsFullRecord() throws SourceException {
        Report report = reader.source().read();
        FullRecords records = (FullRecords) reader.source();

        assertThat(report.tasks())
                .filteredOn(task -> !task.state().finished())
                .hasSize(8)
                .allSatisfy(task -> assertThat(
                                records.fullRecord(RowKind.TASKS, task.origins().get(0)))
                        .contains(new Fact("job_id", task.id()), new Fact("job_state", task.rawState())));
        assertThat(records.fullRecord(RowKind.NODES, new Origin("site", "cn02")))
                .contains(new Fact("reason", "loose cable"));
        assertThat(records.fullRecord(RowKind.QUEUES, new Origin("site", "gpu")))
                .contains(new Fact(slurm.isOldest() ? "nodes" : "nodes.configured", "gpu01"));
        assertThatThrownBy(() -> records.fullRecord(RowKind.TASKS, new Origin("site", "999999")))
                .hasMessage("slurm.jobGone");
    }

    @Test
    void everyProbePasses() {
        assertThat(reader.source().probes())
                .hasSize(6)
                .allSatisfy(probe -> assertThat(probe.check().run().key()).startsWith("slurm.probe."));
    }

    @Test
    void aBadOrMissingTokenIsRefused() {
        String forged = FakeSlurm.tokenUntil(Instant.now().plusSeconds(600));

        assertRefused(forged, slurm.isOldest() ? "slurm.probablyRefused" : "slurm.refused");
        assertRefused(null, "slurm.noToken");
    }

    @Test
    void anExpiredTokenIsCalledExpired() {
        String token = slurm.token(RealSlurm.READER, Duration.ofSeconds(1));
        Instant surelyOver = Jwt.expiry(token).orElseThrow().plusSeconds(1);
        await().until(() -> Instant.now().isAfter(surelyOver));

        assertRefused(token, "slurm.expired");
    }

    private static void assertRefused(String token, String key) {
        try (SourceOpener.Opened opened = open(token)) {
            SourceException failure = catchThrowableOfType(SourceException.class, opened.source()::read);
            assertThat(failure).hasMessage(key);
            assertThat(failure.state()).isEqualTo(SourceState.UNAUTHORIZED);
        }
    }

    private static SourceOpener.Opened open(String token) {
        return FakeSlurm.open(HttpUrl.get(slurm.url()), RealSlurm.READER, token, Clock.systemUTC());
    }
}
