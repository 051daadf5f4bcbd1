package dev.pcmconsole.services.slurm;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.QueueActions;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.SubmitHpcBuilder;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.RealSlurmWays.Way;
import dev.pcmconsole.services.source.Scripts;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.Writing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Makes each write over both ways, and reads its effect with Slurm's own commands. */
class RealSlurmDailyWorkConformance {
    private static final Target SITE = Writing.atConnection("site");
    private static final String OWN = "--uid=" + RealSlurm.READER;
    private static final String LATER = "--begin=now+1hour";

    /** What scontrol shows of a job's request. */
    private static final Pattern REQUEST = Pattern.compile(
            "(?<=\\s)(JobName|Partition|TimeLimit|TimeMin|NumNodes|NumCPUs"
                    + "|CPUs/Task|NtasksPerN:B:S:C|MinMemoryNode|MinMemoryCPU|TresPer[JNS]\\w+|MemPerTres|CpusPerTres|Dependency|Requeue"
                    + "|ArrayTaskId|MailUser|MailType|OverSubscribe|ReqNodeList|ExcNodeList|WorkDir|JobState|Reason)=\\S*");

    @AutoClose
    private static RealSlurmWays ways;

    private static RealSlurm slurm;

    @BeforeAll
    static void start() throws IOException {
        ways = new RealSlurmWays(RealSlurm.running());
        slurm = ways.slurm;
        slurm.cancelEverything();
    }

