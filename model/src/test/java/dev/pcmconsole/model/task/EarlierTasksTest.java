package dev.pcmconsole.model.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EarlierTasksTest {
    private final Task before = task("/home/a").build();
    private final EarlierTasks earlier = new EarlierTasks(List.of(before));

    @Test
    void anUnchangedTaskIsTheEarlierOne() {
        assertThat(earlier.share(task("/home/a").build())).isSameAs(before);
    }

    @Test
    void aChangedTaskKeepsItsChangesAndSharesTheRest() {
        Task running = task("/home/a").state(TaskState.RUNNING).jobId("9").build();
        Task moved = task("/home/b").name("renamed").build();

        assertThat(earlier.share(running)).isEqualTo(running);
        assertThat(earlier.share(running).spec()).isSameAs(before.spec());
        assertThat(earlier.share(moved)).isEqualTo(moved);
    }

    private static TaskBuilder task(String folder) {
        return Task.of("slurm/7", "7", "train", TaskKind.HPC)
                .spec(TaskSpecBuilder.builder().workDir(folder).build());
    }
}
