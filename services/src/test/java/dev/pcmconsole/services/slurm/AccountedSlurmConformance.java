package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.SubmitHpcBuilder;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.RealSlurmWays.Way;
import dev.pcmconsole.services.slurm.commands.CommandTransport;
import dev.pcmconsole.services.slurm.commands.SlurmCommands;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Scripts;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.ssh.Shells;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.Writing;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only a live cluster with slurmdbd can show, over both ways. */
class AccountedSlurmConformance {
    @AutoClose
    private static RealSlurmWays ways;

    @BeforeAll
    static void start() throws IOException {
        ways = new RealSlurmWays(RealSlurm.accounted());
    }

    @ParameterizedTest
    @EnumSource
    void aJobGetsItsAccountAndQosAndItsScriptIsKept(Way way) throws Exception {
        Source source = ways.open(way, "mail");
        Writing writing = new Writing(source);
        String script = "#!/bin/sh\n#SBATCH --hold -t 5\necho 你好\n";
        SubmitHpc order = SubmitHpcBuilder.builder()
                .name("kept")
                .folder(ways.slurm.work().toString())
                .account("language")
                .qos("short")
                .environment(Map.of("HOME", "/"))
                .script(script)
                .build();

        String id = (String) writing.send(order, Writing.atConnection("site"))
                .message()
                .arguments()
                .get(0);

        assertThat(ways.slurm.run("squeue", "-h", "-j", id, "-o", "%a %q")).isEqualTo("language short");
        Target job = RealSlurmWays.job(source, id);
        assertThat(writing.send(new TaskActions.Change(null, null, "normal"), job)
                        .outcome())
                .isEqualTo(Outcome.DONE);
        assertThat(ways.slurm.run("squeue", "-h", "-j", id, "-o", "%q")).isEqualTo("normal");
        assertThat(writing.send(new TaskActions.Cancel(), job).outcome()).isEqualTo(Outcome.DONE);
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(((Scripts) source).script(job.as(Task.class), job.origin()))
                        .contains(script));
    }

    @Test
    void accountingGivesTheScriptOfAJobThatTheControllerNoLongerHas() throws Exception {
        String id = ways.slurm.submit("echo stored");
        ways.slurm.awaitState(id, "COMPLETED");
        Task job = RealSlurmWays.job(ways.open(Way.REST, "root"), id).as(Task.class);

        try (Shells shells =
                new Shells(ways.login("root").target(), false, Map.of(), Clock.systemUTC(), Duration.ofSeconds(15))) {
            Transport commands = new CommandTransport(new SlurmCommands(shells.remote(), Duration.ofSeconds(30)));
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(commands.script(job, false))
                            .contains(ways.slurm.run("scontrol", "write", "batch_script", id, "-") + "\n"));
        }
    }

    /** Without slurmdbd, this request would freeze the controller, and is never sent. */
    @Test
    void theCancelOfAnotherUsersJobIsSentAndRefusedCleanly() throws Exception {
        String id = ways.slurm.submit("true", "--hold");
        Source source = ways.open(Way.REST, RealSlurm.READER);

        assertThat(new Writing(source).failure(new TaskActions.Cancel(), RealSlurmWays.job(source, id)))
                .isEqualTo("slurmwrite.refused");
        assertThat(ways.slurm.run("squeue", "-h", "-j", id, "-o", "%T")).isEqualTo("PENDING");
    }

    @ParameterizedTest
    @EnumSource
    void anOperatorCancelsAnotherUsersJob(Way way) throws Exception {
        String id = ways.slurm.submitAs("games", "true", "--hold");
        Source source = ways.open(way, "news");
        ways.slurm.run("sacctmgr", "-i", "modify", "user", "news", "set", "AdminLevel=Operator");
        try {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> ways.slurm
                            .run("scontrol", "show", "assoc_mgr", "flags=users", "users=news")
                            .contains("AdminLevel=Operator"));

            assertThat(new Writing(source)
                            .send(new TaskActions.Cancel(), RealSlurmWays.job(source, id))
                            .outcome())
                    .isEqualTo(Outcome.DONE);
            ways.slurm.awaitState(id, "CANCELLED");
        } finally {
            ways.slurm.run("sacctmgr", "-i", "modify", "user", "news", "set", "AdminLevel=None");
        }
    }
}
