package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobMapperTest {
    private static final long NOW = FakeSlurm.START.getEpochSecond();

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @Test
    void identifiesAJobAndItsOwner() throws SourceException {
        Task task = slurm.task("name: '训练 1', user_name: 'ada', account: 'optics', partition: 'a,b', submit_time: 50");

        assertThat(task)
                .extracting(Task::key, Task::id, Task::jobId, Task::name, Task::tenant, Task::user, Task::arrayId)
                .containsExactly("site/7@50", "7", "7", "训练 1", "optics", "ada", null);
        assertThat(task.queues()).containsExactly("a", "b");
        assertThat(task.origins()).containsExactly(new Origin("site", "7"));
        assertThat(slurm.task("user_name: 'ada', account: ''").tenant()).isEqualTo("ada");
        assertThat(slurm.task("user_name: '', user_id: 1005").user()).isEqualTo("1005");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'RUNNING'                   | RUNNING   | RUNNING
            ['COMPLETED']               | SUCCEEDED | COMPLETED
            ['CANCELLED', 'COMPLETING'] | CANCELLED | CANCELLED+COMPLETING
            ['REQUEUED', 'PENDING']     | PENDING   | REQUEUED+PENDING
            ['RUNNING', 'NOVEL']        | RUNNING   | RUNNING+NOVEL
            'OUT_OF_MEMORY'             | FAILED    | OUT_OF_MEMORY
            'COMPLETING'                | RUNNING   | COMPLETING
            'REQUEUE_HOLD'              | PENDING   | REQUEUE_HOLD
            'Hibernating'               | UNKNOWN   | Hibernating
            []                          | UNKNOWN   |
            """)
    void readsTheStateAsAWordOrAListWithFlags(String words, TaskState state, String raw) throws SourceException {
        assertThat(slurm.task("job_state: " + words))
                .extracting(Task::state, Task::rawState)
                .containsExactly(state, raw);
    }

    @ParameterizedTest
    @CsvSource({"JobHeldUser, 0, true", "JobHeldAdmin, 0, true", "LaunchFailed, 0, true", "Priority, 4294901759, false"
    })
    void heldIsAPendingJobWithoutPriority(String reason, long priority, boolean held) throws SourceException {
        assertThat(slurm.task("job_state: 'PENDING', state_reason: '" + reason + "', priority: " + priority))
                .extracting(Task::state, Task::reason, Task::held)
                .containsExactly(TaskState.PENDING, reason, held);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12                                       | 12
            12.0                                     | 12
            65535                                    | 65535
            {set: true, infinite: false, number: 12} | 12
            {set: false, infinite: false, number: 0} |
            {set: false, infinite: true, number: 0}  |
            null                                     |
            4294967294                               |
            -2                                       |
            99999999999999999999999                  |
            """)
    void readsANumberInAnyShape(String value, Long expected) throws SourceException {
        assertThat(slurm.task("cpus: " + value).cpus()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "4294967295", "{set: false, infinite: true, number: 0}"})
    void aTimeLimitMayBeUnlimited(String value) throws SourceException {
        assertThat(slurm.task("time_limit: " + value).wallSeconds()).isEqualTo(Limit.NONE);
    }

    @Test
    void aTimeLimitIsInMinutesOrUnknown() throws SourceException {
        assertThat(slurm.task("time_limit: 90").wallSeconds()).isEqualTo(new Limit(5400));
        assertThat(slurm.task("time_limit: {set: false, infinite: false}").wallSeconds())
                .isNull();
    }

    @Test
    void aJobCancelledWhileWaitingHasNoStartAndNoExitCode() throws SourceException {
        String job = "job_state: 'CANCELLED', exit_code: 0, start_time: %d, end_time: %d".formatted(NOW, NOW);

        assertThat(slurm.task(job + ", nodes: ''"))
                .extracting(Task::started, Task::exitCode, Task::elapsedSeconds, Task::ended)
                .containsExactly(null, null, 0L, FakeSlurm.START);
        assertThat(slurm.task(job + ", nodes: 'cn01'"))
                .extracting(Task::started, Task::exitCode)
                .containsExactly(FakeSlurm.START, 0L);
    }

    @Test
    void aPendingJobHasOnlyAForecast() throws SourceException {
        Task task = slurm.task("job_state: 'PENDING', state_reason: 'None', exit_code: 0, start_time: %d, end_time: %d"
                .formatted(NOW + 60, NOW + 120));

        assertThat(task.expectedStart()).isEqualTo(FakeSlurm.START.plusSeconds(60));
        assertThat(task)
                .extracting(Task::started, Task::ended, Task::exitCode, Task::reason, Task::submitted)
                .containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource({
        "RUNNING,    -100, 900,    ,  0, 100, false",
        "RUNNING,    -100, 900, -30, 20,  50, false",
        "RUNNING,       5, 900,    ,  0,   0, false",
        "SUSPENDED,  -100, 900, -80, 20,  20, false",
        "COMPLETING, -100, -40,    ,  0,  60, false",
        "COMPLETED,  -100, -40,    ,  0,  60, true",
        "TIMEOUT,    -100, -10, -30, 20,  40, true"
    })
    void derivesTheRunningTime(
            String state, long start, long end, Long resumed, long before, long elapsed, boolean ended)
            throws SourceException {
        Task task = slurm.task("job_state: '%s', start_time: %d, end_time: %d, suspend_time: %d, pre_sus_time: %d"
                .formatted(state, NOW + start, NOW + end, resumed == null ? 0 : NOW + resumed, before));

        assertThat(task.elapsedAt(FakeSlurm.START)).isEqualTo(elapsed);
        assertThat(task.started()).isEqualTo(FakeSlurm.START.plusSeconds(start));
        assertThat(task.ended()).isEqualTo(ended ? FakeSlurm.START.plusSeconds(end) : null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            512                                                                     | 2 |
            137                                                                     |   | 9
            4294967294                                                              |   |
            {set: true, number: 1280}                                               | 5 |
            {return_code: {set: true, number: 130}, signal: {id: {set: false}}}     | 130 |
            {return_code: {set: true, number: 0}, signal: {id: {set: false}}}       | 0 |
            {return_code: {set: false}, signal: {id: {set: true, number: 11}}}      |   | 11
            """)
    void readsTheExitButJudgesByTheState(String exit, Long code, Long signal) throws SourceException {
        assertThat(slurm.task("job_state: 'TIMEOUT', exit_code: " + exit))
                .extracting(Task::state, Task::exitCode, Task::exitSignal)
                .containsExactly(TaskState.FAILED, code, signal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tres_req_str: 'cpu=2,mem=1G'                                   | 0
            tres_per_job: 'gres:gpu:6', node_count: 2                      | 6
            tres_per_node: 'gres/gpu:l4:2,gres/gpu:t4:1', node_count: 3    | 9
            tres_per_node: 'gres:gpu', node_count: 1                       | 1
            tres_per_task: 'cpu=4,gres/gpu=2', tasks: 4                    | 8
            tres_per_socket: 'gres/gpu:1', sockets_per_node: 2, node_count: 3 | 6
            tres_per_socket: 'gres/gpu:1', sockets_per_node: 65534, node_count: 3 |
            tres_per_task: 'gres/gpu=2', tasks: null                       |
            tres_per_node: 'gres/shard:4,gres/mps:50', node_count: 1       | 0
            tres_alloc_str: 'gres/gpu:l4=2,gres/gpu=2,gres/gpumem=9'       | 2
            tres_req_str: 'cpu=1,gres/gpu=3'                               | 3
            gres_detail: ['gpu:4(IDX:0-3)'], tres_per_job: 'gres/gpu:1'    | 4
            """)
    void countsGpusHoweverTheyWereAskedFor(String fields, Long gpus) throws SourceException {
        assertThat(slurm.task(fields).gpus()).isEqualTo(gpus);
    }

    @Test
    void pairsCardsWithHostsWhileTheJobRuns() throws SourceException {
        String cards = ", gres_detail: ['gpu:l4:2(IDX:0,3),gpu:t4:0(IDX:)', 'gpu:1(IDX:1),shard:2(IDX:0)']";

        assertThat(slurm.task("job_state: 'RUNNING', nodes: 'g[09-10]'" + cards).gpuSlots())
                .containsExactly(
                        new GpuSlot("g09", 0), new GpuSlot("g09", 3), new GpuSlot("g10", 1), new GpuSlot("g10", 0));
        assertThat(slurm.task("job_state: 'RUNNING', nodes: 'g[1-3]'" + cards).gpuSlots())
                .isEmpty();
        assertThat(slurm.task("job_state: 'FAILED', nodes: 'g[1-2]'" + cards).gpuSlots())
                .isEmpty();
    }

    @Test
    void aJobThatNeverStartedShowsTheCoresThatItAskedFor() throws SourceException {
        assertThat(slurm.task("job_state: 'CANCELLED', cpus: null, tres_req_str: 'cpu=6,mem=1G'")
                        .cpus())
                .isEqualTo(6);
    }

    @Test
    void memoryIsWhatWasGivenElseWhatWasAskedFor() throws SourceException {
        assertThat(slurm.task("tres_req_str: 'mem=1M', tres_alloc_str: 'cpu=1,mem=1.50G'")
                        .memoryBytes())
                .isEqualTo(1536L << 20);
        assertThat(slurm.task("tres_req_str: 'mem=300M,node=1'").memoryBytes()).isEqualTo(300L << 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4-11%3       | 8 | false
            1-19:3%2     | 7 | false
            1,5,7-8      | 4 | false
            3            | 1 | false
            1,5-7,20-2...| 4 | true
            0xFF         | 1 | true
            """)
    void aWaitingArrayIsOneRowThatCountsItsTasks(String tasks, long count, boolean atLeast) throws SourceException {
        assertThat(slurm.task("job_state: 'PENDING', array_job_id: 7, array_task_string: '" + tasks + "'"))
                .extracting(Task::arrayId, Task::count, Task::countAtLeast)
                .containsExactly("7_[" + tasks + "]", count, atLeast);
    }

    @Test
    void aStartedTaskHasItsOwnIdAndItsPlace() throws SourceException {
        assertThat(slurm.task("array_job_id: 4, array_task_id: {set: true, number: 0}, array_task_string: ''"))
                .extracting(Task::id, Task::arrayId, Task::count)
                .containsExactly("7", "4_0", 1L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            batch_flag: true                                             | /w/slurm-7.out
            batch_flag: false                                            |
            batch_flag: true, array_job_id: 4, array_task_id: 2          | /w/slurm-4_2.out
            batch_flag: true, array_job_id: 7, array_task_string: '1-3'  | /w/slurm-7_%a.out
            standard_output: '%x-%u-%4j-%%j-%N', name: 'a$1', user_name: 'ada' | /w/a$1-ada-0007-%j-%N
            standard_output: '/logs/%j'                                  | /logs/7
            standard_output: '%s', stdout_expanded: '/w/batch'           | /w/batch
            """)
    void expandsTheOutputPathAsFarAsItIsKnown(String fields, String path) throws SourceException {
        assertThat(slurm.task("current_working_directory: '/w', " + fields).spec())
                .extracting(TaskSpec::stdout, TaskSpec::stderr)
                .containsExactly(path, path);
    }

    @Test
    void keepsASeparateErrorFileAndTheCommand() throws SourceException {
        assertThat(slurm.task("standard_error: '/e/%j', command: '/bin/train --epochs 2'")
                        .spec())
                .extracting(TaskSpec::stderr, TaskSpec::command)
                .containsExactly("/e/7", "/bin/train --epochs 2");
    }

    @Test
    void rowsShareRepeatedTextAndBoundTheirHosts() throws SourceException {
        String fields = "user_name: 'ada', nodes: 'n[0-99999999999]'}";
        List<Task> tasks = slurm.jobs("{job_id: 1, " + fields, "{job_id: 2, " + fields)
                .read()
                .tasks();

        assertThat(tasks.get(0).user()).isSameAs(tasks.get(1).user());
        assertThat(tasks.get(0).hosts()).hasSize(20_000).isSameAs(tasks.get(1).hosts());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tres_per_node: 'gres:gpu:a100:1'                    | a100       | false
            tres_per_job: 'gres/gpu:h100=2'                     | h100       | false
            tres_per_task: 'cpu=2,gres/gpu:l4'                  | l4         | false
            tres_per_node: 'gres/gpu:a100:1,gres/gpu:v100:1'    | a100, v100 | false
            tres_req_str: 'cpu=1,gres/gpu=1,gres/gpu:t4=1'      | t4         | false
            tres_per_node: 'gres/shard:a100:1'                  | a100       | true
            tres_per_node: 'gres:mps:30'                        |            | true
            tres_per_node: 'gres/gpu:2,gres/nic:mlx:1'          |            | false
            tres_per_node: 'gres/gpu:1', gres_detail: ['gpu:a100:1(IDX:0)'] | | false
            """)
    void keepsTheModelThatWasAskedFor(String request, String model, boolean share) throws SourceException {
        assertThat(slurm.task(request))
                .extracting(Task::gpuModel, Task::sharesGpu)
                .containsExactly(model, share);
    }

    @Test
    void keepsADependencyAsSlurmWritesIt() throws SourceException {
        assertThat(slurm.task("dependency: 'afterok:4(failed)'").spec().dependency())
                .isEqualTo("afterok:4(failed)");
        assertThat(slurm.task("dependency: ''").spec().dependency()).isNull();
    }

    @Test
    void aShardNamesItsCardButIsNotOne() throws SourceException {
        Task task = slurm.task("job_state: 'RUNNING', nodes: 'n1', gres_detail: ['shard:4(0/4,4/4,0/4)']");

        assertThat(task.gpus()).isZero();
        assertThat(task.gpuSlots()).containsExactly(new GpuSlot("n1", 1));
    }

    @Test
    void memoryComesFromTheRequestWhereNoTotalIsGiven() throws SourceException {
        assertThat(slurm.task("memory_per_node: 1024, node_count: 2").memoryBytes())
                .isEqualTo(2L << 30);
        assertThat(slurm.task("memory_per_node: 0, memory_per_cpu: 512, cpus: 8")
                        .memoryBytes())
                .isEqualTo(4L << 30);
    }
}