    @ParameterizedTest
    @EnumSource
    void aScriptsLinesApplyAsWithSbatch(Way way) throws Exception {
        Writing writing = new Writing(ways.open(way, RealSlurm.READER));
        String first = slurm.submit("true", OWN, LATER);
        List<String> headers = List.of(
                "--mem=8G -p gpu --gres=gpu:a100:1,gpu:v100:1 -t 1:30:00 --time-min=10 -c 2",
                "-J \"two words\" -N2 --ntasks-per-node 2 --cpus-per-task=2 --mem-per-cpu=100 # a comment",
                "-n 5 --array=1-9:2%2 --dependency=afterok:" + first + " --no-requeue --time=1-2",
                "--gpus=2 --mem-per-gpu=1G --cpus-per-gpu=2 -p gpu --exclusive",
                "--nodes=1-2 --gpus-per-node=v100:1 --mail-user=ops --mail-type=END,FAIL --open-mode=append",
                slurm.isOldest() ? "-t 0" : "-t 0 --nodelist=cn01 -x cn02,gpu01 --signal=B:USR1@90");

        for (String header : headers) {
            String script = "#!/bin/bash\n#SBATCH -J job --hold\n\n#SBATCH " + header + "\ntrue\n#SBATCH --mem=1M\n";
            Path file = Files.writeString(slurm.work().resolve("job.sh"), script);
            String byHand = slurm.run("sbatch", "--parsable", OWN, file.toString());

            assertThat(request(submit(writing, order(script).name(""))))
                    .as(header)
                    .isEqualTo(request(byHand));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theOrderBeatsTheScriptAndTheJobKnowsItsUser(Way way) throws Exception {
        Source source = ways.open(way, RealSlurm.READER);
        String script =
                "#!/bin/bash\r\n#SBATCH --mem=8G -t 5 --comment=mine -o who-%A.out\r\necho \"$USER $HOME $SLURM_SUBMIT_DIR $LINENO $WORD\"\r\n/bin/sleep 900\r\n";
        SubmitHpcBuilder order = order(script)
                .queue("gpu")
                .gpusPerNode(1L)
                .gpuModel("v100")
                .memoryMiBPerNode(300L)
                .array("3")
                .environment(Map.of("WORD", "'$(id)'", "PATH", "/nowhere"));

        String id = submit(new Writing(source), order);

        slurm.awaitState(id, "RUNNING");
        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%K %m %l %b %k"))
                .matches("3 300M 5:00 gres.gpu:v100:1 mine pcm-console:\\S+");
        Path output = slurm.work().resolve("who-" + id + ".out");
        await().until(() -> output.toFile().length() > 0);
        String home = way == Way.SSH ? ways.login(RealSlurm.READER).home().toString() : "/usr/games";
        assertThat(output).content().endsWith(" " + home + " " + slurm.work() + " 3 '$(id)'\n");
        Target job = RealSlurmWays.job(source, id);
        if (way == Way.SSH) {
            assertThat(((Scripts) source).script(job.as(Task.class), job.origin()))
                    .contains(script.replace("\r", ""));
        } else {
            assertThat(output).content().startsWith(RealSlurm.READER + " ");
        }
        assertThat(new Writing(source).send(new TaskActions.Cancel(), job).outcome())
                .isEqualTo(Outcome.DONE);
        slurm.awaitState(id, "CANCELLED");
    }

    @Test
    void restRefusesByNameWhatItCannotCarryAndSshPassesItOn() throws Exception {
        SubmitHpcBuilder order =
                order("#!/bin/sh\n#SBATCH --begin=now+1hour --nice=5\ntrue\n").name("untranslated");

        Message refusal = assertFails(
                SourceState.ERROR,
                "slurmwrite.cannotTranslate",
                () -> submit(new Writing(ways.open(Way.REST, RealSlurm.READER)), order));

        assertThat(refusal.arguments()).containsExactly("--begin=now+1hour, --nice=5");
        Writing ssh = new Writing(ways.open(Way.SSH, RealSlurm.READER));
        submit(ssh, order);
        assertThat(slurm.run("squeue", "-h", "-n", "untranslated", "-o", "%y")).isEqualTo("5");
        assertThat(ssh.failure(order.queue("nowhere").build(), SITE)).isEqualTo("slurmwrite.refused");
        assertThat(ssh.failure(order.queue(null).folder("/nowhere").build(), SITE))
                .isEqualTo("slurmwrite.refused");
    }

    @ParameterizedTest
    @EnumSource
    void aJobIsChangedAsFarAsItsOwnerMay(Way way) throws Exception {
        Source source = ways.open(way, RealSlurm.READER);
        Writing writing = new Writing(source);
        String id = slurm.submit("true", OWN, LATER, "--time=60");
        TaskActions.Change change = new TaskActions.Change(Duration.ofMinutes(45), "gpu", null);

        Result result = await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofSeconds(1))
                .pollDelay(Duration.ZERO)
                .until(
                        () -> writing.send(change, RealSlurmWays.job(source, id)),
                        answer -> !answer.message().key().equals("slurmwrite.tooOften"));
        assertThat(result).isEqualTo(Result.done(Message.of("slurmwrite.changed", id)));
        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%P %l")).isEqualTo("gpu 45:00");
        assertThat(writing.check(change, RealSlurmWays.job(source, id), Instant.now()))
                .contains(Outcome.DONE);

        for (TaskActions.Change refused : List.of(
                new TaskActions.Change(Duration.ofHours(13), null, null),
                new TaskActions.Change(null, "nowhere", null),
                new TaskActions.Change(null, null, "gold"))) {
            assertThat(writing.send(refused, RealSlurmWays.job(source, id)).outcome())
                    .as("%s", refused)
                    .isEqualTo(Outcome.FAILED);
        }
        assertThat(slurm.run("squeue", "-h", "-j", id, "-o", "%P %l")).isEqualTo("gpu 45:00");
    }

    @ParameterizedTest
    @EnumSource
    void aSignalAndARequeueReachOneTaskOfAnArray(Way way) throws Exception {
        Source source = ways.open(way, RealSlurm.READER);
        Writing writing = new Writing(source);
        String array = slurm.submit(
                "trap 'echo got' USR1; echo ready; while :; do sleep 0.1 & wait; done", OWN, "--array=1-2");
        Path first = slurm.work().resolve("slurm-" + array + "_1.out");
        // The last task has the array's own id.
        Path last = slurm.work().resolve("slurm-" + array + "_2.out");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> first.toFile().length() > 0 && last.toFile().length() > 0);
        Target job = RealSlurmWays.job(source, array);
        boolean onlyToAll = way == Way.REST && slurm.isOldest();
        Action toScript = new TaskActions.Signal("USR1", TaskActions.Signal.Recipients.SCRIPT);

        if (onlyToAll) {
            assertThat(writing.failure(toScript, job)).isEqualTo("slurmwrite.signalsAll");
        }
        assertThat(writing.send(
                                onlyToAll
                                        ? new TaskActions.Signal("USR1", TaskActions.Signal.Recipients.ALL)
                                        : toScript,
                                job)
                        .outcome())
                .isEqualTo(Outcome.DONE);
        await().until(() -> Files.readString(last).contains("got"));
        assertThat(first).hasContent("ready");

        Action requeue = new TaskActions.Requeue();
        if (way == Way.REST && !slurm.requeuesOverRest()) {
            assertThat(writing.refusal(requeue, job)).contains("slurmwrite.notOverRest");
        } else {
            assertThat(writing.check(requeue, job, Instant.now())).contains(Outcome.FAILED);
            assertThat(writing.send(requeue, job).outcome()).isEqualTo(Outcome.DONE);
            slurm.awaitState(array + "_2", "PENDING");
            assertThat(writing.check(requeue, job, Instant.now())).contains(Outcome.DONE);
            assertThat(slurm.run("squeue", "-h", "-j", array + "_1", "-o", "%T"))
                    .isEqualTo("RUNNING");
        }
        slurm.run("scancel", array);
    }

