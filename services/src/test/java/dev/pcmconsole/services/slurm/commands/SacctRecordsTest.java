package dev.pcmconsole.services.slurm.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.task.MeasuredUse;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.services.slurm.rows.AccountedRuns;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.ssh.Shells;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** sacct's rows, through the shape of the JSON, into runs. */
class SacctRecordsTest {
    private static final String JOB = "9|7_2|ann|lab|gpu|normal|CANCELLED by 1000|0:0|100|200|93800|93600|UNLIMITED"
            + "|cpu=4,gres/gpu:a100=2,gres/gpu=2,mem=32G,node=2||n[1-2]|||course|/home/ann|train|out-%A-%a.log|";
    private static final String STEP =
            "9.0|7_2.0|||||FAILED|2:0|200|200|93800|93600||||n1|1-02:00:00|cpu=00:00:01,mem=8589934592|||python||";

    private final Skipped skipped = new Skipped("jobs");

    private List<TaskRun> runs(List<List<String>> rows) {
        AccountedRuns sink = new AccountedRuns("site", true, skipped);
        SacctRecords records = new SacctRecords(true, sink);
        rows.forEach(records::take);
        records.finish();
        return sink.runs();
    }

    private static List<String> row(String text) {
        return new ArrayList<>(List.of(text.split("\\|", -1)));
    }

    @Test
    void aJobGetsItsStepsTheirUseAndItsOutputPathAndABadRowSpoilsNoOther() {
        List<TaskRun> runs = runs(List.of(row(JOB.replace("|100|", "|soon|")), row(JOB), row(STEP)));

        Task job = runs.get(0).task();
        assertThat(runs).hasSize(1);
        assertThat(skipped.problem()).isPresent();
        assertThat(List.of(
                        job.arrayId(),
                        job.rawState(),
                        job.gpus(),
                        job.hosts(),
                        job.reservation(),
                        job.spec().stdout()))
                .containsExactly("7_2", "CANCELLED", 2L, List.of("n1", "n2"), "course", "/home/ann/out-7-2.log");
        assertThat(job.exitCode()).as("the 0 of a cancelled job").isNull();
        assertThat(job.cpuEfficiencyPercent()).isEqualTo(25);
        assertThat(job.memoryEfficiencyPercent()).isEqualTo(25);
        assertThat(runs.get(0).steps())
                .containsExactly(new TaskRun.Step(
                        "0", "python", "FAILED", 2L, null, 93600L, new MeasuredUse(93600.0, 8L << 30)));
    }

    @Property(tries = 300, seed = "16")
    void anyTextInAnyCellLosesAtMostItsOwnJob(
            @ForAll boolean inStep,
            @ForAll @IntRange(max = 22) int column,
            @ForAll @Chars({'0', '9', '1', '.', ':', '-', '_', '[', ']', ',', '=', '%', 'x', 'G', '/', ' '})
                    String text) {
        List<List<String>> rows = List.of(row(JOB), row(STEP), row(JOB.replace("9|7_2", "4242|4242")));
        rows.get(inStep ? 1 : 0).set(column, text);

        assertThat(runs(rows)).extracting(run -> run.task().id()).contains("4242");
    }

    @Test
    void sacctHoldsTheSharedShellForAtMostTwentySeconds() {
        try (Shells shells = new Shells(null, false, Map.of(), Clock.systemUTC(), Duration.ofSeconds(30))) {
            SlurmCommands slow = new SlurmCommands(shells.local(), Duration.ofMinutes(3));
            SlurmCommands bounded = new Sacct(slow, new CommandProbes(slow)).commands();
            assertThat(bounded).isNotSameAs(slow).isSameAs(bounded.within(Duration.ofSeconds(20)));
        }
    }
}
