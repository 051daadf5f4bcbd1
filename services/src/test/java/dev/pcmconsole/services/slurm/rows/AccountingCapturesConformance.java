package dev.pcmconsole.services.slurm.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.JsonParser;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.model.usage.Breakdown;
import dev.pcmconsole.model.usage.UsageTally;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.Skipped;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recorded replies of slurmdbd, from 22.05 to 25.11. */
class AccountingCapturesConformance {
    private static final Path CAPTURES = Path.of(System.getProperty("pcm.shared"), "captures", "slurm-accounting");

    private static List<TaskRun> read(String file, boolean recordsGpus) throws IOException {
        Skipped skipped = new Skipped("jobs");
        AccountedRuns sink = new AccountedRuns("site", recordsGpus, skipped);
        try (JsonParser parser = Json.MAPPER
                .readTree(CAPTURES.resolve(file).toFile())
                .path("jobs")
                .traverse(Json.MAPPER)) {
            parser.nextToken();
            sink.takeAll(parser, ReplyLimits.STANDARD.count("jobs"));
        }
        assertThat(skipped.problem()).isEmpty();
        return sink.runs();
    }

    @ParameterizedTest
    @CsvSource({
        "v0.0.41/job-completed, 649718, SUCCEEDED, 0, 1, cn001, /home/tpearson/slurm-649718.out",
        "v0.0.41/job-failed, 649719, FAILED, 1, 1, cn001, /home/agoodwin/slurm-649719.out",
        "v0.0.41/job-timeout, 649717, FAILED, , 83, cn001, /home/ksoto/slurm-649717.out",
        "v0.0.41/job-pending, 649730, PENDING, , 0, , /home/tmcgrath/slurm-649730.out",
        "v0.0.42/job-completed, 6362, SUCCEEDED, 0, 61, cn1, /home/jbeck/slurm-6362.out",
        "v0.0.44/job-completed, 5749, SUCCEEDED, 0, 30, cn1, /home/vhartman/slurm-5749.out",
        "v0.0.44/job-failed, 5739, FAILED, 1, 2, cn1, /home/vhartman/slurm-5739.out",
        "v0.0.44/job-timeout, 5737, FAILED, , 82, cn1, /home/vhartman/slurm-5737.out",
        "v0.0.44/job-running, 5748, RUNNING, , 72, cn1, /home/vhartman/slurm-5748.out",
        "v0.0.44/job-pending, 5750, PENDING, , 0, , /home/vhartman/slurm-5750.out",
        "v0.0.44/job-gpus-completed, 5141, SUCCEEDED, 0, 31, gpu1, /home/acuevas/slurm-5141.out"
    })
    void aLaterReleaseThatMeasuresNothingAndRecordsNoGpusShowsNoZeros(
            String file, String id, TaskState state, Long code, long seconds, String host, String stdout)
            throws IOException {
        TaskRun run = read(file + ".json", false).get(0);
        Task task = run.task();

        assertThat(Arrays.asList(
                        task.id(),
                        task.state(),
                        task.exitCode(),
                        task.elapsedSeconds(),
                        task.spec().stdout()))
                .containsExactly(id, state, code, seconds, stdout);
        assertThat(task.hosts()).isEqualTo(Stream.ofNullable(host).toList());
        assertThat(run.steps()).extracting(TaskRun.Step::id).isEqualTo(host == null ? List.of() : List.of("batch"));
        assertThat(Arrays.asList(task.gpus(), task.cpuEfficiencyPercent(), task.memoryEfficiencyPercent()))
                .containsOnlyNulls();
    }

    @Test
    void theOldestReleaseGivesSeffsFiguresAndSreportsHoursButNoExitCode() throws IOException {
        List<Task> runs =
                read("v0.0.38/jobs.json", true).stream().map(TaskRun::task).toList();
        Map<String, Task> byId = new HashMap<>();
        runs.forEach(run -> byId.put(run.id(), run));
        UsageTally tally = new UsageTally(
                new Span(Instant.ofEpochSecond(1798509600), Instant.ofEpochSecond(1798513200)), ZoneOffset.UTC);
        tally.addRuns(runs, tally.steps().get(tally.steps().size() - 1).to());

        assertThat(runs).hasSize(18);
        assertThat(byId.get("11").cpuEfficiencyPercent()).isCloseTo(7.3, within(0.05));
        assertThat(byId.get("11").memoryEfficiencyPercent()).isCloseTo(32.4, within(0.05));
        assertThat(byId.get("2").exitCode()).isNull();
        assertThat(byId.get("13").exitSignal()).isEqualTo(9);
        assertThat(byId.get("7").arrayId()).isEqualTo("7_3");
        assertThat(tally.report(Map.of(), Set.of(), place -> false).by(Breakdown.TENANT, Scope.ALL))
                .extracting(row -> row.name() + " " + Math.round(row.gpus().known() * 3600) + " "
                        + Math.round(row.cpus().known() * 3600))
                .containsExactly("vision 556 406", "language 12 268");
        assertThat(read("v0.0.38/job-held-array.json", true).get(0).task().arrayId())
                .isEqualTo("19_[0-9]");
    }
}