    @Test
    void overSshAnArraysWaitingTasksChangeAloneAndAnotherUsersJobNotAtAll() throws Exception {
        Source source = ways.open(Way.SSH, RealSlurm.READER);
        Writing writing = new Writing(source);
        String array = slurm.submit("sleep 900", OWN, "--array=0-18:2%1", "--time=60");
        String others = slurm.submit("true", LATER);
        slurm.awaitState(array + "_0", "RUNNING");

        writing.send(new TaskActions.Hold(), RealSlurmWays.job(source, array));
        writing.send(new TaskActions.Change(Duration.ofMinutes(9), null, null), RealSlurmWays.job(source, array));
        assertThat(slurm.run("squeue", "-h", "-j", array, "-o", "%K %r %l").lines())
                .containsExactlyInAnyOrder("2-18:2%1 JobHeldUser 9:00", "0 None 1:00:00");
        assertThat(writing.send(new TaskActions.Release(), RealSlurmWays.job(source, array))
                        .outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(writing.send(new TaskActions.Cancel(), RealSlurmWays.job(source, array))
                        .outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(slurm.run("squeue", "-h", "-r", "-j", array, "-o", "%K %T")).isEqualTo("0 RUNNING");

        Target foreign = RealSlurmWays.job(source, others);
        assertThat(writing.failure(new TaskActions.Cancel(), foreign)).isEqualTo("slurmwrite.refused");
        assertThat(writing.failure(new TaskActions.Hold(), foreign)).isEqualTo("slurmwrite.refused");
        assertFails(
                SourceState.ERROR,
                "slurmwrite.refused",
                () -> ((Scripts) source).script(foreign.as(Task.class), foreign.origin()));
        assertThat(slurm.run("squeue", "-h", "-j", others, "-o", "%T %r"))
                .startsWith("PENDING")
                .doesNotContain("Held");
        slurm.run("scancel", array);
    }

    @ParameterizedTest
    @EnumSource
    void rootChangesNodesAndQueuesWhereSlurmOffersIt(Way way) throws Exception {
        Source source = ways.open(way, "root");
        Writing root = new Writing(source);
        Writing ordinary = new Writing(ways.open(way, RealSlurm.READER));
        Target node = Writing.at(new SlurmsOwnView(source.read()).node("cn02"));
        Action down = new NodeActions.Down("'风扇' \"2\" $(id) State=IDLE");

        if (way == Way.REST && slurm.isOldest()) {
            assertThat(root.refusal(down, node)).contains("slurmwrite.noNodeWrites");
        } else {
            assertThat(ordinary.failure(down, node)).isEqualTo("slurmwrite.refused");
            root.send(new NodeActions.Drain("first"), node);
            assertThat(slurm.run("sinfo", "-h", "-n", "cn02", "-p", "cpu", "-o", "%T %E"))
                    .matches("drain\\w+ first");
            root.send(down, node);
            assertThat(slurm.run("scontrol", "show", "node", "cn02"))
                    .contains(" State=DOWN", " Reason='风扇' \"2\" $(id) State=IDLE [");
            assertThat(root.check(down, node, Instant.now())).contains(Outcome.DONE);
            root.send(new NodeActions.Resume(), node);
            assertThat(root.check(new NodeActions.Resume(), node, Instant.now()))
                    .contains(Outcome.DONE);
            // A resumed node registers again, and that would undo a later DOWN.
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> !slurm.run("sinfo", "-h", "-n", "cn02", "-p", "cpu", "-o", "%T")
                            .contains("*"));
        }

        Target queue = Writing.at(gpuQueue(source));
        if (way == Way.REST && !slurm.requeuesOverRest()) {
            assertThat(root.refusal(new QueueActions.Close(), queue)).contains("slurmwrite.notOverRest");
            return;
        }
        assertThat(ordinary.failure(new QueueActions.Close(), queue)).isEqualTo("slurmwrite.refused");
        root.send(new QueueActions.Close(), queue);
        assertThat(slurm.run("sinfo", "-h", "-p", "gpu", "-o", "%a")).isEqualTo("drain");
        assertThat(gpuQueue(source).closed()).isTrue();
        root.send(new QueueActions.Open(), queue);
        assertThat(slurm.run("sinfo", "-h", "-p", "gpu", "-o", "%a")).isEqualTo("up");
    }

    @Test
    void aSubmitWhoseAnswerIsLostIsUnknownAndThenFound() throws Exception {
        Path wrappers = Files.createDirectories(slurm.work().resolve("slow"));
        Files.writeString(wrappers.resolve("sbatch"), "#!/bin/sh\n/usr/bin/sbatch \"$@\"; sleep 30\n")
                .toFile()
                .setExecutable(true, false);
        RealSshd login = ways.login(RealSlurm.READER);
        SshTarget target = new SshTarget("login", login.config(), "PATH=" + wrappers + ":$PATH");
        Writing writing = new Writing(ways.open(RealSlurmWays.connection(null).ssh(target), null));
        SubmitHpc order =
                order("#!/bin/sh\n#SBATCH --hold\ntrue\n").name("unanswered").build();
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> writing.assertUnknown(order, SITE));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !slurm.run("squeue", "-h", "-n", "unanswered").isEmpty());

        login.close();
        sending.join();
        login.start();

        assertThat(writing.check(order, SITE, Instant.now())).contains(Outcome.DONE);
        assertThat(slurm.run("squeue", "-h", "-n", "unanswered").lines()).hasSize(1);
    }

    private static Queue gpuQueue(Source source) throws SourceException {
        return source.read().queues().stream()
                .filter(queue -> queue.name().equals("gpu"))
                .findFirst()
                .orElseThrow();
    }

    private static SubmitHpcBuilder order(String script) {
        return SubmitHpcBuilder.builder()
                .name("job")
                .folder(slurm.work().toString())
                .script(script);
    }

    private static String submit(Writing writing, SubmitHpcBuilder order) throws SourceException {
        return (String) writing.send(order.build(), SITE).message().arguments().get(0);
    }

    private static List<String> request(String id) {
        return REQUEST.matcher(slurm.run("scontrol", "show", "job", id))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
