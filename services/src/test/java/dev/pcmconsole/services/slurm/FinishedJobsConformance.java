package dev.pcmconsole.services.slurm;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.usage.Basis;
import dev.pcmconsole.model.usage.UsageReport;
import dev.pcmconsole.model.usage.UsageRow;
import dev.pcmconsole.services.archive.Archives;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.history.Fleets;
import dev.pcmconsole.services.slurm.RealSlurmWays.Way;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.RealSlurm;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Finished jobs and hours of use on a live slurmdbd, against sacct and sreport. sreport reads only hourly summaries, so
 * the scenario's records are moved two days back in the database, and Slurm is told to sum those hours again.
 */
class FinishedJobsConformance {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Fleet FLEET = Archives.fleet(Instant.EPOCH);

    @AutoClose
    private static RealSlurmWays ways;

    private static RealSlurm slurm;
    private static final Map<Way, Archive> archives = new EnumMap<>(Way.class);
    private static Span hours;
    private static String busy;
    private static String failed;
    private static String array;
    private static String requeued;

    @BeforeAll
    static void runTheScenario() throws IOException {
        slurm = RealSlurm.accounted();
        ways = new RealSlurmWays(slurm);
        requeued = slurm.submitAs("news", "[ -n \"$SLURM_RESTART_COUNT\" ] || sleep 60", "--gres=gpu:1", "-t", "5");
        busy = slurm.submitAs(
                "games",
                "timeout 2 sh -c 'while :; do :; done'; srun -n2 -c1 sleep 2; echo 完成",
                "-c2",
                "--mem=400",
                "--gres=gpu:2",
                "-J",
                "a|b\n训练");
        failed = slurm.submitAs("mail", "exit 3", "-w", "cn02");
        array = slurm.submitAs(
                "mail", "sleep 1; [ $SLURM_ARRAY_TASK_ID != 1 ] || kill -9 $$", "--array=0-2", "-w", "cn01");
        String never = slurm.submitAs("mail", "true", "--hold", "--array=0-3,5");
        slurm.run("scancel", never);
        slurm.awaitState(requeued, "RUNNING");
        // A run is known by its submit time, which has whole seconds.
        await().atMost(PATIENCE)
                .until(() ->
                        !slurm.run("squeue", "-h", "-j", requeued, "-o", "%M").matches("0:0[01]"));
        slurm.run("scontrol", "requeue", requeued);
        slurm.awaitState(requeued, "PENDING");
        // It would wait two minutes. A node refuses a run that begins as the last one's credential is revoked.
        slurm.run("scontrol", "update", "job=" + requeued, "StartTime=now+4");
        String all = String.join(",", requeued, busy, failed, array, never);
        await().atMost(PATIENCE).until(() -> {
            List<String> ends =
                    slurm.run("sacct", "-DXnP", "-j", all, "-o", "End").lines().toList();
            return ends.size() == 8
                    && !slurm.run("sacct", "-DnP", "-j", all, "-o", "End").contains("Unknown");
        });
        backdate(all);
        for (Way way : Way.values()) {
            archives.put(way, Archives.of(ways.open(way, "root")));
        }
    }

    /** The busy job is also made to begin before the two hours, and the requeued run to last for part of both. */
    private static void backdate(String ids) {
        long now = Instant.now().getEpochSecond();
        Instant start = Instant.now().minus(Duration.ofDays(2)).truncatedTo(ChronoUnit.HOURS);
        hours = new Span(start, start.plus(Duration.ofHours(2)));
        long shift = now - start.plus(Duration.ofMinutes(90)).getEpochSecond();
        String jobs = "(id_job IN (%s) OR id_array_job IN (%1$s))".formatted(ids);
        String earlier = "UPDATE ci_job_table SET time_submit = time_submit - %d, time_eligible = time_eligible - %1$d,"
                + " time_start = time_start - %1$d WHERE id_job = %s ORDER BY time_submit LIMIT 1;";
        slurm.sql("""
                UPDATE ci_step_table SET time_start = time_start - %1$d, time_end = time_end - %1$d
                  WHERE job_db_inx IN (SELECT job_db_inx FROM ci_job_table WHERE %2$s);
                UPDATE ci_job_table SET time_submit = time_submit - %1$d, time_end = time_end - %1$d,
                  time_eligible = IF(time_eligible BETWEEN 1 AND 4000000000, time_eligible - %1$d, time_eligible),
                  time_start = IF(time_start BETWEEN 1 AND 4000000000, time_start - %1$d, time_start) WHERE %2$s;
                """.formatted(shift, jobs) + earlier.formatted(7200, busy) + earlier.formatted(2400, requeued));
        // Slurm sums, and filters by node, only for times when it knew the cluster.
        slurm.sql("UPDATE ci_event_table SET time_start = %d WHERE node_name = '' ORDER BY time_start LIMIT 1"
                .formatted(start.minus(Duration.ofDays(1)).getEpochSecond()));
        slurm.run("env", "TZ=UTC", "sacctmgr", "-i", "rollup", utc(hours.from()), utc(hours.to()));
    }

