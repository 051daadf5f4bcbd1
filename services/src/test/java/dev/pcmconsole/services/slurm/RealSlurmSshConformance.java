package dev.pcmconsole.services.slurm;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.slurm.RealSlurmWays.Way;
import dev.pcmconsole.services.source.FullRecords;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.Surveyed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads a live cluster by its commands, as a user with no rights, and compares with slurmrestd. */
class RealSlurmSshConformance {
    private static final String SLEEP = "sleep 900";
    private static final String ODD = "a|b \"c\" 'd'\nJobId=1 Account=root\u001f训练 $(id)";

    @AutoClose
    private static RealSlurmWays ways;

    private static RealSlurm slurm;
    private static long firstId;
    private static String odd;
    private static String training;
    private static String array;

    @BeforeAll
    static void fillTheCluster() throws IOException {
        ways = new RealSlurmWays(RealSlurm.running());
        slurm = ways.slurm;
        slurm.cancelEverything();
        List<String> failing = List.of(slurm.submit("exit 3", "--output=fail-%j.log"), slurm.submit("kill -KILL $$"));
        firstId = Long.parseLong(failing.get(0));
        odd = slurm.submit(SLEEP, "--job-name=" + ODD, "--comment=" + ODD, "--nodes=2", "--nodelist=cn01,cn02");
        training = slurm.submit(
                SLEEP, "-p", "gpu", "--gres=gpu:a100:1,gpu:v100:2", "--mem=2G", "--time=90", "--error=%x.err");
        array = slurm.submit("echo task $SLURM_ARRAY_TASK_ID; " + SLEEP, "--array=0-9%2", "--time=1-00:00:00");
        failing.forEach(job -> slurm.awaitState(job, "FAILED"));
        List.of(odd, training, array + "_0", array + "_1").forEach(job -> slurm.awaitState(job, "RUNNING"));
        slurm.submit(SLEEP, "--partition=gpu", "--gpus=4", "--time=30");
        slurm.submit(SLEEP, "--hold", "--partition=cpu,gpu", "--dependency=afterok:" + odd);
        slurm.run("sbatch", "--hold", ":", "--hold", "-n2", "--wrap", "true");
        slurm.run("scancel", slurm.submit(SLEEP, "--hold"));
        slurm.submitNamedInGbk();
        slurm.run("scontrol", "update", "nodename=cn02", "state=drain", "reason=loose | \"cable\" Gres=gpu:9 风扇");
    }

    /** The cluster goes on listing the job, and other tests read squeue by lines. */
    @AfterAll
    static void renameTheOddJob() {
        slurm.run("scontrol", "update", "JobId=" + odd, "JobName=odd");
    }

    @Test
    void aReportHasTheShapesOfBothWaysAndNoName(@TempDir Path folder) throws Exception {
        RealSshd login = ways.login(RealSlurm.READER);
        Files.writeString(folder.resolve("token"), slurm.token());

        Surveyed surveyed = Surveyed.of(
                folder,
                "{name: a, type: slurm, url: '%s', user: %s, token: {file: token}}, {name: b, type: slurm, ssh: {host: %s, config: '%s'}}"
                        .formatted(slurm.url(), RealSlurm.READER, login.target().host(), login.config()));

        assertThat(surveyed.shape("slurm", "scontrol show node --all"))
                .anyMatch(line -> line.matches("\\$\\[].State .*DRAIN.*"));
        assertThat(surveyed.shape("slurm", "squeue"))
                .anyMatch(line -> line.matches("\\$\\[].State .*PENDING.*RUNNING.*"));
        assertThat(surveyed.shape("slurm", "GET")).anyMatch(line -> line.matches("\\$.jobs\\[].job_state.*RUNNING.*"));
        assertThat(surveyed.shape("slurm", "")).noneMatch(line -> line.contains("[missing]"));
        assertThat(surveyed.text())
                .doesNotContain(
                        RealSlurm.READER,
                        "cn01",
                        "gpu01",
                        "a100",
                        "cable",
                        "训练",
                        "127.0.0.1",
                        slurm.work().toString(),
                        "eyJ");
    }

