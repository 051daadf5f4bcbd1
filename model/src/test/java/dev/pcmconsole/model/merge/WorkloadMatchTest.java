package dev.pcmconsole.model.merge;

import static dev.pcmconsole.model.Sketch.ago;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadMatchTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "East");
    private final Sketch.Feed cluster = sketch.scheduler("cluster", east.key());

    @Test
    void aCloudTaskAndItsJobAreOneRowThatTheClusterLeads() {
        addJob();
        cloudTask().coordinatorId("77");

        assertThat(sources()).containsExactly("cluster+hub");
        assertThat(sketch.fleet().tasks().get(0).coordinatorId()).isEqualTo("77");
    }

    static Stream<Consumer<TaskBuilder>> doubts() {
        return Stream.of(
                task -> task.name("train-2"),
                task -> task.spec(spec("other", "batch/v1 Job")),
                task -> task.spec(spec(null, "batch/v1 Job")),
                task -> task.spec(spec("lab", "batch.volcano.sh/v1alpha1 Job")),
                task -> task.participant(ParticipantRef.ofCoordinator("hub", "2", "West")),
                task -> task.started(ago(90)),
                task -> task.state(TaskState.FAILED));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void anyDoubtKeepsThemApart(Consumer<TaskBuilder> doubt) {
        addJob();
        doubt.accept(cloudTask());

        assertThat(sources()).containsExactly("cluster", "hub");
    }

    @Test
    void ofTwoTasksThatFitNeitherIsJoined() {
        addJob();
        cloudTask();
        cloudTask();

        assertThat(sources()).containsExactly("cluster", "hub", "hub");
    }

    @Test
    void aTaskForADeploymentStaysAndReachesTheCluster() {
        cluster.serving("chat", "chat-0")
                .workload("Deployment")
                .created(ago(60))
                .parts(List.of(new Part("Deployment", "train", "")));
        cloudTask().spec(spec("lab", "apps/v1 Deployment"));

        assertThat(sources()).containsExactly("hub+cluster");
    }

    private void addJob() {
        cluster.task(cluster.own(), "uid", TaskState.RUNNING)
                .jobId(null)
                .kind(TaskKind.AI)
                .name("train")
                .submitted(ago(60))
                .spec(spec("lab", "batch/v1 Job"));
    }

    private TaskBuilder cloudTask() {
        return hub.task(east, "77", TaskState.RUNNING)
                .jobId(null)
                .kind(TaskKind.CLOUD)
                .name("train")
                .started(ago(59))
                .spec(spec("lab", "batch/v1 Job"));
    }

    private static TaskSpec spec(String namespace, String workload) {
        return TaskSpecBuilder.builder().namespace(namespace).workload(workload).build();
    }

    private List<String> sources() {
        return sketch.fleet().tasks().stream()
                .map(task -> task.origins().stream().map(Origin::source).collect(Collectors.joining("+")))
                .toList();
    }
}
