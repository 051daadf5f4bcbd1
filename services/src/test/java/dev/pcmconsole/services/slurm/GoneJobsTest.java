package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GoneJobsTest {
    private static final String RUNNING = "{job_id: 1, submit_time: 10, job_state: 'RUNNING', start_time: 20}";

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @Test
    void aJobThatLeavesUnfinishedIsGoneForAWhile() throws SourceException {
        slurm.jobs(RUNNING, "{job_id: 2, job_state: 'COMPLETED'}").read();

        assertThat(slurm.jobs().read().tasks())
                .extracting(
                        Task::id,
                        Task::gone,
                        Task::state,
                        Task::rawState,
                        task -> task.elapsedAt(FakeSlurm.START),
                        Task::ended)
                .containsExactly(tuple("1", true, TaskState.UNKNOWN, null, null, null));
        slurm.clock.advance(Duration.ofMinutes(14));
        assertThat(slurm.read().tasks()).hasSize(1);
        slurm.clock.advance(Duration.ofMinutes(1));
        assertThat(slurm.read().tasks()).isEmpty();
    }

    @Test
    void aJobThatComesBackIsNoLongerGone() throws SourceException {
        slurm.jobs(RUNNING).read();
        slurm.jobs().read();

        assertThat(slurm.jobs(RUNNING).read().tasks()).extracting(Task::gone).containsExactly(false);
    }

    @Test
    void aReusedIdIsAnotherJob() throws SourceException {
        slurm.jobs(RUNNING).read();

        assertThat(slurm.jobs("{job_id: 1, submit_time: 99}").read().tasks())
                .extracting(Task::key, Task::gone)
                .containsExactly(tuple("site/1@99", false), tuple("site/1@10", true));
    }

    @Test
    void aRequeuedJobIsNotGone() throws SourceException {
        slurm.jobs(RUNNING).read();
        slurm.jobs("{job_id: 1, submit_time: 99, restart_cnt: 1, job_state: 'PENDING'}");

        assertThat(slurm.read().tasks()).extracting(Task::gone).containsExactly(false);
    }

    @Test
    void aWaitingArrayThatBecameItsLastTaskIsNotGone() throws SourceException {
        slurm.jobs("{job_id: 5, submit_time: 10, array_job_id: 5, array_task_string: '0-1', job_state: 'PENDING'}")
                .read();
        slurm.jobs(
                "{job_id: 6, submit_time: 10, array_job_id: 5, array_task_id: 0, job_state: 'RUNNING'}",
                "{job_id: 5, submit_time: 10, array_job_id: 5, array_task_id: 1, job_state: 'RUNNING'}");

        assertThat(slurm.read().tasks()).extracting(Task::arrayId).containsExactly("5_0", "5_1");
    }

    @Test
    void neitherAMalformedRecordNorAFailedRoundMakesAJobGone() throws SourceException {
        slurm.jobs(RUNNING).read();
        slurm.answer("jobs", 500, "{jobs: [], errors: [{errno: 1}]}").failure();

        assertThat(slurm.jobs("{job_id: 1, cpus: 'many'}").read().tasks()).isEmpty();
    }
}
