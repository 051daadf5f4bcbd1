package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.task.MeasuredUse;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastTasksTest {
    private static TaskBuilder task(String source, String id, TaskState state, int minute) {
        Instant start = Sketch.NOW.plusSeconds(60L * minute);
        return Task.of(source + "/" + id + "@" + minute, id, "train", TaskKind.HPC)
                .jobId(id)
                .participant(ParticipantRef.direct("east"))
                .state(state)
                .submitted(start)
                .started(start)
                .ended(state.finished() ? start.plusSeconds(1800) : null)
                .origins(List.of(new Origin(source, id)));
    }

    private static List<Task> joined(TaskBuilder live, TaskBuilder past) {
        return PastTasks.with(List.of(live.build()), List.of(past.archived(true).build()));
    }

    @Test
    void aListedTaskStaysAndGainsItsMeasuredUse() {
        MeasuredUse use = new MeasuredUse(9.0, null);
        TaskBuilder live = task("slurm", "7", TaskState.FAILED, 0).exitCode(3L);

        assertThat(joined(live, task("slurm", "7", TaskState.FAILED, 0).measured(use)))
                .containsExactly(live.measured(use).build());
    }

    @Test
    void accountingTellsTheOutcomeOfAGoneJobAndOfOneThatOnlyACoordinatorStillLists() {
        for (TaskBuilder live : List.of(
                task("slurm", "7", TaskState.UNKNOWN, 0).gone(true), task("pcm", "7", TaskState.SUCCEEDED, 1))) {
            assertThat(joined(live, task("slurm", "7", TaskState.FAILED, 0)))
                    .extracting(Task::state, Task::gone)
                    .containsExactly(tuple(TaskState.FAILED, false));
        }
    }

    @Test
    void aRunThatItsNodeEndedGivesWayToTheNextRunButNotToAnotherJobWithItsId() {
        TaskBuilder killed = task("slurm", "7", TaskState.FAILED, 0).rawState("NODE_FAIL");

        assertThat(joined(task("slurm", "7", TaskState.RUNNING, 30), killed))
                .extracting(Task::state)
                .containsExactly(TaskState.RUNNING);
        assertThat(joined(task("slurm", "7", TaskState.RUNNING, 9000), killed)).hasSize(2);
    }
}
