package dev.pcmconsole.model.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Origin;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobArraysTest {
    private static final Task DONE = row("east", "9", "8_1", TaskState.SUCCEEDED, 1);
    private static final Task RUNNING = row("east", "10", "8_2", TaskState.RUNNING, 1);
    private static final Task WAITING = row("east", "8", "8_[3-40%1]", TaskState.PENDING, 38);
    private static final Task PLAIN = row("east", "11", null, TaskState.RUNNING, 1);
    private static final Task ELSEWHERE = row("west", "8", "8_[1-5]", TaskState.PENDING, 5);
    private static final List<Task> ALL = List.of(DONE, RUNNING, WAITING, PLAIN, ELSEWHERE);

    @Test
    void aWholeArrayCountsItsUnfinishedTasksAndHasTheArraysId() {
        assertThat(JobArrays.wholeArrayOf(RUNNING, ALL))
                .extracting(Task::label, Task::count, Task::origins)
                .containsExactly("train (8_*)", 39L, List.of(new Origin("east", "8")));
    }

    @Test
    void rowsAreJoinedOnlyWhenAllThatAreUnfinishedWereChosen() {
        assertThat(JobArrays.joinComplete(List.of(RUNNING, PLAIN, WAITING, ELSEWHERE), ALL))
                .containsExactly(JobArrays.wholeArrayOf(RUNNING, ALL), PLAIN, ELSEWHERE);

        Task unseen = row("east", "12", "8_3", TaskState.RUNNING, 1);
        assertThat(JobArrays.joinComplete(List.of(RUNNING, WAITING), List.of(RUNNING, WAITING, unseen)))
                .containsExactly(RUNNING, WAITING);
    }

    private static Task row(String source, String id, String arrayId, TaskState state, long count) {
        return Task.of(source + id, id, "train", TaskKind.HPC)
                .arrayId(arrayId)
                .state(state)
                .count(count)
                .origins(List.of(new Origin(source, id)))
                .build();
    }
}
