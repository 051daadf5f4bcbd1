package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.ClusterBuilder;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.SubTask;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterPairingTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed rest = sketch.coordinator("rest");
    private final Sketch.Feed grpc = sketch.coordinator("grpc");
    private final ParticipantRef harbor = grpc.participant("7", "Harbor");

    @Test
    void namesakesStayApartUnlessPaired() {
        cluster("1", "Harbor", null);

        assertThat(sketch.fleet().participants()).hasSize(2);
    }

    @Test
    void aPairIsOneParticipantWithTheQueuesTasksAndCardsOfBoth() {
        ParticipantRef cluster = cluster("1", "slurm_arm", "Harbor");
        grpc.queue(harbor, "gpu");
        rest.queue(cluster, "gpu");
        grpc.task(harbor, "41", TaskState.RUNNING).cpus(8L);
        rest.task(cluster, "41", TaskState.RUNNING)
                .user("ops")
                .parts(List.of(new SubTask(cluster, TaskState.RUNNING, null, null)));
        rest.task(cluster, "42", TaskState.FAILED);
        sketch.metrics("cards").claim(cluster.key(), Map.of()).card("a", "n1", 50.0);

        Fleet fleet = sketch.fleet();

        assertThat(fleet.participants()).singleElement().satisfies(row -> {
            assertThat(row.ref()).isEqualTo(harbor);
            assertThat(row.cluster().id()).isEqualTo("1");
            assertThat(row.origins()).extracting(Origin::source).containsExactly("grpc", "rest");
        });
        assertThat(fleet.queues()).extracting(Queue::participant).containsExactly(harbor);
        assertThat(fleet.gpus()).extracting(Gpu::participant).containsExactly(harbor);
        assertThat(fleet.tasks())
                .extracting(Task::participant, Task::jobId, Task::user, Task::cpus)
                .containsExactly(tuple(harbor, "41", "ops", 8L), tuple(harbor, "42", null, null));
        assertThat(fleet.tasks().get(0).parts())
                .extracting(SubTask::participant)
                .containsExactly(harbor);
    }

    @Test
    void aSchedulerFindsThePairByEitherNameAndLeadsItsTasks() {
        ParticipantRef cluster = cluster("1", "slurm_arm", "7");
        Sketch.Feed slurm = sketch.scheduler("slurm", "slurm_arm");
        grpc.task(harbor, "41", TaskState.PENDING);
        rest.task(cluster, "41", TaskState.PENDING);
        slurm.task(slurm.own(), "41", TaskState.RUNNING);

        assertThat(sketch.fleet().tasks()).singleElement().satisfies(task -> {
            assertThat(task.state()).isEqualTo(TaskState.RUNNING);
            assertThat(task.origins()).extracting(Origin::source).containsExactly("slurm", "rest", "grpc");
        });
    }

    @Test
    void aReusedJobIdIsAnotherTask() {
        rest.task(cluster("1", "slurm_arm", "7"), "41", TaskState.SUCCEEDED).started(Sketch.ago(600));
        grpc.task(harbor, "41", TaskState.RUNNING).started(Sketch.ago(5));

        assertThat(sketch.fleet().tasks()).hasSize(2);
    }

    @Test
    void aPartnerThatIsUnknownOrTakenIsReportedOnceTheOtherCoordinatorHasAnswered() {
        cluster("1", "first", "Harbor");
        cluster("2", "second", "Harbor");
        cluster("3", "third", "Harbour");

        SourceStatus status = sketch.fleet().source("rest").orElseThrow();
        assertThat(sketch.fleet().participants()).hasSize(3);
        assertThat(status.state()).isEqualTo(SourceState.PARTIAL);
        assertThat(status.messages())
                .containsExactly(
                        Message.of("rest.sameAs.noPartner", "second", "Harbor", 0),
                        Message.of("rest.sameAs.noPartner", "third", "Harbour", 0));

        grpc.turn(SourceState.LOADING);
        assertThat(sketch.fleet().source("rest").orElseThrow().state()).isEqualTo(SourceState.OK);
    }

    private ParticipantRef cluster(String id, String name, String sameAs) {
        Adapter adapter = new Adapter("rest", "9", "hpc", ParticipantType.HPC);
        return rest.participant(
                id,
                name,
                row -> row.cluster(ClusterBuilder.builder()
                        .id(id)
                        .adapter(adapter)
                        .sameAs(sameAs)
                        .build()));
    }
}