    /** A source's first list is text, and its later ones are JSON. */
    @Test
    void theRowsEqualThoseOfRestAsTextAndAsJson() throws Exception {
        Source rest = ways.open(Way.REST, RealSlurm.READER);
        // The scheduler may still change a pending job's reason between two looks.
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            Source ssh = ways.open(Way.SSH, RealSlurm.READER);
            Report asText = ssh.read();
            Report asJson = ssh.read();
            Report expected = rest.read();
            assertSameRows(asText, expected);
            assertSameRows(asJson, expected);
            assertThat(new SlurmsOwnView(asText).task(odd).name()).isEqualTo(ODD);
            assertThat(new SlurmsOwnView(asText).task(training).gpuSlots()).hasSize(3);
        });
    }

    @Test
    void aSlurmWithoutJsonGivesTheSameRows() throws Exception {
        Path wrappers = Files.createDirectories(slurm.work().resolve("no-json"));
        Files.writeString(wrappers.resolve("squeue"), """
                #!/bin/bash
                [[ $* != *--json* ]] || { echo 'squeue: fatal: Unable to find plugin: serializer/json' >&2; exit 1; }
                exec /usr/bin/squeue "$@"
                """).toFile().setExecutable(true, false);
        SshTarget target = new SshTarget("login", ways.login(RealSlurm.READER).config(), "PATH=" + wrappers + ":$PATH");
        Source ssh = ways.open(RealSlurmWays.connection(null).ssh(target), null);
        Source rest = ways.open(Way.REST, RealSlurm.READER);
        ssh.read();

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertSameRows(ssh.read(), rest.read()));
        assertThat(((FullRecords) ssh).fullRecord(RowKind.TASKS, new Origin("site", training)))
                .contains(new Fact("partition", "gpu"));
    }

    @Test
    void aLocalSlurmGivesTheSameRows() throws Exception {
        Path wrappers = Files.createDirectories(slurm.work().resolve("local"));
        for (String program : List.of("squeue", "scontrol")) {
            Files.writeString(
                            wrappers.resolve(program),
                            "#!/bin/sh\nexec %s /usr/bin/%s \"$@\"\n".formatted(slurm.runIn(), program))
                    .toFile()
                    .setExecutable(true);
        }
        Source rest = ways.open(Way.REST, "root");
        try (SourceOpener.Opened local = new SourceOpener(
                        Clock.systemUTC(), Map.of("PATH", wrappers + ":" + System.getenv("PATH")), ReplyLimits.STANDARD)
                .open(RealSlurmWays.connection(null)
                        .texts(Map.of("local", "true"))
                        .build())) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertSameRows(local.source().read(), rest.read()));
        }
    }

    @Test
    void aRoundCostsTheControllerNoMoreThanSqueueAndSinfo() throws Exception {
        Source ssh = ways.open(Way.SSH, RealSlurm.READER);
        ssh.read();

        long start = questions();
        slurm.run("sh", "-c", "squeue; sinfo");
        long byHand = questions() - start;
        ssh.read();

        assertThat(questions() - start - byHand).isPositive().isLessThanOrEqualTo(byHand);
    }

    @Test
    void aLogIsFollowedWithNoSetting() throws Exception {
        Source ssh = ways.open(Way.SSH, RealSlurm.READER);
        Logs logs = (Logs) ssh;
        Target task = RealSlurmWays.job(ssh, slurm.run("squeue", "-h", "-j", array + "_1", "-o", "%A"));
        Logs.Choice output = logs.logChoices(task.row(), task.origin()).get(0);
        Path file = slurm.work().resolve("slurm-" + array + "_1.out");
        await().until(() -> file.toFile().length() > 0);

        try (Logs.Feed feed = logs.openLog(task.row(), task.origin(), output)) {
            assertThat(feed.next().text()).isEqualTo("task 1\n");
            Files.writeString(file, "第二行\n", StandardOpenOption.APPEND);
            assertThat(feed.next().text()).isEqualTo("第二行\n");
            assertThat(feed.next().text()).isEmpty();
            Files.writeString(file, "anew\n");
            assertThat(feed.next()).isEqualTo(new Logs.Chunk("anew\n", false, true, false));
            Files.delete(file);
            assertFails(SourceState.ERROR, "slurmlog.notOnHost", feed::next);
            slurm.run("mkfifo", file.toString());
            assertFails(SourceState.ERROR, "slurmlog.notFile", feed::next);
        }
    }

    @Test
    void restThroughATunnelGetsItsOwnTokenOverTheSameLogIn() throws Exception {
        RealSshd login = ways.login(RealSlurm.READER);
        long before = login.logIns();
        Source tunnelled = ways.open(RealSlurmWays.connection(slurm.url()).ssh(login.target()), null);

        assertThat(new SlurmsOwnView(tunnelled.read()).task(odd).name()).isEqualTo(ODD);
        assertThat(login.logIns()).isEqualTo(before + 1);
    }

    @Test
    void doctorWalksFromSshToTheListsAndNamesAMissingProgram() throws Exception {
        SshTarget login = ways.login(RealSlurm.READER).target();
        Doctor doctor =
                new Doctor(new SourceOpener(Clock.systemUTC(), Map.of(), ReplyLimits.STANDARD), new SlurmType());

        assertThat(doctor.check(RealSlurmWays.connection(null).ssh(login).build())
                        .steps())
                .allMatch(Checkup.Step::passed)
                .extracting(step -> step.title().key())
                .startsWith(
                        "doctor.ssh",
                        "doctor.logIn",
                        "doctor.shell",
                        "slurmcommand.probe.programs",
                        "slurmcommand.probe.version")
                .endsWith("doctor.round");
        Path bare = Files.createDirectories(slurm.work().resolve("bare"));
        slurm.run("ln", "-sf", "/usr/bin/bash", "/usr/bin/timeout", bare.toString());
        SshTarget withoutSlurm = new SshTarget("login", login.config(), "PATH=" + bare);
        assertThat(doctor.check(RealSlurmWays.connection(null).ssh(withoutSlurm).build())
                        .steps())
                .last()
                .extracting(Checkup.Step::finding)
                .isEqualTo(Message.of("slurmcommand.missing", "squeue, scontrol", "login"));
    }

    /** The requests for information that the controller has served, less those of sdiag itself. */
    private static long questions() {
        return Pattern.compile("REQUEST_(?!STATS)\\w*INFO\\w* .*? count:(\\d+)")
                .matcher(slurm.run("sdiag"))
                .results()
                .mapToLong(count -> Long.parseLong(count.group(1)))
                .sum();
    }

    private static void assertSameRows(Report found, Report expected) {
        assertThat(found.problems()).isEmpty();
        assertThat(found.version()).isEqualTo(expected.version());
        assertThat(found.queues()).usingRecursiveComparison().isEqualTo(expected.queues());
        assertThat(found.nodes()).usingRecursiveComparison().isEqualTo(expected.nodes());
        assertThat(byKey(found)).usingRecursiveComparison().isEqualTo(byKey(expected));
    }

    /** Only the jobs that were made here. The cluster still lists those of other tests for a while. */
    private static Map<String, Task> byKey(Report report) {
        return report.tasks().stream()
                .filter(task -> Long.parseLong(task.id()) >= firstId)
                .collect(Collectors.toMap(Task::key, task -> task));
    }
}
