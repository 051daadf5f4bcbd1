package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.ReportMasker;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.SourceException;
import io.grpc.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskRowsTest extends CoordinatorFixture {
    @Test
    void tasksWhoseNamesDifferOnlyInASecretKeepApartAndKeepTheirRecords() throws SourceException {
        hpcTask(ID, 41).setName("fit --token hush-1").setQueue("first");
        hpcTask(ID, 41).setName("fit --token hush-2").setQueue("second");

        List<Task> tasks = new ReportMasker(new Redactor()).mask(source.read()).tasks();

        assertThat(tasks.toString()).doesNotContain("hush");
        assertThat(tasks).extracting(Task::key).hasSize(2).doesNotHaveDuplicates();
        assertThat(((FullRecords) source)
                        .fullRecord(RowKind.TASKS, tasks.get(1).origins().get(0)))
                .extracting(Fact::value)
                .contains("second");
    }

    @Test
    void readsAnHpcTask() throws SourceException {
        hpcTask(ID, 41)
                .setJobId("9001")
                .setName("wrf")
                .setStatus("statR")
                .setStartTime("2026-03-02 15:00:00")
                .setRunningTime(3600)
                .setAccount("climate")
                .setQueue("batch")
                .setWallTime("02:00:00")
                .setNNode("4")
                .setAllocNodes(2)
                .setAllocCpu(128)
                .setWorkDir("/work")
                .setStdOutFile("out")
                .setStdErrFile("err")
                .setAppName("WRF")
                .setCmdScript("run --token hush-1")
                .setResult("password=hush-2")
                .setEnvironment("MODE=hush-3");

        Task task = new ReportMasker(new Redactor()).mask(source.read()).tasks().get(0);

        assertThat(task)
                .isEqualTo(Task.of(task.key(), "9001", "wrf", TaskKind.HPC)
                        .jobId("9001")
                        .coordinatorId("41")
                        .participant(ParticipantRef.ofCoordinator("fed", Long.toString(ID), "lakeside"))
                        .tenant("climate")
                        .queue("batch")
                        .state(TaskState.RUNNING)
                        .rawState("statR")
                        .reason("password=••••")
                        .started(Instant.parse("2026-03-02T07:00:00Z"))
                        .elapsedFrom(Instant.parse("2026-03-02T07:00:00Z"))
                        .wallSeconds(new Limit(7200))
                        .nodes(2L)
                        .cpus(128L)
                        .spec(new TaskSpec("/work", "run --token ••••", "out", "err", "WRF", null, null, null, null))
                        .origins(task.origins())
                        .build());
    }

    @Test
    void readsAiAndCloudTasksInTheConfiguredZone() throws SourceException {
        server.tasksOf(ID)
                .addAiInfoListBuilder()
                .setTaskId(1)
                .setName("tune")
                .setStatus("Saved")
                .setCreateTime("2026-03-02 07:30:00")
                .setImageUrl("hub/torch:2")
                .setFlavorId("8xA100")
                .setCommand("fit");
        server.tasksOf(ID)
                .addCloudInfoListBuilder()
                .setTaskId(2)
                .setId(20)
                .setName("web")
                .setStatus("Hibernating")
                .setApiVersion("apps/v1")
                .setKind("Deployment")
                .setNamespace("shop");
        source = sources.open(connection().texts(Map.of("timeZone", "UTC")));

        List<Task> tasks = source.read().tasks();

        assertThat(tasks)
                .extracting(Task::id, Task::kind, Task::state, Task::rawState, Task::submitted)
                .containsExactly(
                        tuple("1", TaskKind.AI, TaskState.PENDING, "Saved", Instant.parse("2026-03-02T07:30:00Z")),
                        tuple("2", TaskKind.CLOUD, TaskState.UNKNOWN, "Hibernating", null));
        assertThat(tasks)
                .extracting(Task::spec)
                .containsExactly(
                        new TaskSpec(null, "fit", null, null, null, "hub/torch:2", "8xA100", null, null),
                        new TaskSpec(null, null, null, null, null, null, null, "shop", "apps/v1 Deployment"));
    }

    @Test
    void takesZerosAsNotReported() throws SourceException {
        hpcTask(ID, 1).setStatus("Running").setJobId("0");

        assertThat(source.read().tasks().get(0))
                .extracting("jobId", "exitCode", "elapsedSeconds", "nodes", "cpus", "gpus", "user", "tenant", "started")
                .containsOnlyNulls();
    }

    @Test
    void keepsEachSubTasksKeyAsItGetsAJobIdAndItsSiblingsLeave() throws SourceException {
        hpcTask(ID, 1).setName("twin").setJobId("100");
        HpcInfo.Builder second = hpcTask(ID, 1).setName("twin");
        hpcTask(ID, 1).setName("twin");
        register(2, "other");
        hpcTask(2, 1).setName("twin");
        List<String> before = keys();

        second.setJobId("101");
        server.tasksOf(ID).removeHpcInfoList(0);

        assertThat(before).hasSize(4).doesNotHaveDuplicates();
        assertThat(keys()).isEqualTo(before.subList(1, 4));
    }

    private List<String> keys() throws SourceException {
        return source.read().tasks().stream().map(Task::key).toList();
    }

    @Test
    void aRunningTaskStaysEqualAndItsTimeStopsWhenItsListIsLost() throws SourceException {
        HpcInfo.Builder job = hpcTask(ID, 41)
                .setStatus("statR")
                .setStartTime("2026-03-02 15:00:00")
                .setRunningTime(3600);
        Task first = source.read().tasks().get(0);
        sources.clock.advance(Duration.ofSeconds(30));
        job.setRunningTime(3630);

        assertThat(source.read().tasks().get(0)).isSameAs(first);

        sources.clock.advance(Duration.ofSeconds(30));
        server.failures.put("InfoList/" + ID, Status.INTERNAL);
        assertThat(source.read().tasks().get(0))
                .matches(CoordinatorFixture::carried)
                .extracting(Task::elapsedSeconds, Task::elapsedFrom)
                .containsExactly(3630L, null);
    }

    @Test
    void aRepeatedJobIdKeepsBothRows() throws SourceException {
        hpcTask(ID, 41).setJobId("7").setName("twin");
        hpcTask(ID, 41).setJobId("7").setName("twin");

        assertThat(source.read().tasks()).hasSize(2).extracting(Task::key).doesNotHaveDuplicates();
    }

    @Test
    void isNoSourceOfServingJobs() {
        assertThat(new PcmGrpcType().feeds()).doesNotContain(RowKind.SERVING);
    }
}