    @ParameterizedTest
    @EnumSource
    void theListAgreesWithSacct(Way way) {
        boolean garbled = way == Way.REST && slurm.isOldest();
        Archive.Retrieved<List<Task>> read = archives.get(way).tasks(hours, FLEET, Archive.Follower.none());
        List<List<String>> expected = rows(slurm.run(
                "sacct",
                "-aXnP",
                "-S",
                "uts" + hours.from().getEpochSecond(),
                "-E",
                "uts" + hours.to().getEpochSecond(),
                "-s",
                "CD,F,CA",
                "-o",
                "JobID,JobIDRaw,User,Account,State,ExitCode,End,ElapsedRaw,NodeList"));

        assertThat(read.problems()).isEmpty();
        assertThat(read.content()).hasSameSizeAs(expected).hasSizeGreaterThanOrEqualTo(7);
        for (List<String> row : expected) {
            Task task = only(read.content(), row.get(1));
            assertThat(List.of(
                            requireNonNullElse(task.arrayId(), task.id()),
                            task.id(),
                            task.user(),
                            task.tenant(),
                            task.rawState(),
                            requireNonNullElse(task.exitCode(), 0L) + ":" + requireNonNullElse(task.exitSignal(), 0L),
                            "" + task.ended().getEpochSecond(),
                            "" + task.elapsedSeconds(),
                            task.hosts().isEmpty()
                                    ? "None assigned"
                                    : task.hosts().get(0)))
                    .isEqualTo(row.stream()
                            .map(cell -> cell.replaceFirst(" by \\d+", "")
                                    .replaceFirst("^(\\d+):0$", garbled ? "0:0" : "$1:0"))
                            .toList());
        }
        assertThat(only(read.content(), failed).exitCode()).isEqualTo(garbled ? null : 3L);
        Task job = only(read.content(), busy);
        assertThat(job.name()).isEqualTo("a|b\n训练");
        assertThat(job.gpus()).isEqualTo(2);
        List<List<String>> parts =
                rows(slurm.run("sacct", "-nP", "--noconvert", "-j", busy, "-o", "TotalCPU,TRESUsageInTot"));
        double cpuSeconds = Double.parseDouble(parts.get(0).get(0).replaceFirst("^00:", ""));
        long peak = parts.stream()
                .skip(1)
                .mapToLong(step -> Long.parseLong(step.get(1).replaceFirst(".*,mem=(\\d+).*", "$1")))
                .max()
                .orElseThrow();
        assertThat(job.cpuEfficiencyPercent())
                .isCloseTo(100 * cpuSeconds / 2 / job.elapsedSeconds(), withinPercentage(2));
        assertThat(job.memoryEfficiencyPercent()).isCloseTo(100.0 * peak / (400 << 20), withinPercentage(0.01));
    }

    @ParameterizedTest
    @EnumSource
    void anOldJobIsFoundByItsIdWithItsRunsStepsAndLog(Way way) throws Exception {
        Archive archive = archives.get(way);

        assertThat(archive.find(array, FLEET).content())
                .extracting(Task::arrayId)
                .containsExactlyInAnyOrder(array + "_0", array + "_1", array + "_2");
        assertThat(archive.find(array + "_1", FLEET).content())
                .extracting(Task::exitSignal)
                .containsExactly(9L);
        assertThat(archive.find("987654", FLEET).content()).isEmpty();
        Task again = only(archive.find(requeued, FLEET).content(), requeued);
        assertThat(runs(way, again)).extracting(run -> run.task().rawState()).containsExactly("REQUEUED", "COMPLETED");
        Task job = only(archive.find(busy, FLEET).content(), busy);
        assertThat(runs(way, job).get(0).steps()).extracting(TaskRun.Step::id).containsExactly("batch", "0");
        if (way == Way.SSH) {
            Logs logs = (Logs) ways.open(way, "root");
            StringWriter text = new StringWriter();
            logs.copyLog(
                    job,
                    job.origins().get(0),
                    logs.logChoices(job, job.origins().get(0)).get(0),
                    text);
            assertThat(text.toString()).endsWith("完成\n");
        }
        Node node = Node.named(Fleets.SITE, "cn02").build();
        assertThat(archive.endedOn(node, hours, FLEET, Archive.Follower.none()).content())
                .extracting(Task::id)
                .contains(failed)
                .doesNotContain(busy, array);
    }

