package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.SourceException;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullRecordTest {
    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @Test
    void givesPlainFactsWithSecretsMasked() throws SourceException {
        slurm.answer("job/3", 200, """
                {jobs: [{job_id: 3, job_resources: {nodes: 'n1'}, cpus: {set: true, infinite: false, number: 2},
                  time_limit: {set: false, infinite: true, number: 0}, deadline: {set: false, number: 0},
                  nice: 4294967294, submit_line: 'sbatch --export=KEY=hunter2 run.sh'}]}""");

        assertThat(slurm.record(RowKind.TASKS, "3"))
                .containsExactly(
                        new Fact("job_id", "3"),
                        new Fact("cpus", "2"),
                        new Fact("time_limit", "INFINITE"),
                        new Fact("submit_line", "sbatch --export=" + Masking.MASK + " run.sh"),
                        new Fact("job_resources.nodes", "n1"));
    }

    @Test
    void picksTheWaitingRecordFromAmongAnArraysTasks() throws SourceException {
        slurm.answer("job/3", 200, "{jobs: [{job_id: 4}, {job_id: 3, array_task_string: '2-5'}, {job_id: 5}]}");

        assertThat(slurm.record(RowKind.TASKS, "3")).contains(new Fact("array_task_string", "2-5"));
    }

    @Test
    void findsNodesAndPartitionsByTheirEscapedNames() throws SourceException {
        slurm.answer("node/a%2Fb", 200, "{nodes: [{name: 'a/b', weight: 4}]}");
        slurm.answer("partition/p", 200, "{partitions: [{name: 'p', qos: {allowed: 'low'}}]}");

        assertThat(slurm.record(RowKind.NODES, "a/b")).contains(new Fact("weight", "4"));
        assertThat(slurm.record(RowKind.QUEUES, "p")).contains(new Fact("qos.allowed", "low"));
        assertThat(EnumSet.allOf(RowKind.class))
                .filteredOn(((FullRecords) slurm.source())::hasRecords)
                .containsExactlyInAnyOrder(RowKind.TASKS, RowKind.NODES, RowKind.QUEUES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TASKS  | job       | 500 | {errors: [{error_number: 2017}], jobs: []}  | slurm.jobGone
            TASKS  | job       | 404 | {errors: [{error_number: 2017}]}            | slurm.jobGone
            TASKS  | job       | 500 | {errors: [{error_number: -1}], jobs: []}    | slurm.probablyRefused
            NODES  | node      | 500 | {errors: [{errno: 2018}], nodes: []}        | slurm.nodeGone
            NODES  | node      | 200 | {errors: [{description: 'none such'}]}      | slurm.nodeGone
            QUEUES | partition | 500 | {errors: [{errno: 2000}], partitions: []}   | slurm.partitionGone
            """)
    void saysPlainlyWhatIsGoneAndGoesOnReading(RowKind kind, String route, int status, String body, String key)
            throws SourceException {
        slurm.answer(route + "/9", status, body).jobs("{job_id: 1}");

        assertThatThrownBy(() -> slurm.record(kind, "9")).hasMessage(key);
        assertThat(slurm.read().tasks()).hasSize(1);
    }
}
