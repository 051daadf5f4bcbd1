package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueueCountsTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final ParticipantRef east = hub.participant("1", "east");
    private final ParticipantRef west = hub.participant("2", "west");

    QueueCountsTest() {
        hub.queue(east, "batch");
        hub.queue(west, "batch");
    }

    @Test
    void tasksThatNameNoQueueLeaveEveryCountUnknown() {
        hub.task(east, "1", TaskState.SUCCEEDED);

        assertThat(pending()).containsExactly(null, null);
    }

    @Test
    void oneUnfinishedTaskWithoutAQueueSpoilsOnlyItsOwnParticipantsCounts() {
        hub.task(east, "1", TaskState.PENDING).queue("batch").count(3);
        hub.task(east, "2", TaskState.FAILED);
        hub.task(east, "3", TaskState.RUNNING).kind(TaskKind.AI);
        assertThat(pending()).containsExactly("3", "0");

        hub.task(west, "4", TaskState.PENDING);
        assertThat(pending()).containsExactly("3", null);

        hub.task(null, "5", TaskState.PENDING);
        assertThat(pending()).containsExactly(null, null);
    }

    @Test
    void noTasksAreZeroOnlyAfterAWholeRound() {
        assertThat(pending()).containsExactly("0", "0");

        hub.turn(SourceState.PARTIAL);
        assertThat(pending()).containsExactly(null, null);
    }

    @Test
    void aSchedulerCountsItsOwnQueuesWhateverTheCoordinatorSays() {
        hub.task(east, "1", TaskState.PENDING);
        Sketch.Feed slurm = sketch.scheduler("slurm", "east");
        slurm.queue(slurm.own(), "batch");
        slurm.task(slurm.own(), "9", TaskState.PENDING).queue("batch");

        assertThat(pending()).containsExactly("1", null);
    }

    private List<String> pending() {
        return sketch.fleet().queues().stream()
                .map(SiteSchemas.QUEUES.field("pendingTasks")::plain)
                .toList();
    }
}