    @ParameterizedTest
    @EnumSource
    void theHoursAgreeWithSreportToTheSecond(Way way) {
        for (Span period : List.of(hours, new Span(hours.from(), hours.from().plus(Duration.ofHours(1))))) {
            Map<String, Long> expected = new HashMap<>();
            rows(slurm.run(
                            "env",
                            "TZ=UTC",
                            "sreport",
                            "-nP",
                            "-t",
                            "seconds",
                            "-T",
                            "cpu,gres/gpu",
                            "cluster",
                            "AccountUtilizationByUser",
                            "start=" + utc(period.from()),
                            "end=" + utc(period.to()),
                            "format=Login,Account,TresName,Used"))
                    .stream()
                    .filter(row -> !row.get(0).isEmpty())
                    .forEach(row -> expected.put(String.join(" ", row.subList(0, 3)), Long.valueOf(row.get(3))));
            Map<String, Long> counted = new HashMap<>();
            for (UsageRow row : archives.get(way)
                    .usage(period, FLEET, Archive.Follower.none())
                    .content()
                    .rows()) {
                String who = row.party().user() + " " + row.party().tenant();
                counted.put(who + " cpu", Math.round(row.cpus().known() * 3600));
                counted.put(who + " gres/gpu", Math.round(row.gpus().known() * 3600));
                assertThat(row.basis()).isEqualTo(Basis.ACCOUNTING);
                assertThat(row.cpus().atLeast()).isFalse();
            }

            assertThat(counted).isEqualTo(expected);
            assertThat(expected.get("games vision gres/gpu")).isGreaterThanOrEqualTo(2 * 3600);
            assertThat(expected.get("news language gres/gpu"))
                    .as("the requeued run")
                    .isGreaterThan(500);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anOrdinaryUserGetsLowerBoundsWhereJobsArePrivateInWindowsThatTheSiteAllows(Way way) throws IOException {
        Archive archive = Archives.of(ways.open(way, "games"));
        slurm.configureAccounting("PrivateData=jobs", "MaxQueryTimeRange=00:30:00");
        try {
            Archive.Retrieved<UsageReport> read = archive.usage(hours, FLEET, Archive.Follower.none());

            assertThat(read.problems()).isEmpty();
            assertThat(read.notes().toString()).contains("accounting.ownJobsOnly");
            assertThat(read.content().rows()).singleElement().satisfies(row -> {
                assertThat(row.party().user()).isEqualTo("games");
                assertThat(row.gpus().known()).isGreaterThan(2);
                assertThat(row.gpus().atLeast()).isTrue();
            });
        } finally {
            slurm.configureAccounting();
        }
    }

    @Test
    void liveRowsOutlastASlurmdbdThatHangs() throws Exception {
        Source source = ways.open(
                RealSlurmWays.connection(slurm.url())
                        .texts(Map.of("user", "root"))
                        .timeout(Duration.ofSeconds(2)),
                slurm.token("root", PATIENCE));
        source.read();
        source.expireCaches();
        slurm.signalAccounting("STOP");
        try {
            Report report = source.read();

            assertThat(report.nodes()).hasSize(3);
            assertThat(report.tasks()).extracting(Task::id).contains(failed);
            assertThat(report.queues())
                    .extracting(queue -> queue.origins().get(0).carriedOver())
                    .containsExactly(!slurm.isOldest(), !slurm.isOldest());
        } finally {
            slurm.signalAccounting("CONT");
        }
        source.expireCaches();
        assertThat(source.read().problems()).isEmpty();
    }

    private static List<TaskRun> runs(Way way, Task task) throws SourceException {
        return archives.get(way).runs(task).orElseThrow();
    }

    private static Task only(List<Task> tasks, String id) {
        List<Task> found = tasks.stream().filter(task -> task.id().equals(id)).toList();
        assertThat(found).as("job %s", id).hasSize(1);
        return found.get(0);
    }

    private static List<List<String>> rows(String output) {
        return output.lines().map(line -> List.of(line.split("\\|", -1))).toList();
    }

    private static String utc(Instant time) {
        return time.toString().replace("Z", "");
    }
}
