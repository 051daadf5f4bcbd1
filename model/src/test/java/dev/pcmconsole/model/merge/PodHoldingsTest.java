package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.advice.Wait;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.gpu.GpuHolder;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.insight.Census;
import dev.pcmconsole.model.insight.Measure;
import dev.pcmconsole.model.serving.NodeCards;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.site.QueueKind;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.PodReport;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On Kubernetes a task's pods decide what it holds, whatever its state. */
class PodHoldingsTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed cluster = sketch.scheduler("cluster", null);

    @Test
    void aTenantHoldsWhatPodsHoldAndNotWhatTasksWant() {
        task("ended", TaskState.SUCCEEDED, 1, 1);
        task("degraded", TaskState.RUNNING, 9, 2);
        task("parked", TaskState.SUSPENDED, 4, 0);
        task("half-placed", TaskState.PENDING, 16, 8);

        Fleet fleet = sketch.fleet();

        assertThat(fleet.tenants()).extracting(Tenant::gpus).containsExactly(11L);
        assertThat(Census.of(fleet, Sketch.NOW).counts().values())
                .filteredOn(counts -> counts.containsKey(Measure.PENDING))
                .isNotEmpty()
                .allMatch(counts -> counts.get(Measure.PENDING) == 1);
        assertThat(GpuHolder.of(fleet)).extracting(GpuHolder::name).containsExactly("ended", "degraded", "half-placed");
    }

    @Test
    void aClaimedCardLeadsToItsTaskByItsUuidWhileTheClusterAnswers() {
        task("ended", TaskState.SUCCEEDED, 1, 1);
        cluster.node(cluster.own(), "n")
                .cards(new NodeCards(
                        false,
                        1.0,
                        0,
                        null,
                        null,
                        List.of(new NodeCards.Holder("lab/ended-0", 1, 0, 0, List.of("0"), List.of("GPU-AB")))));
        sketch.metrics("gpus").claim(null, Map.of()).card("ab", "n", 0.0);

        assertThat(sketch.fleet().gpus().get(0).owners())
                .extracting(GpuOwner::name)
                .containsExactly("ended");
        cluster.turn(SourceState.UNREACHABLE);
        assertThat(sketch.fleet().gpus().get(0).owners()).isEmpty();
    }

    @Test
    void aQueueOfKueueKeepsItsOwnCountsAndNeverPromisesRoom() {
        cluster.queue(cluster.own(), "team")
                .kind(QueueKind.KUEUE)
                .runningTasks(7)
                .cpus(Pool.of(64, 0, 64))
                .gpus(Pool.of(8, 0, 8));
        task("waiting", TaskState.PENDING, 1, 0).queue("team").cpus(1L);

        Fleet fleet = sketch.fleet();

        assertThat(fleet.queues()).extracting(Queue::running).containsExactly(7L);
        assertThat(Fit.rank(fleet.tasks().get(0), Room.of(fleet)))
                .extracting(Fit::verdict)
                .containsExactly(Fit.Verdict.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0/9 nodes are available: 2 node(s) had untolerated taint(s), 7 Insufficient nvidia.com/gpu. | noRoom
            0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector.               | noNodeSuits
            Init:ImagePullBackOff | image
            Init:0/2              | starting
            Init:CrashLoopBackOff | broken
            """)
    void theWordsOfTheSchedulerOrTheNodeBecomeASentence(String reason, String key) {
        Task task = task("waiting", TaskState.PENDING, 1, 0).reason(reason).build();

        assertThat(Wait.of(task, sketch.fleet(), List.of()))
                .isEqualTo(new Wait(Message.of("advice.pods." + key), null));
    }

    private TaskBuilder task(String name, TaskState state, long wanted, long held) {
        return cluster.task(cluster.own(), name, state)
                .name(name)
                .tenant("lab")
                .gpus(wanted)
                .gpusHeld(held)
                .pods(List.of("lab/" + name + "-0"))
                .podReport(new PodReport(List.of(), List.of(), (double) held, List.of()));
    }
}
