package dev.pcmconsole.model.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EarlierTasksTest {
    private final Task before = task("/home/a").build();
    private final EarlierTasks earlier = new EarlierTasks(List.of(before));

    @Test
    void anUnchangedTaskIsTheEarlierOne() {
        assertThat(earlier.share(task("/home/a").build())).isSameAs(before);
    }

    @Test
    void aChangedTaskIsTheNewOne() {
        Task moved = task("/home/b").build();

        assertThat(earlier.share(moved)).isSameAs(moved);
    }

    /** The server is read every 10 seconds, from 100 seconds after the task's start. */
    @ParameterizedTest
    @CsvSource({
        "100 110 119 131, 100 110 120 130, true true true",
        "40 50 60 70, 40 50 60 70, false true true",
        "40 40 40 40, 40 40 40 40, true true true",
        "100 110 110 110, 100 110 110 110, true false true"
    })
    void aReportedRunningTimeChangesTheTaskOnlyWhenItLeavesTheClocksPace(String reported, String shown, String same) {
        Instant start = Instant.parse("2026-03-02T08:00:00Z");
        Instant read = start.plusSeconds(100);
        List<Task> last = List.of();
        List<Long> seconds = new ArrayList<>();
        List<Boolean> unchanged = new ArrayList<>();
        for (String figure : reported.split(" ", -1)) {
            Task fresh = task("/home/a")
                    .state(TaskState.RUNNING)
                    .started(start)
                    .elapsedSeconds(Long.valueOf(figure))
                    .origins(List.of(new Origin("hub", "7")))
                    .build();
            Task kept = new EarlierTasks(last).shareCounting(fresh, read);
            seconds.add(kept.elapsedAt(read));
            last.forEach(before -> unchanged.add(before.equals(kept)));
            last = List.of(kept);
            read = read.plusSeconds(10);
        }

        assertThat(seconds).map(String::valueOf).containsExactly(shown.split(" ", -1));
        assertThat(unchanged).map(String::valueOf).containsExactly(same.split(" ", -1));
    }

    private static TaskBuilder task(String folder) {
        return Task.of("slurm/7", "7", "train", TaskKind.HPC)
                .spec(TaskSpecBuilder.builder().workDir(folder).build());
    }
}
